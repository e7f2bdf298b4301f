import {
  DEFAULT_PORT,
  type Edge,
  ERROR_PORT,
  edgesInto,
  type NodeFile,
  type Nodes,
  type WorkflowFile,
} from '../../../../src/definition/file.js';
import { ancestorsOf, indexOf, loopOf, patched, updateLevel, updateNode } from './graph.js';

export interface Link extends Edge {
  to: string;
}

export function edgeText({ from, port }: Edge): string {
  return port === DEFAULT_PORT ? from : `${from}.${port}`;
}

export function withEdges(node: NodeFile, edges: readonly Edge[]): NodeFile {
  const texts = [...new Set(edges.map(edgeText))];
  const unchanged = texts.join('\n') === [node.after ?? []].flat().join('\n');
  return unchanged ? node : patched(node, { after: texts.length > 1 ? texts : texts[0] });
}

export function mapEdges(level: Nodes, change: (edge: Edge) => Edge[]): Nodes {
  const changed = (node: NodeFile) => withEdges(node, edgesInto(node).flatMap(change));
  return Object.fromEntries(Object.entries(level).map(([name, node]) => [name, changed(node)]));
}

export function linksOf(file: WorkflowFile): Link[] {
  return [...indexOf(file).values()].flatMap(({ name, node }) =>
    edgesInto(node).map((edge) => ({ ...edge, to: name })),
  );
}

export function canConnect(file: WorkflowFile, { from, port, to }: Link): boolean {
  const loop = loopOf(file, to);
  if (from === to || loopOf(file, from) !== loop) return false;
  if (port === ERROR_PORT && loop !== undefined) return false;
  return !ancestorsOf(file, from).includes(to);
}

export function setInputs(file: WorkflowFile, name: string, edges: readonly Edge[]): WorkflowFile {
  const connected = updateNode(file, name, (node) => withEdges(node, edges));
  return updateLevel(connected, loopOf(file, name), inRunningOrder);
}

export function connect(file: WorkflowFile, link: Link): WorkflowFile {
  if (!canConnect(file, link)) return file;
  return setInputs(file, link.to, [...edgesInto(indexOf(file).get(link.to)?.node ?? {}), link]);
}

export function disconnect(file: WorkflowFile, link: Link): WorkflowFile {
  const isOther = (edge: Edge) => edgeText(edge) !== edgeText(link);
  return updateNode(file, link.to, (node) => withEdges(node, edgesInto(node).filter(isOther)));
}

/** The default output is that of the last node in the file, so a node must stand after its inputs. */
function inRunningOrder(level: Nodes): Nodes {
  const all = new Map(Object.entries(level));
  const ordered: [string, NodeFile][] = [];
  const visit = (name: string) => {
    const node = all.get(name);
    if (!node) return;
    all.delete(name);
    for (const { from } of edgesInto(node)) visit(from);
    ordered.push([name, node]);
  };
  for (const name of Object.keys(level)) visit(name);
  return Object.fromEntries(ordered);
}
