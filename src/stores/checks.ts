import { SheafError } from '../core/errors.js';
import { isObject, type Json, type JsonObject, kindOf, nestsDeeperThan, ownValue } from '../core/json.js';
import { KB, LIMITS } from '../core/limits.js';
import { byteLength, exceedsBytes } from '../core/payload.js';
import { RESERVED_PROPERTIES } from '../definition/store-declaration.js';
import type { Gap } from '../expressions/template.js';
import { MASK } from './entry.js';
import type { Store } from './store.js';

export function checkedKey(key: string): string {
  return checkedName(key, 'key', LIMITS.keyLength);
}

export function checkedEntryId(entryId: string): string {
  return checkedName(entryId.trim(), 'entry ID', LIMITS.entryIdLength);
}

/** PostgreSQL cannot hold NUL or half a character. Both databases refuse them, so that data can move. */
const UNSTORABLE = /[\0\p{Surrogate}]/u;

function checkedName(text: string, label: string, limit: number): string {
  if (text.trim() === '') throw new SheafError('invalid_key', `The ${label} is blank.`);
  if (text.length > limit && (text.length > 2 * limit || [...text].length > limit)) {
    const start = JSON.stringify(text.slice(0, 40));
    throw new SheafError(
      'key_too_long',
      `The ${label} ${start}… is longer than the limit of ${limit} characters.`,
    );
  }
  if (UNSTORABLE.test(text)) {
    throw new SheafError(
      'invalid_key',
      `The ${label} ${JSON.stringify(text)} holds a NUL or a broken character.`,
    );
  }
  return text;
}

/** The checks that need no schema. Part of a value, to be merged into a row, gets only these. */
export function checkedObject(value: Json, store: Store): JsonObject {
  if (!isObject(value))
    throw new SheafError('invalid_value', `The value must be an object, not ${kindOf(value)}.`);
  const reserved = RESERVED_PROPERTIES.find((name) => Object.hasOwn(value, name));
  if (reserved) {
    throw new SheafError(
      'invalid_value',
      `The value has the property "${reserved}", which is reserved. Rename it.`,
    );
  }
  if (nestsDeeperThan(value, LIMITS.nesting)) {
    throw new SheafError(
      'nested_too_deep',
      `The value is nested deeper than the limit of ${LIMITS.nesting} levels.`,
    );
  }
  const masked = store.rules.sensitive.find((field) => ownValue(value, field) === MASK);
  if (masked) {
    throw new SheafError(
      'masked_value',
      `"${masked}" is the mask of a sensitive field, not its value. Give the real value.`,
    );
  }
  const json = JSON.stringify(value);
  if (exceedsBytes(json, LIMITS.valueBytes)) {
    const limit = `${LIMITS.valueBytes / KB} KB (${LIMITS.valueBytes} bytes)`;
    throw new SheafError(
      'value_too_large',
      `The value is ${byteLength(json)} bytes, over the limit of ${limit}.`,
    );
  }
  return value;
}

/** A whole value, as it is to be stored. */
export function checkedValue(given: Json, store: Store, gaps: readonly Gap[] = []): JsonObject {
  const value = store.rules.conform(checkedObject(given, store), store.name, gaps);
  return value === given ? value : checkedObject(value, store);
}

export function refuseSensitive(store: Store, field: string, use: string): void {
  if (!store.rules.sensitive.includes(field)) return;
  throw new SheafError(
    'sensitive_field',
    `"${field}" is sensitive in store "${store.name}", so it cannot be ${use}.`,
  );
}
