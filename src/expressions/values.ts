import { numberText, plainNumber } from '../core/decimal.js';
import { isObject, type Json, ownValue, type Path } from '../core/json.js';
import { Problem, shown } from './problems.js';

/** Undefined means unresolved. */
export type Value = Json | undefined;

const SURROGATE = /[\ud800-\udfff]/;

export function isMissing(value: Value): value is null | undefined {
  return value === undefined || value === null;
}

/** Empty text is what an unresolved token renders as, and what an empty cell holds. */
export function isEmpty(value: Value): value is null | undefined | '' {
  return isMissing(value) || value === '';
}

/** How a value renders among other text. */
export function textOf(value: Value): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return numberText(value);
  return isMissing(value) ? '' : JSON.stringify(value);
}

/** Indexable by character, so that an emoji counts once and is never cut in half. */
export function charactersOf(text: string): string | string[] {
  return SURROGATE.test(text) ? Array.from(text) : text;
}

export function numericValue(value: Value): number | undefined {
  if (typeof value === 'number') return value;
  return typeof value === 'string' ? plainNumber(value) : undefined;
}

export function requireNumber(value: Json): number {
  const n = numericValue(value);
  if (n !== undefined) return n;
  const hint = typeof value === 'string' ? ' The filter "number" reads amounts such as 1.234,56.' : '';
  throw new Problem(`Expected a number, but got ${shown(value)}.${hint}`);
}

/** Reaches only a value's own data: nothing that JavaScript adds to it. */
export function member(value: Value, key: Value): Value {
  if (typeof key !== 'string' && typeof key !== 'number') return undefined;
  if (isObject(value)) return ownValue(value, textOf(key));
  if (typeof value === 'string') return key === 'length' ? charactersOf(value).length : undefined;
  if (!Array.isArray(value)) return undefined;
  if (key === 'length') return value.length;
  const index = numericValue(key);
  return index !== undefined && Number.isInteger(index) ? value.at(index) : undefined;
}

export function memberAt(value: Value, path: Path): Value {
  let current = value;
  for (const key of path) current = member(current, key);
  return current;
}

/** The same text for values with the same content, whatever the order of their keys. */
export function contentKey(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(contentKey).join()}]`;
  if (!isObject(value)) return JSON.stringify(value ?? null);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${contentKey(value[key])}`).join()}}`;
}
