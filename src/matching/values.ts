import { DAY } from '../core/clock.js';
import { type DateOptions, dateOrderOf, readDate } from '../core/dates.js';
import { numberText } from '../core/decimal.js';
import { isObject, type Json, kindOf } from '../core/json.js';
import { decimalMarkOf, type NumberOptions, readNumber } from '../core/numbers.js';
import type { Comparison } from './rules.js';
import { lettersAndDigits } from './words.js';

const LONGEST_QUOTE = 60;

/** How one side writes its numbers and dates. */
export type Style = NumberOptions & DateOptions;

/**
 * A value made ready to compare. A number is subject to a tolerance, text agrees only with the same text, and a
 * value with no form agrees with nothing. `fault` continues a sentence that begins with the value.
 */
export type Comparable = { form: number | string | undefined; fault?: string };

export const MISSING = 'is missing';

export function isBlank(value: Json | undefined): value is undefined | null | '' {
  return value === undefined || value === null || (typeof value === 'string' && value.trim() === '');
}

/** One `12,50` on a side shows what its `1.234` means. */
export function styleOf(values: (Json | undefined)[], locale: string | undefined): Style {
  const samples = values.filter((value) => typeof value === 'string');
  return { locale, decimalMark: decimalMarkOf(samples), order: dateOrderOf(samples) };
}

export function asNumber(value: Json | undefined, style: Style): Comparable {
  if (typeof value === 'number') return { form: value };
  if (isBlank(value)) return { form: undefined, fault: MISSING };
  const reading = typeof value === 'string' ? readNumber(value.replace(/%\s*$/, ''), style) : undefined;
  if (reading?.kind === 'ok') return { form: reading.value };
  return reading?.kind === 'ambiguous'
    ? ambiguous(reading.candidates)
    : { form: undefined, fault: 'is not a number' };
}

/** In days. */
function asDate(value: Json, style: Style): Comparable {
  const reading = typeof value === 'object' ? undefined : readDate(String(value), style);
  if (reading?.kind === 'ok') return { form: Date.parse(reading.value) / DAY };
  return reading?.kind === 'ambiguous'
    ? ambiguous(reading.candidates)
    : { form: undefined, fault: 'is not a date' };
}

/** It still agrees with a value that is written the same way. */
function ambiguous(meanings: (number | string)[]): Comparable {
  const either = meanings.join(' or ');
  return { form: either, fault: `could be ${either} (set a locale to settle it)` };
}

/** With `numeric`, `exact` reads text as a number. Without, `007` is a code and not 7. */
export function comparable(
  value: Json | undefined,
  compare: Comparison,
  style: Style,
  numeric: boolean,
): Comparable {
  // An extraction says with null that a field is not on the document, and two documents can agree on that.
  const isTextual = compare === 'exact' || compare === 'text';
  if (isBlank(value)) return { form: value === null && isTextual ? '' : undefined, fault: MISSING };
  if (compare === 'date') return asDate(value, style);
  if (compare === 'text') return asText(value);
  if (compare !== 'exact' || (numeric && typeof value !== 'object')) return asNumber(value, style);
  return { form: typeof value === 'string' ? value.trim() : JSON.stringify(value, withSortedKeys) };
}

function asText(value: Json): Comparable {
  if (typeof value === 'object') return { form: undefined, fault: 'is not text' };
  return { form: lettersAndDigits(plainText(value)) || plainText(value) };
}

function withSortedKeys(_key: string, value: Json): Json {
  return isObject(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
}

/** Empty for what is neither text nor a number. */
export function plainText(value: Json | undefined): string {
  if (typeof value === 'number') return numberText(value);
  return value === undefined || typeof value === 'object' ? '' : String(value).trim();
}

/** A value as a message shows it. */
export function quoted(value: Json | undefined): string {
  if (isBlank(value)) return 'nothing';
  if (typeof value === 'object') return kindOf(value);
  if (typeof value !== 'string') return plainText(value);
  return value.length > LONGEST_QUOTE ? `"${value.slice(0, LONGEST_QUOTE)}…"` : `"${value}"`;
}
