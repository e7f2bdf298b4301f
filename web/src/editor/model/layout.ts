import { isObject, ownValue } from '../../../../src/core/json.js';
import type { NodeFile, WorkflowFile } from '../../../../src/definition/file.js';
import { levelOf, loopOf, loopsAround, nodeOf } from './graph.js';
import type { Ports } from './ports.js';

export type Point = { x: number; y: number };
export type Size = { width: number; height: number };
export type Box = Point & Size;

export const CARD: Size = { width: 224, height: 56 };
export const GAP = { x: 56, y: 56 };
/** Where a loop's body begins, inside its frame. */
export const BODY_ORIGIN: Point = { x: 32, y: 80 };
const BODY_MARGIN = 40;
const PORT_WIDTH = 80;

/** A node in a loop's body is placed relative to the loop. */
export function positionOf(file: WorkflowFile, name: string): Point | undefined {
  const stored = ownValue(file.layout ?? {}, name);
  if (!isObject(stored)) return undefined;
  const { x, y } = stored;
  return typeof x === 'number' && typeof y === 'number' ? { x, y } : undefined;
}

export function setPositions(file: WorkflowFile, positions: Iterable<[string, Point]>): WorkflowFile {
  const rounded = [...positions].map(([name, { x, y }]) => [name, { x: Math.round(x), y: Math.round(y) }]);
  return { ...file, layout: { ...file.layout, ...Object.fromEntries(rounded) } };
}

/** A loop is as large as its body needs. */
export function boxOf(file: WorkflowFile, name: string, ports: Ports): Box {
  const position = positionOf(file, name) ?? { x: 0, y: 0 };
  const body = nodeOf(file, name)?.body;
  if (!body) {
    const width = Math.max(CARD.width, (ports.get(name)?.length ?? 1) * PORT_WIDTH);
    return { ...position, width, height: CARD.height };
  }
  const boxes = [{ ...BODY_ORIGIN, ...CARD }, ...Object.keys(body).map((each) => boxOf(file, each, ports))];
  return {
    ...position,
    width: Math.max(...boxes.map(({ x, width }) => x + width)) + BODY_ORIGIN.x,
    height: Math.max(...boxes.map(({ y, height }) => y + height)) + BODY_MARGIN,
  };
}

/** Where a level's own coordinates begin on the canvas. */
export function originOf(file: WorkflowFile, loop: string | undefined): Point {
  const origin = { x: 0, y: 0 };
  for (const name of loop === undefined ? [] : [loop, ...loopsAround(file, loop)]) {
    origin.x += positionOf(file, name)?.x ?? 0;
    origin.y += positionOf(file, name)?.y ?? 0;
  }
  return origin;
}

/** A point of the canvas as a position in a level. */
export function within(file: WorkflowFile, loop: string | undefined, point: Point): Point {
  if (loop === undefined) return point;
  const origin = originOf(file, loop);
  return { x: Math.max(BODY_ORIGIN.x, point.x - origin.x), y: Math.max(BODY_ORIGIN.y, point.y - origin.y) };
}

export function canvasBoxOf(file: WorkflowFile, name: string, ports: Ports): Box {
  const box = boxOf(file, name, ports);
  const origin = originOf(file, loopOf(file, name));
  return { ...box, x: origin.x + box.x, y: origin.y + box.y };
}

/** The innermost loop at a point of the canvas. */
export function loopAt(file: WorkflowFile, point: Point, ports: Ports, except?: string): string | undefined {
  const holds = ([name, node]: [string, NodeFile]) =>
    node.body &&
    name !== except &&
    overlap(canvasBoxOf(file, name, ports), { ...point, width: 0, height: 0 });
  const deepest = (loop: string | undefined): string | undefined => {
    const inner = Object.entries(levelOf(file, loop)).findLast(holds)?.[0];
    return inner === undefined ? loop : deepest(inner);
  };
  return deepest(undefined);
}

export function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** The wanted place, or the first to its right that is clear of the others. */
export function clearOf(others: readonly Box[], wanted: Box): Box {
  const blocking = others.find((other) => overlap(other, wanted));
  return blocking ? clearOf(others, { ...wanted, x: blocking.x + blocking.width + GAP.x }) : wanted;
}

/** Pushes aside what a loop has grown over, and likewise for the loops around it. */
export function makeRoom(before: WorkflowFile, after: WorkflowFile, loop: string | undefined, ports: Ports) {
  let file = after;
  for (const name of loop === undefined ? [] : [loop, ...loopsAround(after, loop)]) {
    const [was, is] = [boxOf(before, name, ports), boxOf(file, name, ports)];
    const [wider, taller] = [Math.max(0, is.width - was.width), Math.max(0, is.height - was.height)];
    const moved = Object.keys(levelOf(file, loopOf(file, name))).map((other): [string, Point] => {
      const { x, y } = boxOf(file, other, ports);
      if (y >= was.y + was.height) return [other, { x, y: y + taller }];
      return [other, { x: x >= was.x + was.width ? x + wider : x, y }];
    });
    file = setPositions(file, moved);
  }
  return file;
}
