import type { EntryRecord } from '../../../src/api/stores.js';
import { parsePath, valueAt } from '../../../src/core/path.js';

export interface Point {
  time: number;
  value: number;
  runId: string | null;
}

/** Oldest first, from entries that come newest first. One with no number at the path is left out. */
export function pointsOf(entries: EntryRecord[], path: string): Point[] {
  const steps = parsePath(path) ?? [];
  return entries.toReversed().flatMap(({ writtenAt, runId, value: stored }) => {
    const value = valueAt(stored, steps);
    return typeof value === 'number' ? { time: Date.parse(writtenAt), value, runId } : [];
  });
}
