import type { Box } from '../model.js';

export const heightOf = (box: Box): number => box[3] - box[1];
export const widthOf = (box: Box): number => box[2] - box[0];
export const middleX = (box: Box): number => (box[0] + box[2]) / 2;
export const middleY = (box: Box): number => (box[1] + box[3]) / 2;

/** Negative when the boxes are apart: it is then the width of the gap. */
export const overlapX = (a: Box, b: Box): number => Math.min(a[2], b[2]) - Math.max(a[0], b[0]);
export const overlapY = (a: Box, b: Box): number => Math.min(a[3], b[3]) - Math.max(a[1], b[1]);

export function boxAround(parts: readonly { box: Box }[]): Box {
  const around: Box = [...(parts[0]?.box ?? [0, 0, 0, 0])];
  for (const { box } of parts) {
    around[0] = Math.min(around[0], box[0]);
    around[1] = Math.min(around[1], box[1]);
    around[2] = Math.max(around[2], box[2]);
    around[3] = Math.max(around[3], box[3]);
  }
  return around;
}

export function holdsMiddleOf(outer: Box, box: Box): boolean {
  const [x, y] = [middleX(box), middleY(box)];
  return outer[0] <= x && x < outer[2] && outer[1] <= y && y < outer[3];
}

/** Whether two boxes share a left edge, a right edge or a centre. */
export function areAligned(a: Box, b: Box, tolerance: number): boolean {
  const offsets = [a[0] - b[0], a[2] - b[2], middleX(a) - middleX(b)];
  return offsets.some((offset) => Math.abs(offset) <= tolerance);
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;
}
