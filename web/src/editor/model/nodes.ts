import { isObject, type Json, type JsonObject } from '../../../../src/core/json.js';
import {
  DEFAULT_PORT,
  type Edge,
  edgesInto,
  type NodeFile,
  type WorkflowFile,
} from '../../../../src/definition/file.js';
import { mapEdges, withEdges } from './edges.js';
import {
  indexOf,
  loopOf,
  loopsAround,
  nodeOf,
  outermost,
  patched,
  updateLevel,
  updateNode,
} from './graph.js';
import { makeRoom, type Point, setPositions, within } from './layout.js';
import type { Catalogue, Ports } from './ports.js';

export function patchNode(file: WorkflowFile, name: string, patch: Partial<NodeFile>): WorkflowFile {
  return updateNode(file, name, (node) => patched(node, patch));
}

/** A case or a class is a port, so its edges follow it to a new name and go when it does. */
export function setConfig(file: WorkflowFile, name: string, config: JsonObject): WorkflowFile {
  const [before, after] = [branchNames(nodeOf(file, name)?.config), branchNames(config)];
  const changed = patchNode(file, name, { config: Object.keys(config).length > 0 ? config : undefined });
  const gone = before.find((port) => port !== undefined && !after.includes(port));
  if (gone === undefined) return changed;
  const successor = before.length === after.length ? after[before.indexOf(gone)] : undefined;
  const follow = (edge: Edge) => {
    if (edge.from !== name || edge.port !== gone) return [edge];
    return successor ? [{ from: name, port: successor }] : [];
  };
  return updateLevel(changed, loopOf(file, name), (level) => mapEdges(level, follow));
}

export function branchNames(config: JsonObject | null | undefined): (string | undefined)[] {
  const branches = config?.cases ?? config?.classes;
  const nameOf = (branch: Json) =>
    isObject(branch) && typeof branch.name === 'string' ? branch.name : undefined;
  return Array.isArray(branches) ? branches.map(nameOf) : [];
}

/** A node in the middle of a plain chain is bridged, so that the chain stays whole. */
export function removeNodes(file: WorkflowFile, names: readonly string[]): WorkflowFile {
  const remaining = outermost(file, names).reduce(detach, file);
  const places = Object.entries(file.layout ?? {}).filter(([name]) => indexOf(remaining).has(name));
  return { ...remaining, layout: Object.fromEntries(places) };
}

function detach(file: WorkflowFile, name: string): WorkflowFile {
  const inputs = edgesInto(nodeOf(file, name) ?? {});
  const bridge = (edge: Edge) => {
    if (edge.from !== name) return [edge];
    return edge.port === DEFAULT_PORT && inputs.length === 1 ? inputs : [];
  };
  return updateLevel(file, loopOf(file, name), ({ [name]: _, ...others }) => mapEdges(others, bridge));
}

/** Moves a node into a loop's body or out of it. No edge crosses that border, so it loses its edges. */
export function moveToLevel(
  file: WorkflowFile,
  name: string,
  target: { loop: string | undefined; point: Point },
  ports: Ports,
): WorkflowFile {
  const node = nodeOf(file, name);
  const { loop, point } = target;
  if (!node || (loop !== undefined && [loop, ...loopsAround(file, loop)].includes(name))) return file;
  const moved = patched(withEdges(node, []), loop === undefined ? {} : { continueOnFail: undefined });
  const placed = updateLevel(detach(file, name), loop, (level) => ({ ...level, [name]: moved }));
  return makeRoom(file, setPositions(placed, [[name, within(file, loop, point)]]), loop, ports);
}

export function isTrigger(file: WorkflowFile, name: string, catalogue: Catalogue): boolean {
  return catalogue.get(nodeOf(file, name)?.type ?? '')?.category === 'trigger';
}
