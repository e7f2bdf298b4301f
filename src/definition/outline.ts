import { isObject, type Json, type JsonObject, type Path } from '../core/json.js';
import { didYouMean } from '../core/suggest.js';
import { BUILT_IN_ROOTS, LITERAL_NAMES } from '../expressions/scope.js';
import type { Catalogue, NodeDescriptor } from './descriptor.js';
import { faultsOf } from './faults.js';
import { DEFAULT_PORT, type Edge, edgesInto, NAME_PATTERN, type NodeFile, nodeShape } from './file.js';
import { type Place, type Problem, problemAt } from './problem.js';

/** A node as far as it could be understood. The rules run on these, so one mistake does not hide the next. */
export interface OutlineNode extends Place {
  node: string;
  file: Partial<NodeFile>;
  descriptor: NodeDescriptor | undefined;
  /** The parsed config. Undefined, like `ports`, if the type is unknown or the config is wrong. */
  config: unknown;
  ports: string[] | undefined;
  edges: Edge[];
  loop: OutlineNode | undefined;
}

export interface Outline {
  nodes: Map<string, OutlineNode>;
  problems: Problem[];
}

export function outline(nodes: JsonObject, catalogue: Catalogue): Outline {
  const result: Outline = { nodes: new Map(), problems: [] };
  const addAll = (members: JsonObject, base: Path, loop?: OutlineNode) => {
    for (const [name, value] of Object.entries(members)) {
      const place = { node: name, path: [...base, name] };
      const nameFault = faultInName(name, result.nodes);
      if (nameFault) result.problems.push(problemAt(place, [], nameFault));
      const node = { ...readNode(place, value, catalogue, result.problems), loop };
      if (!result.nodes.has(name)) result.nodes.set(name, node);
      if (node.file.body) addAll(node.file.body as JsonObject, [...place.path, 'body'], node);
    }
  };
  addAll(nodes, ['nodes']);
  return result;
}

function faultInName(name: string, taken: Map<string, unknown>): string | undefined {
  if (!NAME_PATTERN.test(name))
    return 'needs a name that starts with a letter and has only letters, digits and _';
  if (BUILT_IN_ROOTS.includes(name) || LITERAL_NAMES.includes(name)) {
    return `cannot be named "${name}", which already has a meaning in expressions`;
  }
  return taken.has(name)
    ? 'has the same name as another. Names are unique across loop bodies too'
    : undefined;
}

function readNode(place: Place & { node: string }, value: Json, catalogue: Catalogue, problems: Problem[]) {
  const file = readShape(place, value, problems);
  const descriptor = catalogue.get(file.type ?? '');
  if (file.type !== undefined && !descriptor) {
    const hint = didYouMean(file.type, catalogue.keys());
    problems.push(problemAt(place, ['type'], `"${file.type}" is not a node type.${hint}`));
  }
  const config = descriptor && readConfig(place, descriptor, file.config ?? {}, problems);
  const ports = descriptor && portsOf(descriptor, config);
  return { ...place, file, descriptor, config, ports, edges: edgesInto(file) };
}

/** Keeps the keys that are right. */
function readShape(place: Place, value: Json, problems: Problem[]): Partial<NodeFile> {
  const parsed = nodeShape.safeParse(value);
  if (parsed.success) return value as NodeFile;
  const faults = faultsOf(parsed.error, nodeShape, value);
  problems.push(...faults.map(({ path, message }) => problemAt(place, path, message)));
  const wrong = new Set(faults.map(({ path }) => path[0]));
  return isObject(value) ? Object.fromEntries(Object.entries(value).filter(([key]) => !wrong.has(key))) : {};
}

function readConfig(
  place: Place,
  descriptor: NodeDescriptor,
  config: JsonObject,
  problems: Problem[],
): unknown {
  const parsed = descriptor.config.safeParse(config);
  if (parsed.success) return parsed.data;
  for (const { path, message } of faultsOf(parsed.error, descriptor.config, config)) {
    problems.push(problemAt(place, ['config', ...path], message));
  }
  return undefined;
}

export function portsOf(descriptor: NodeDescriptor, config: unknown): string[] | undefined {
  if (!descriptor.ports) return [DEFAULT_PORT];
  return config === undefined ? undefined : descriptor.ports(config);
}
