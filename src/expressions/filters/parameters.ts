import type { Json, Path } from '../../core/json.js';
import { conventionsOf } from '../../core/locale.js';
import { parsePath } from '../../core/path.js';
import { didYouMean } from '../../core/suggest.js';
import { Problem, shown } from '../problems.js';
import { numericValue, requireNumber, textOf, type Value } from '../values.js';
import type { Parameter } from './define.js';

const LONGEST_NAME = 1000;

export function refuse(value: Json, expected: string, hint = ''): never {
  // `a == b | lower` hands the filter the result of the comparison.
  const advice =
    typeof value === 'boolean' ? ' A filter takes everything to its left, so add parentheses.' : hint;
  throw new Problem(`Expected ${expected}, but got ${shown(value)}.${advice}`);
}

export const anything: Parameter<Value> = { read: (value) => value, readMissing: (value) => value };

export const present: Parameter<Json> = { read: (value) => value };

export const text: Parameter<string> = {
  read: (value) =>
    typeof value === 'string' || typeof value === 'number' ? textOf(value) : refuse(value, 'text'),
};

export const list: Parameter<Json[]> = {
  read: (value) => (Array.isArray(value) ? value : refuse(value, 'a list')),
};

export const listOrText: Parameter<Json[] | string> = {
  read(value) {
    if (Array.isArray(value)) return value;
    return typeof value === 'string' || typeof value === 'number'
      ? textOf(value)
      : refuse(value, 'a list or text');
  },
};

/** Undefined for empty text, which stands for a missing number. */
export const numberOrEmpty: Parameter<number | undefined> = {
  read: (value) => (value === '' ? undefined : requireNumber(value)),
};

export const wholeNumber: Parameter<number> = {
  read(value) {
    const n = numericValue(value);
    return n !== undefined && Number.isSafeInteger(n) ? n : refuse(value, 'a whole number');
  },
};

export function between(lowest: number, highest: number): Parameter<number> {
  return {
    read(value) {
      const n = wholeNumber.read(value);
      return n >= lowest && n <= highest ? n : refuse(value, `a number from ${lowest} to ${highest}`);
    },
  };
}

/** Text that names or describes something, and so is short. */
export function shortText(value: Json, expected: string): string {
  if (typeof value !== 'string') return refuse(value, expected);
  return value.length <= LONGEST_NAME ? value : refuse(value, `${expected} of at most 1,000 characters`);
}

/** An empty path is the item itself. */
export const path: Parameter<Path> = {
  read(value) {
    if (typeof value === 'number') return [value];
    const expected = 'a path such as "price.net"';
    return parsePath(shortText(value, expected)) ?? refuse(value, expected);
  },
};

export const locale: Parameter<string | undefined> = {
  read(value) {
    if (value === '') return undefined;
    const expected = 'a locale such as "de" or "en-US"';
    return conventionsOf(shortText(value, expected))?.tag ?? refuse(value, expected);
  },
  readMissing: () => undefined,
};

/** Reads the name of a choice, and gives what it stands for. */
export function oneOf<T>(choices: Record<string, T>): Parameter<T> {
  const names = Object.keys(choices);
  const expected = `one of ${names.map((name) => `"${name}"`).join(', ')}`;
  return {
    read(value) {
      const name = shortText(value, expected);
      return names.includes(name) ? (choices[name] as T) : refuse(value, expected, didYouMean(name, names));
    },
  };
}
