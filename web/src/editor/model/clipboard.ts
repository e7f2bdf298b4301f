import { isObject } from '../../../../src/core/json.js';
import { type Nodes, nodeShape, type WorkflowFile } from '../../../../src/definition/file.js';
import { withPositions } from './arrange.js';
import { mapEdges } from './edges.js';
import { indexOf, levelOf, loopOf, outermost, updateLevel } from './graph.js';
import { BODY_ORIGIN, type Box, boxOf, clearOf, makeRoom, type Point, setPositions } from './layout.js';
import { freeName } from './names.js';
import type { Catalogue, Ports } from './ports.js';
import { renameNode } from './rename.js';

/** Copied nodes are a small workflow file, so they paste into another tab, and a whole file pastes too. */
export function copyNodes(file: WorkflowFile, names: readonly string[]): WorkflowFile {
  const chosen = new Set(outermost(file, names));
  const placed = [...indexOf(file).values()].filter(({ name }) => chosen.has(name));
  const copy: WorkflowFile = {
    sheaf: 1,
    name: file.name,
    nodes: Object.fromEntries(placed.map(({ name, node }) => [name, node])),
  };
  const places = Object.entries(file.layout ?? {}).filter(([name]) => indexOf(copy).has(name));
  return { ...copy, layout: Object.fromEntries(places) };
}

function areNodes(value: unknown): value is Nodes {
  const isNode = (node: unknown) => {
    const { data } = nodeShape.safeParse(node);
    return data !== undefined && areNodes(data.body ?? {});
  };
  return isObject(value) && Object.values(value).every(isNode);
}

export function asCopiedNodes(value: unknown): WorkflowFile | undefined {
  if (!isObject(value) || !areNodes(value.nodes) || Object.keys(value.nodes).length === 0) return undefined;
  return { sheaf: 1, name: '', nodes: value.nodes, layout: isObject(value.layout) ? value.layout : {} };
}

/** References among the copies follow them. An edge from outside is kept if its source is at hand. */
export function pasteNodes(
  file: WorkflowFile,
  copied: WorkflowFile,
  loop: string | undefined,
  { catalogue, ports }: { catalogue: Catalogue; ports: Ports },
) {
  const copy = withFreeNames(withPositions(copied, ports), file, catalogue);
  const names = Object.keys(copy.nodes);
  const isAtHand = (from: string) =>
    names.includes(from) || (indexOf(file).has(from) && loopOf(file, from) === loop);
  const nodes = mapEdges(copy.nodes, (edge) => (isAtHand(edge.from) ? [edge] : []));

  const boxes = names.map((name) => boxOf(copy, name, ports));
  const bounds = boundsOf(boxes);
  const others = Object.keys(levelOf(file, loop)).map((name) => boxOf(file, name, ports));
  const target = clearOf(others, loop === undefined ? bounds : { ...bounds, ...BODY_ORIGIN });
  const positions = [...indexOf(copy).values()].map(({ name, loop: inner }): [string, Point] => {
    const { x, y } = boxOf(copy, name, ports);
    return [name, inner ? { x, y } : { x: x + target.x - bounds.x, y: y + target.y - bounds.y }];
  });
  const pasted = updateLevel(file, loop, (level) => ({ ...level, ...nodes }));
  return { names, file: makeRoom(file, setPositions(pasted, positions), loop, ports) };
}

function withFreeNames(copied: WorkflowFile, file: WorkflowFile, catalogue: Catalogue): WorkflowFile {
  let copy = copied;
  for (const name of indexOf(copied).keys()) {
    const isTaken = (other: string) =>
      indexOf(file).has(other) || (other !== name && indexOf(copy).has(other));
    const free = freeName(name, { has: isTaken });
    if (free !== name) copy = renameNode(copy, name, free, catalogue);
  }
  return copy;
}

function boundsOf(boxes: readonly Box[]): Box {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}
