import type { Json } from '../core/json.js';
import { LIMITS, MB } from '../core/limits.js';
import { Problem } from './problems.js';

const MOST_BYTES_PER_UNIT = 3;

/** For sizes that can be worked out before the value is built. */
export function checkSize(bytes: number): void {
  if (bytes <= LIMITS.payloadBytes) return;
  throw new Problem(
    `The result is over the limit of ${LIMITS.payloadBytes / MB} MB. Work on less data at a time.`,
  );
}

export function limitedText(text: string): string {
  if (text.length * MOST_BYTES_PER_UNIT > LIMITS.payloadBytes) {
    checkSize(text.length);
    checkSize(new TextEncoder().encode(text).length);
  }
  return text;
}

/** `used` plus the least that the value can take as JSON. Stops at the limit, however often a part is shared. */
function addSize(value: Json, used: number): number {
  if (typeof value === 'string') return used + value.length + 2;
  if (typeof value !== 'object' || value === null) return used + 1;
  checkSize(used);
  let size = used + 1;
  if (Array.isArray(value)) {
    for (const item of value) size = addSize(item, size + 1);
  } else {
    for (const key in value) size = addSize(value[key] ?? null, size + key.length + 4);
  }
  return size;
}

/** A list that holds one large value many times is small in memory, and enormous once it is written out. */
export function limited<T extends Json>(value: T): T {
  checkSize(addSize(value, 0));
  return value;
}

export function limitedJoin(texts: readonly string[], separator: string): string {
  checkSize(texts.reduce((size, text) => size + text.length + separator.length, -separator.length));
  return limitedText(texts.join(separator));
}
