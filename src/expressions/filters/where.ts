import type { Json, Path } from '../../core/json.js';
import { COMPARISONS, equal } from '../operators.js';
import { contentKey, isMissing, memberAt, numericValue, type Value } from '../values.js';
import { defineFilter, type Filter, signature } from './define.js';
import { anything, list, listOrText, oneOf, path, text } from './parameters.js';

type Test = (value: Value) => boolean;

function has(whole: Value, part: Value): boolean {
  if (isMissing(whole)) return false;
  const searched = listOrText.read(whole);
  if (Array.isArray(searched)) return searched.some((item) => equal(item, part));
  return !isMissing(part) && searched.includes(text.read(part));
}

/** Indexed, so that checking one long list against another does not compare every pair. */
function isAmong(operand: Value): Test {
  const choices = isMissing(operand) ? [] : list.read(operand);
  const contents = new Set(choices.map(contentKey));
  const numbers = new Set<Value>(choices.filter((choice) => typeof choice === 'number'));
  const amounts = new Set(choices.map(numericValue));
  return (value) => {
    if (typeof value === 'number') return amounts.has(value);
    return contents.has(contentKey(value)) || numbers.has(numericValue(value));
  };
}

function against(holds: (value: Value, operand: Value) => boolean): (operand: Value) => Test {
  return (operand) => (value) => holds(value, operand);
}

const operator = oneOf({
  ...Object.fromEntries(Object.entries(COMPARISONS).map(([name, holds]) => [name, against(holds)])),
  contains: against(has),
  in: isAmong,
  'not in': (operand: Value): Test => {
    const isIn = isAmong(operand);
    return (value) => !isIn(value);
  },
});

function keep(items: Json[], field: Path, test: Test): Json[] {
  return items.filter((item) => test(memberAt(item, field)));
}

export const where: Filter = {
  usage: 'where: path, operator?, value?',
  description: 'The items whose field is true, equals a value, or passes a test against a value.',
  signatures: [
    signature({ input: list, required: [path], apply: (items, field) => keep(items, field, Boolean) }),
    signature({
      input: list,
      required: [path, anything],
      apply: (items, field, wanted) => keep(items, field, (value) => equal(value, wanted)),
    }),
    signature({
      input: list,
      required: [path, operator, anything],
      apply: (items, field, testAgainst, operand) => keep(items, field, testAgainst(operand)),
    }),
  ],
};

export const contains = defineFilter({
  usage: 'contains: value',
  description: 'Whether a list has an equal item, or text has that text in it.',
  input: anything,
  required: [anything],
  apply: has,
});
