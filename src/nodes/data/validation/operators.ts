import { RE2JS } from 're2js';
import { parseTimestamp, readDate } from '../../../core/dates.js';
import { messageOf } from '../../../core/errors.js';
import type { Json } from '../../../core/json.js';
import { memoize } from '../../../core/memo.js';
import { readNumber } from '../../../core/numbers.js';
import { equal } from '../../../expressions/operators.js';
import { charactersOf, contentKey, numericValue, textOf } from '../../../expressions/values.js';
import { isValidIban } from '../../../extraction/fields/checksums.js';
import { isEmailAddress } from '../../outputs/email-output/recipients.js';

export interface Operator {
  /** Follows the path in a message, and is followed by the rule's value. */
  demand: string;
  holds(found: Json, wanted: Json): boolean;
  /** Set if it takes a value. Says why this one will not do, if it will not. */
  valueFault?(wanted: Json): string | undefined;
  /** What a value that is missing or blank comes to. Without this it fails. */
  whenBlank?(wanted: Json): boolean;
}

const compilePattern = memoize((source) => RE2JS.compile(RE2JS.translateRegExp(source)), 32);

export function isBlank(value: Json | undefined): boolean {
  return value === undefined || value === null || (typeof value === 'string' && value.trim() === '');
}

function isFilled(value: Json): boolean {
  return typeof value !== 'object' || Object.keys(value ?? {}).length > 0;
}

const anything = () => undefined;
const needs = (fits: (wanted: Json) => boolean, what: string) => (wanted: Json) =>
  fits(wanted) ? undefined : `must be ${what}`;
const someText = needs((wanted) => typeof wanted !== 'object' && wanted !== '', 'text');

function patternFault(wanted: Json): string | undefined {
  try {
    compilePattern(textOf(wanted));
    return someText(wanted);
  } catch (error) {
    return `must be a pattern in RE2 syntax (${messageOf(error)})`;
  }
}

function timeOf(value: Json): number | undefined {
  return typeof value === 'string' ? parseTimestamp(value)?.time : undefined;
}

/** Numbers compare with numbers and dates with dates. Nothing else has an order, so it fails. */
function ordering(demand: string, holds: (found: number, wanted: number) => boolean): Operator {
  return {
    demand,
    valueFault: needs(
      (wanted) => (numericValue(wanted) ?? timeOf(wanted)) !== undefined,
      'a number or an ISO date',
    ),
    holds(found, wanted) {
      const read = numericValue(wanted) === undefined ? timeOf : numericValue;
      return holds(read(found) ?? Number.NaN, read(wanted) ?? Number.NaN);
    },
  };
}

function lengthRule(demand: string, holds: (found: number, wanted: number) => boolean): Operator {
  return {
    demand,
    valueFault: needs((wanted) => Number.isInteger(numericValue(wanted)), 'a whole number'),
    holds: (found, wanted) =>
      holds((Array.isArray(found) ? found : charactersOf(textOf(found))).length, Number(wanted)),
  };
}

function textRule(demand: string, holds: (found: string, wanted: string) => boolean): Operator {
  return {
    demand,
    holds: (found, wanted) => typeof found !== 'object' && holds(textOf(found), textOf(wanted)),
  };
}

function contains(found: Json, wanted: Json): boolean {
  return Array.isArray(found)
    ? found.some((item) => equal(item, wanted))
    : textOf(found).includes(textOf(wanted));
}

export const OPERATORS = {
  required: { demand: 'is required', holds: isFilled },
  empty: { demand: 'must be empty', holds: (found) => !isFilled(found), whenBlank: () => true },

  equals: { demand: 'must equal', holds: equal, valueFault: anything, whenBlank: isBlank },
  notEquals: {
    demand: 'must not equal',
    holds: (found, wanted) => !equal(found, wanted),
    valueFault: anything,
    whenBlank: (wanted) => !isBlank(wanted),
  },
  greaterThan: ordering('must be greater than', (found, wanted) => found > wanted),
  atLeast: ordering('must be at least', (found, wanted) => found >= wanted),
  lessThan: ordering('must be less than', (found, wanted) => found < wanted),
  atMost: ordering('must be at most', (found, wanted) => found <= wanted),

  contains: { demand: 'must contain', holds: contains, valueFault: someText },
  notContains: {
    demand: 'must not contain',
    holds: (found, wanted) => !contains(found, wanted),
    valueFault: someText,
    whenBlank: () => true,
  },
  startsWith: {
    ...textRule('must start with', (found, wanted) => found.startsWith(wanted)),
    valueFault: someText,
  },
  endsWith: { ...textRule('must end with', (found, wanted) => found.endsWith(wanted)), valueFault: someText },
  matches: {
    ...textRule('must match', (found, wanted) => compilePattern(wanted).matcher(found).find()),
    valueFault: patternFault,
  },

  email: textRule(
    'must be an e-mail address',
    (found) => isEmailAddress(found.trim()) && /@.+\./.test(found),
  ),
  number: textRule('must be a number', (found) => readNumber(found).kind !== 'invalid'),
  date: textRule(
    'must be a date',
    (found) => timeOf(found) !== undefined || readDate(found).kind !== 'invalid',
  ),
  url: textRule('must be a URL', (found) => /^https?:\/\/\S+$/i.test(found.trim()) && URL.canParse(found)),
  iban: textRule('must be an IBAN', (found) => isValidIban(found.replace(/\s/g, '').toUpperCase())),

  in: {
    demand: 'must be one of',
    holds: (found, wanted) => contains(wanted, found),
    valueFault: needs(Array.isArray, 'a list'),
  },
  notIn: {
    demand: 'must be none of',
    holds: (found, wanted) => !contains(wanted, found),
    valueFault: needs(Array.isArray, 'a list'),
    whenBlank: () => true,
  },
  unique: {
    demand: 'must be a list with no repeats',
    holds: (found) => Array.isArray(found) && new Set(found.map(contentKey)).size === found.length,
  },

  length: lengthRule('must have a length of', (found, wanted) => found === wanted),
  minLength: lengthRule('must have a length of at least', (found, wanted) => found >= wanted),
  maxLength: lengthRule('must have a length of at most', (found, wanted) => found <= wanted),
} satisfies Record<string, Operator>;

export type OperatorName = keyof typeof OPERATORS;
