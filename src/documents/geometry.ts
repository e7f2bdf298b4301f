import type { Box } from './model.js';

/** A hundredth of a point is finer than any print, and keeps a stored page short. */
export function rounded(value: number): number {
  return Math.round(value * 100) / 100 || 0;
}

export function roundedBox([left, top, right, bottom]: Box): Box {
  return [rounded(left), rounded(top), rounded(right), rounded(bottom)];
}
