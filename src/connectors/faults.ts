import { MINUTE, SECOND } from '../core/clock.js';
import { SheafError } from '../core/errors.js';

/** How long a service is given to finish a request whose connection was cut, or whose sender died. */
export const SETTLING_MS = 10 * SECOND;
/** A request that timed out is slow for certain. Business Central gives up on one after this long. */
export const LONGEST_WORK_MS = 10 * MINUTE;

export const STALE = 'record_changed';
export const MISSING = 'record_not_found';

/** A request failed in a way that leaves open whether the service did it. */
export class UnknownOutcome extends SheafError {
  constructor(
    cause: SheafError,
    /** For how long the service may still be at it. */
    readonly busyMs: number,
  ) {
    super(cause.code, cause.message, { transient: true, retryAfterMs: cause.retryAfterMs });
  }
}

export function invalidData(message: string): SheafError {
  return new SheafError('invalid_data', message);
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof SheafError && error.code === code;
}

export async function unlessMissing<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (hasCode(error, MISSING)) return undefined;
    throw error;
  }
}
