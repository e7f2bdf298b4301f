import { SECOND } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import type { Json, JsonObject } from '../core/json.js';
import { MB } from '../core/limits.js';

export const SCRIPT_LIMITS = { timeoutMs: 5 * SECOND, memoryBytes: 128 * MB } as const;

/** A script, and all that it can see. */
export interface ScriptCall {
  /** The body of a function of `payload` and `nodes`. */
  source: string;
  payload: Json;
  nodes: JsonObject;
  /** In a loop body. It is read as `payload.item` and `payload.index`, as in a template. */
  loop?: { item: Json; index: number } | undefined;
}

export function outOfMemory(): SheafError {
  const message = `The script needed more memory than the limit of ${SCRIPT_LIMITS.memoryBytes / MB} MB.`;
  return new SheafError('memory_limit', message);
}
