import type { Json } from '../../core/json.js';

interface Taught {
  /** The field: `total`, or `lines[*].sku` for a column. A later lesson replaces an earlier one on its path. */
  path: string;
  description: string;
  /** Set when it is recalled, if the document has only its template in common with the supplier's. */
  byTemplate?: boolean;
}

/** The value stands by a wording, wherever on the page that is. */
export interface LabelLesson extends Taught {
  kind: 'label';
  label: string;
  side: 'after' | 'below' | 'above';
  type: 'text' | 'number' | 'date';
  /** Which of several such labels, and which of several values by it. -1 is the last. */
  labelIndex: number;
  valueIndex: number;
  /** For text that ends before its phrase does: how many words it has. */
  words?: number;
  /** The wording that came next. Where the value is left blank, neither that nor what follows it is the value. */
  until?: string;
  /** For text that had a digit in it. */
  isCode?: boolean;
  /** For a date that showed which comes first. */
  dayFirst?: boolean;
  /** For a number that is printed with the other sign. */
  negated?: boolean;
}

/** One thing that a correction taught about a supplier's documents. It is stored, so its shape is a promise. */
export type Lesson =
  | LabelLesson
  | (Taught & { kind: 'shape'; shape: string })
  | (Taught & { kind: 'constant'; value: Json })
  | (Taught & { kind: 'ignore'; label: string })
  | (Taught & { kind: 'dateOrder'; dayFirst: boolean })
  | (Taught & { kind: 'column'; heading: string });

/** The lessons that hold: the last one on each path. */
export function currentLessons(lessons: readonly Lesson[] = []): Lesson[] {
  return [...new Map(lessons.map((lesson) => [lesson.path, lesson])).values()];
}
