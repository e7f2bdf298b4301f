import { messageOf, SheafError } from '../../core/errors.js';

/** For the log. A `SheafError` gives only its code, because its message may quote a sender's text. */
export function faultFields(error: unknown): Record<string, string> {
  return error instanceof SheafError ? { code: error.code } : { reason: messageOf(error) };
}
