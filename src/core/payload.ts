import { SheafError } from './errors.js';
import { type Json, nestsDeeperThan } from './json.js';
import { LIMITS, MB } from './limits.js';

const encoder = new TextEncoder();

export function byteLength(text: string): number {
  return encoder.encode(text).length;
}

/** Settles most cases from the length alone: a UTF-16 unit takes one to three bytes. */
export function exceedsBytes(text: string, limit: number): boolean {
  if (text.length * 3 <= limit) return false;
  return text.length > limit || byteLength(text) > limit;
}

export function payloadTooLarge(subject: string, advice = ''): SheafError {
  const message = `${subject} is larger than the limit of ${LIMITS.payloadBytes / MB} MB. ${advice}`;
  return new SheafError('payload_too_large', message.trim());
}

/** Gives the value as JSON text, or refuses it if it is past a limit. */
export function checkedJson(value: Json, subject: string): string {
  if (nestsDeeperThan(value, LIMITS.nesting)) {
    throw new SheafError(
      'nested_too_deep',
      `${subject} is nested deeper than the limit of ${LIMITS.nesting} levels.`,
    );
  }
  const json = JSON.stringify(value);
  if (exceedsBytes(json, LIMITS.payloadBytes)) throw payloadTooLarge(subject);
  return json;
}
