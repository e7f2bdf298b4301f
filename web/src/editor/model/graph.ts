import { edgesInto, type NodeFile, type Nodes, type WorkflowFile } from '../../../../src/definition/file.js';

export interface Placed {
  name: string;
  node: NodeFile;
  /** The loop whose body holds it. */
  loop: string | undefined;
}

const indexes = new WeakMap<Nodes, ReadonlyMap<string, Placed>>();

/** Every node by name, each loop before its body. A file is never changed in place, so this is kept. */
export function indexOf({ nodes }: WorkflowFile): ReadonlyMap<string, Placed> {
  const index = indexes.get(nodes) ?? new Map([...placedIn(nodes)].map((placed) => [placed.name, placed]));
  indexes.set(nodes, index);
  return index;
}

function* placedIn(nodes: Nodes, loop?: string): Generator<Placed> {
  for (const [name, node] of Object.entries(nodes)) {
    yield { name, node, loop };
    if (node.body) yield* placedIn(node.body, name);
  }
}

export function nodeOf(file: WorkflowFile, name: string): NodeFile | undefined {
  return indexOf(file).get(name)?.node;
}

export function loopOf(file: WorkflowFile, name: string): string | undefined {
  return indexOf(file).get(name)?.loop;
}

/** Innermost first. */
export function loopsAround(file: WorkflowFile, name: string): string[] {
  const loop = loopOf(file, name);
  return loop === undefined ? [] : [loop, ...loopsAround(file, loop)];
}

/** The top level, or a loop's body. */
export function levelOf(file: WorkflowFile, loop: string | undefined): Nodes {
  return loop === undefined ? file.nodes : (nodeOf(file, loop)?.body ?? {});
}

export function updateLevel(
  file: WorkflowFile,
  loop: string | undefined,
  change: (level: Nodes) => Nodes,
): WorkflowFile {
  if (loop === undefined) return { ...file, nodes: change(file.nodes) };
  return updateNode(file, loop, (node) => ({ ...node, body: change(node.body ?? {}) }));
}

export function updateNode(
  file: WorkflowFile,
  name: string,
  change: (node: NodeFile) => NodeFile,
): WorkflowFile {
  const placed = indexOf(file).get(name);
  if (!placed) return file;
  return updateLevel(file, placed.loop, (level) => ({ ...level, [name]: change(placed.node) }));
}

/** A key set to undefined is taken out, so that setting and clearing it leaves the file as it was. */
export function patched<T extends object>(object: T, patch: Partial<T>): T {
  const entries = Object.entries({ ...object, ...patch });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as T;
}

/** The nodes of the same level from which a path leads here, nearest first. */
export function ancestorsOf(file: WorkflowFile, name: string): string[] {
  const found = new Set([name]);
  for (const each of found) {
    for (const { from } of edgesInto(nodeOf(file, each) ?? {})) {
      if (nodeOf(file, from)) found.add(from);
    }
  }
  return [...found].slice(1);
}

/** The nodes that its expressions may refer to. */
export function upstreamOf(file: WorkflowFile, name: string): string[] {
  const loop = loopOf(file, name);
  return [...ancestorsOf(file, name), ...(loop === undefined ? [] : [loop, ...upstreamOf(file, loop)])];
}

/** Leaves out those that are inside another of them. */
export function outermost(file: WorkflowFile, names: readonly string[]): string[] {
  const chosen = new Set(names);
  const isInside = (name: string) => loopsAround(file, name).some((loop) => chosen.has(loop));
  return [...indexOf(file).keys()].filter((name) => chosen.has(name) && !isInside(name));
}
