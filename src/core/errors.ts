import type { JsonObject } from './json.js';

interface SheafErrorOptions {
  /** Becomes the metadata of the step that this fails. */
  metadata?: JsonObject;
  /** A later attempt may succeed. Only these failures are retried. */
  transient?: boolean;
  /** How long the other side asked us to wait before that attempt. */
  retryAfterMs?: number;
  cause?: unknown;
}

/**
 * A failure that a user can act on. The code is stable snake_case, for programs. The message names the
 * thing, the rule that it broke and the fix.
 */
export class SheafError extends Error {
  override readonly name: string = 'SheafError';
  readonly code: string;
  readonly transient: boolean;
  readonly retryAfterMs: number | undefined;
  readonly metadata: JsonObject | undefined;

  constructor(code: string, message: string, options: SheafErrorOptions = {}) {
    super(message, { cause: options.cause });
    this.code = code;
    this.transient = options.transient ?? false;
    this.retryAfterMs = options.retryAfterMs;
    this.metadata = options.metadata;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
