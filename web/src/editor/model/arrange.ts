import dagre from '@dagrejs/dagre';
import { edgesInto, type WorkflowFile } from '../../../../src/definition/file.js';
import { indexOf, levelOf } from './graph.js';
import { BODY_ORIGIN, boxOf, GAP, type Point, positionOf, setPositions } from './layout.js';
import type { Ports } from './ports.js';

/** Lays every node out from top to bottom. */
export function arrange(file: WorkflowFile, ports: Ports): WorkflowFile {
  // Inner bodies come first, since they give their loops a size.
  const loops = [...indexOf(file).values()].filter(({ node }) => node.body).reverse();
  let arranged: WorkflowFile = { ...file, layout: {} };
  for (const loop of [...loops.map(({ name }) => name), undefined]) {
    arranged = setPositions(arranged, arrangeLevel(arranged, loop, ports));
  }
  return arranged;
}

/** A file that was written by hand, or added to by hand, lacks positions. */
export function withPositions(file: WorkflowFile, ports: Ports): WorkflowFile {
  return [...indexOf(file).keys()].every((name) => positionOf(file, name)) ? file : arrange(file, ports);
}

function arrangeLevel(file: WorkflowFile, loop: string | undefined, ports: Ports): [string, Point][] {
  const level = Object.entries(levelOf(file, loop));
  // Numbers stand for the names, which the library would keep as keys of plain objects.
  const ids = new Map(level.map(([name], index) => [name, `n${index}`]));
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir: 'TB', nodesep: GAP.x, ranksep: GAP.y, edgesep: 2 * GAP.x });
  for (const [name, id] of ids) {
    const { width, height } = boxOf(file, name, ports);
    graph.setNode(id, { width, height });
  }
  const edges = level.flatMap(([to, node]) =>
    edgesInto(node).map(({ from, port }) => ({ from, to, rank: portRank(ports.get(from), port) })),
  );
  // Branches come out in the reverse of the order in which their edges go in.
  for (const { from, to } of edges.sort((a, b) => a.rank - b.rank).reverse()) {
    const [source, target] = [ids.get(from), ids.get(to)];
    if (source && target && source !== target) graph.setEdge(source, target, {});
  }
  if (ids.size > 0) dagre.layout(graph);
  const origin = loop === undefined ? { x: 0, y: 0 } : BODY_ORIGIN;
  return [...ids].map(([name, id]) => {
    const { x = 0, y = 0, width, height } = graph.node(id);
    return [name, { x: origin.x + x - width / 2, y: origin.y + y - height / 2 }];
  });
}

function portRank(ports: readonly string[] = [], port: string): number {
  return ports.includes(port) ? ports.indexOf(port) : ports.length;
}
