import type { NodeType } from '../../../../src/api/workflows.js';
import { isObject } from '../../../../src/core/json.js';
import {
  type Edge,
  ERROR_PORT,
  edgesInto,
  type NodeFile,
  type WorkflowFile,
} from '../../../../src/definition/file.js';
import { draftOf } from './drafts.js';
import { edgeText, linksOf, setInputs, withEdges } from './edges.js';
import { indexOf, levelOf, loopOf, nodeOf, patched, updateLevel } from './graph.js';
import { BODY_ORIGIN, boxOf, clearOf, GAP, makeRoom, type Point, setPositions, within } from './layout.js';
import { freeName } from './names.js';
import type { Ports } from './ports.js';
import type { Schema } from './schema.js';

/** Where a new node goes. */
export interface Spot {
  after?: Edge;
  /** With `after`: the node goes between that port and this node. */
  before?: string;
  /** Without `after`: the loop whose body it starts. */
  loop?: string;
  /** On the canvas. */
  point?: Point;
}

/** The places next to a node, the likeliest first: an empty body, then ports that lead nowhere yet. */
export function spotsAt(file: WorkflowFile, name: string, ports: Ports): Spot[] {
  const used = new Set(linksOf(file).map(edgeText));
  const isUsed = (port: string) => Number(used.has(edgeText({ from: name, port })));
  const names = (ports.get(name) ?? []).toSorted((a, b) => isUsed(a) - isUsed(b));
  if (loopOf(file, name) === undefined) names.push(ERROR_PORT);
  const spots = names.map((port): Spot => ({ after: { from: name, port } }));
  const body = nodeOf(file, name)?.body;
  if (!body) return spots;
  return Object.keys(body).length === 0 ? [{ loop: name }, ...spots] : [...spots, { loop: name }];
}

export function addNode(file: WorkflowFile, type: NodeType, wanted: Spot, ports: Ports) {
  const name = freeName(type.type, indexOf(file));
  const spot = type.category === 'trigger' ? { point: wanted.after ? undefined : wanted.point } : wanted;
  const loop = spot.after ? loopOf(file, spot.after.from) : spot.loop;
  const node = withEdges(newNode(type), spot.after ? [spot.after] : []);
  let next = updateLevel(file, loop, (level) => ({ ...level, [name]: node }));
  if (spot.after && spot.before) next = splice(next, { name, type }, spot.after, spot.before, ports);
  const position = spot.point ? within(file, loop, spot.point) : placeFor(next, name, spot.after, ports);
  return { name, file: makeRoom(file, setPositions(next, [[name, position]]), loop, ports) };
}

function newNode({ type, config: schema, hasBody }: NodeType): NodeFile {
  const draft = draftOf(schema as Schema);
  const config = isObject(draft) && Object.keys(draft).length > 0 ? draft : undefined;
  return patched<NodeFile>({ type }, { config, body: hasBody ? {} : undefined });
}

/**
 * The line goes on from the new node's first port. Where the user has yet to name the ports, it is cut until they
 * draw it again, and a node that ends its path becomes a branch beside it.
 */
function splice(
  file: WorkflowFile,
  added: { name: string; type: NodeType },
  after: Edge,
  before: string,
  ports: Ports,
): WorkflowFile {
  const { name, type } = added;
  if (type.ports?.length === 0) return file;
  const onward = (type.ports ?? []).slice(0, 1).map((port) => ({ from: name, port }));
  const edges = edgesInto(nodeOf(file, before) ?? {}).flatMap((edge) =>
    edgeText(edge) === edgeText(after) ? onward : [edge],
  );
  const top = boxOf(file, before, ports).y;
  const room = boxOf(file, name, ports).height + GAP.y;
  const lowered = Object.keys(levelOf(file, loopOf(file, name)))
    .map((other) => ({ other, ...boxOf(file, other, ports) }))
    .filter(({ y }) => y >= top)
    .map(({ other, x, y }): [string, Point] => [other, { x, y: y + room }]);
  return setPositions(setInputs(file, before, edges), lowered);
}

function placeFor(file: WorkflowFile, name: string, after: Edge | undefined, ports: Ports): Point {
  const loop = loopOf(file, name);
  const own = boxOf(file, name, ports);
  const others = Object.keys(levelOf(file, loop))
    .filter((other) => other !== name)
    .map((other) => boxOf(file, other, ports));
  if (!after) {
    const start = loop === undefined ? others.toSorted((a, b) => a.y - b.y)[0] : BODY_ORIGIN;
    return clearOf(others, { ...own, x: start?.x ?? 0, y: start?.y ?? 0 });
  }
  const source = boxOf(file, after.from, ports);
  const choices = ports.get(after.from) ?? [];
  const column = after.port === ERROR_PORT ? 1 : choices.indexOf(after.port) - (choices.length - 1) / 2;
  const x = source.x + (source.width - own.width) / 2 + column * (own.width + GAP.x);
  const y = source.y + source.height + GAP.y;
  return clearOf(others, { ...own, x: loop === undefined ? x : Math.max(x, BODY_ORIGIN.x), y });
}
