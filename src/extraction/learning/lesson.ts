import type { Json } from '../../core/json.js';

/** One thing that a correction taught about a supplier's documents. It is stored, so its shape is a promise. */
export type Lesson = {
  /** The field: `total`, or `lines[*].sku` for a column. A later lesson replaces an earlier one on its path. */
  path: string;
  description: string;
} & (
  | {
      kind: 'label';
      label: string;
      side: 'after' | 'below' | 'above';
      type: 'text' | 'number' | 'date';
      /** Which of several values of that type, from 0, and which of several such labels. */
      valueIndex: number;
      labelIndex: number;
      /** For text that ends before its phrase does: how many words it has. */
      words?: number;
      dayFirst?: boolean;
    }
  | { kind: 'shape'; shape: string }
  | { kind: 'constant'; value: Json }
  | { kind: 'ignore'; label: string }
  | { kind: 'dateOrder'; dayFirst: boolean }
  | { kind: 'column'; heading: string }
);
