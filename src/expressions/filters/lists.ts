import { isObject, type Json, type Path } from '../../core/json.js';
import { LIMITS } from '../../core/limits.js';
import { limited, limitedJoin } from '../size.js';
import { charactersOf, contentKey, isMissing, memberAt, textOf, type Value } from '../values.js';
import { defineFilter } from './define.js';
import { anything, between, list, listOrText, path, present, text, wholeNumber } from './parameters.js';

function itemsOf(input: Json[] | string): Json[] | string {
  return typeof input === 'string' ? charactersOf(input) : input;
}

function slice(input: Json[] | string, start: number, end?: number): Json {
  const part = itemsOf(input).slice(start, end);
  return typeof input === 'string' && Array.isArray(part) ? part.join('') : part;
}

function concat(input: Json[] | string, ...others: Value[]): Value {
  const parts = limited([input, ...others.filter((other) => !isMissing(other))]);
  if (Array.isArray(input)) return parts.flat();
  // Text with a part missing could pass for a whole key.
  return others.some(isMissing) ? undefined : parts.map(textOf).join('');
}

function groupsOf(items: Json[], by: Path): { key: Json; items: Json[] }[] {
  const groups = new Map<string, { key: Json; items: Json[] }>();
  for (const item of items) {
    const key = memberAt(item, by) ?? null;
    const content = contentKey(key);
    const group = groups.get(content);
    if (group) group.items.push(item);
    else groups.set(content, { key, items: [item] });
  }
  return [...groups.values()];
}

export const LIST_FILTERS = {
  length: defineFilter({
    usage: 'length',
    description: 'The number of items in a list, characters in text, or fields in an object.',
    input: present,
    apply: (input) => (isObject(input) ? Object.keys(input) : itemsOf(listOrText.read(input))).length,
  }),
  first: defineFilter({
    usage: 'first',
    description: 'The first item or character.',
    input: listOrText,
    apply: (input) => itemsOf(input).at(0),
  }),
  last: defineFilter({
    usage: 'last',
    description: 'The last item or character.',
    input: listOrText,
    apply: (input) => itemsOf(input).at(-1),
  }),
  slice: defineFilter({
    usage: 'slice: start, end?',
    description: 'Part of a list or text, up to but without the end. Counts from 0, or back from -1.',
    input: listOrText,
    required: [wholeNumber],
    optional: [wholeNumber],
    apply: slice,
  }),
  join: defineFilter({
    usage: 'join: separator?',
    description: 'The items as one text, by default with a comma and a space between them.',
    input: list,
    optional: [text],
    apply: (items, separator = ', ') => limitedJoin(items.map(textOf), separator),
  }),
  map: defineFilter({
    usage: 'map: path',
    description: 'One field of each item, and null where it is missing.',
    input: list,
    required: [path],
    apply: (items, field) => items.map((item) => memberAt(item, field) ?? null),
  }),
  flatten: defineFilter({
    usage: 'flatten: levels?',
    description: 'Unpacks the lists inside a list, by default at every level.',
    input: list,
    optional: [between(0, LIMITS.nesting)],
    apply: (items, levels = LIMITS.nesting) => (items as unknown[]).flat(levels) as Json[],
  }),
  concat: defineFilter({
    usage: 'concat: value, …',
    description: 'Adds lists or items to a list, or joins text to text even if both are digits.',
    input: listOrText,
    required: [anything],
    repeats: true,
    apply: concat,
  }),
  unique: defineFilter({
    usage: 'unique: path?',
    description: 'Keeps the first of the items that have the same content, or the same value in one field.',
    input: list,
    optional: [path],
    apply: (items, by = []) => groupsOf(items, by).map((group) => group.items[0] ?? null),
  }),
  groupBy: defineFilter({
    usage: 'groupBy: path',
    description: 'A list of {key, items}, one for each value of a field, in order of first appearance.',
    input: list,
    required: [path],
    apply: (items, by) => limited(groupsOf(items, by)),
  }),
};
