import { isObject, type Json, type Path } from '../../core/json.js';
import { isEmpty, memberAt, numericValue, requireNumber } from '../values.js';
import { defineFilter } from './define.js';
import { list, oneOf, path, refuse } from './parameters.js';

interface Keyed {
  item: Json;
  key: number | string;
}

const ASCENDING = 1;
const DESCENDING = -1;

function keyOf(value: Json, byValue: boolean): number | string {
  if (typeof value === 'object') return refuse(value, 'numbers or text', ' Give the path of a field.');
  if (typeof value === 'boolean') return byValue ? Number(value) : String(value);
  return byValue ? requireNumber(value) : value;
}

/** One rule serves the whole list, because comparing each pair by its own rule gives no consistent order. */
function keyed(items: Json[], by: Path): Keyed[] {
  const entries = items.flatMap((item) => {
    const value = memberAt(item, by);
    return isEmpty(value) ? [] : [{ item, value }];
  });
  const byValue =
    entries.some(({ value }) => typeof value === 'number') ||
    entries.every(({ value }) => numericValue(value) !== undefined);
  return entries.map(({ item, value }) => ({ item, key: keyOf(value, byValue) }));
}

function compare(a: Keyed, b: Keyed): number {
  if (a.key === b.key) return 0;
  return a.key < b.key ? -1 : 1;
}

function sort(items: Json[], by: Path = [], direction: number = ASCENDING): Json[] {
  // Plain values have no fields, so for them a lone "desc" can only be the direction.
  if (by.length === 1 && (by[0] === 'asc' || by[0] === 'desc') && !items.some(isObject)) {
    return sort(items, [], by[0] === 'desc' ? DESCENDING : direction);
  }
  const sorted = keyed(items, by).sort((a, b) => direction * compare(a, b));
  return [...sorted.map(({ item }) => item), ...items.filter((item) => isEmpty(memberAt(item, by)))];
}

function extreme(items: Json[], by: Path, direction: number): Json | undefined {
  let best: Keyed | undefined;
  for (const entry of keyed(items, by)) {
    if (!best || direction * compare(entry, best) < 0) best = entry;
  }
  return best?.key;
}

export const ORDER_FILTERS = {
  sort: defineFilter({
    usage: 'sort: path?, direction?',
    description:
      'Sorts by a field, "asc" or "desc". Equal items keep their order, and missing values go last.',
    input: list,
    optional: [path, oneOf({ asc: ASCENDING, desc: DESCENDING })],
    apply: sort,
  }),
  reverse: defineFilter({
    usage: 'reverse',
    description: 'The list from its end to its start.',
    input: list,
    apply: (items) => items.toReversed(),
  }),
  min: defineFilter({
    usage: 'min: path?',
    description: 'The lowest number, or the earliest ISO date, among the items or in one of their fields.',
    input: list,
    optional: [path],
    apply: (items, by = []) => extreme(items, by, ASCENDING),
  }),
  max: defineFilter({
    usage: 'max: path?',
    description: 'The highest number, or the latest ISO date, among the items or in one of their fields.',
    input: list,
    optional: [path],
    apply: (items, by = []) => extreme(items, by, DESCENDING),
  }),
};
