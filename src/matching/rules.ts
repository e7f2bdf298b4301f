import type { Json, Path } from '../core/json.js';

export const COMPARISONS = ['exact', 'absolute', 'percent', 'date', 'text', 'atMost'] as const;

export type Comparison = (typeof COMPARISONS)[number];
export type Severity = 'block' | 'warn';
export type Side = 'a' | 'b';
export type BothSides<T> = Record<Side, T>;

export const SIDES = ['a', 'b'] as const;

export interface Rule extends BothSides<Path> {
  compare: Comparison;
  tolerance: number;
  severity: Severity;
  /** For lines: whether repeats of an item add up. Quantities and amounts do, unless this says otherwise. */
  sum?: boolean | undefined;
}

export interface LineRules {
  matchOn: BothSides<Path>;
  describedBy: BothSides<Path>;
  fields: Rule[];
  unpaired: BothSides<Severity | 'ignore'>;
}

export type Difference = { path: string; a: Json; b: Json; severity: Severity; message: string };

/** Something kept the comparison from being made, which must not pass for agreement. */
export function obstacle(path: string, message: string): Difference {
  return { path, a: null, b: null, severity: 'block', message };
}
