import type { Json } from '../core/json.js';

/** What an expression can see. Values are read and handed on as they are: never changed, never copied. */
export interface Scope {
  /** A node's name or a built-in root. Undefined makes the reference unresolved. */
  root(name: string): Json | undefined;
  /** In a loop body. `payload.item` and `payload.index` read from here, whatever `payload` itself is. */
  loop?: { item: Json; index: number } | undefined;
}

export const BUILT_IN_ROOTS: readonly string[] = ['payload', 'document', 'run', 'now', 'uuid'];

/** Words that an expression never reads as a root, so no node can be named after them. */
export const LITERAL_NAMES: readonly string[] = ['true', 'false', 'null'];

/** A compiled expression. Undefined means unresolved. */
export type Evaluator = (scope: Scope) => Json | undefined;
