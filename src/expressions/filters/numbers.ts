import { ExactSum, numberText, round } from '../../core/decimal.js';
import type { Json, Path } from '../../core/json.js';
import { memoize } from '../../core/memo.js';
import { readNumber } from '../../core/numbers.js';
import { isEmpty, memberAt, requireNumber } from '../values.js';
import { defineFilter } from './define.js';
import { between, list, locale, numberOrEmpty, path, present, text } from './parameters.js';
import { settled } from './reading.js';

const MOST_PLACES = 20;

const formatterFor = memoize((tag) =>
  memoize((places) => new Intl.NumberFormat(tag, { minimumFractionDigits: Number(places) })),
);

function number(input: Json, tag?: string): number | undefined {
  if (typeof input === 'number') return input;
  const typed = text.read(input).trim();
  if (typed === '') return undefined;
  const amount = typed.endsWith('%') ? typed.slice(0, -1) : typed;
  return settled(readNumber(amount, { locale: tag }), typed, 'number');
}

function fixed(input: number | undefined, places = 2, tag?: string): string | undefined {
  if (input === undefined) return undefined;
  const rounded = round(input, places);
  if (tag !== undefined) return formatterFor(tag)(String(places)).format(rounded);
  const [whole = '', fraction = ''] = numberText(rounded).split('.');
  return places === 0 ? whole : `${whole}.${fraction.padEnd(places, '0')}`;
}

function sumOf(items: Json[], field: Path): ExactSum {
  const sum = new ExactSum();
  for (const item of items) {
    const value = memberAt(item, field);
    if (!isEmpty(value)) sum.add(requireNumber(value));
  }
  return sum;
}

function total(items: Json[], field: Path = []): number | undefined {
  const sum = sumOf(items, field);
  // When no item has the field, it is more likely misspelt than zero.
  return sum.count === 0 && items.length > 0 ? undefined : sum.total();
}

export const NUMBER_FILTERS = {
  number: defineFilter({
    usage: 'number: locale?',
    description: 'Reads an amount as people type it. Fails if it is ambiguous or not a number.',
    input: present,
    optional: [locale],
    apply: number,
  }),
  round: defineFilter({
    usage: 'round: places?',
    description: 'Rounds to a number of decimal places, by default none. Halves go away from zero.',
    input: numberOrEmpty,
    optional: [between(-MOST_PLACES, MOST_PLACES)],
    apply: (input, places = 0) => (input === undefined ? undefined : round(input, places)),
  }),
  abs: defineFilter({
    usage: 'abs',
    description: 'The number without its sign.',
    input: numberOrEmpty,
    apply: (input) => (input === undefined ? undefined : Math.abs(input)),
  }),
  fixed: defineFilter({
    usage: 'fixed: places?, locale?',
    description:
      'Text with exactly that many decimals, by default two. A locale adds its grouping and marks.',
    input: numberOrEmpty,
    optional: [between(0, MOST_PLACES), locale],
    apply: fixed,
  }),
  sum: defineFilter({
    usage: 'sum: path?',
    description: 'The exact total of a list.',
    input: list,
    optional: [path],
    apply: total,
  }),
  sumBy: defineFilter({
    usage: 'sumBy: path',
    description: 'The exact total of one field over a list.',
    input: list,
    required: [path],
    apply: total,
  }),
  average: defineFilter({
    usage: 'average: path?',
    description: 'The mean of a list, or of one field over it.',
    input: list,
    optional: [path],
    apply(items, field = []) {
      const sum = sumOf(items, field);
      return sum.count === 0 ? undefined : sum.average();
    },
  }),
};
