import { subtract } from '../../core/decimal.js';
import { isObject, type Json, type JsonObject, ownValue } from '../../core/json.js';
import { limited } from '../size.js';
import { isEmpty, requireNumber, textOf } from '../values.js';
import { defineFilter, type Parameter } from './define.js';
import { list, refuse } from './parameters.js';
import { normalize } from './text.js';

const record: Parameter<JsonObject> = {
  read: (value) => (isObject(value) ? value : refuse(value, 'an object')),
};

/** Lists inside the list are unpacked, so that the lines of several documents can be given as they are. */
const lines: Parameter<JsonObject[]> = {
  read: (value) =>
    list
      .read(value)
      .flat()
      .filter((line) => line !== null)
      .map(record.read),
};

interface Open {
  line: JsonObject;
  left: number;
}

function quantityOf(line: JsonObject): number {
  const quantity = ownValue(line, 'quantity');
  return isEmpty(quantity) ? 1 : requireNumber(quantity);
}

function namesOf(line: JsonObject) {
  const named = (field: string) => normalize(textOf(ownValue(line, field)));
  return { sku: named('sku'), description: named('description') };
}

/** Where a line is filed. Two lines that both have a sku go by that alone. */
function shelvesOf(line: JsonObject): string[] {
  const { sku, description } = namesOf(line);
  return [sku && `sku ${sku}`, description && `${sku ? 'coded' : 'plain'} ${description}`].filter(Boolean);
}

function shelvesFor(other: JsonObject): string[] {
  const { sku, description } = namesOf(other);
  return [sku ? `sku ${sku}` : `coded ${description}`, `plain ${description}`];
}

function outstanding(own: JsonObject[], others: JsonObject[]): Json {
  const open = own.map((line): Open => ({ line, left: quantityOf(line) }));
  const shelves = new Map<string, Open[]>();
  // Filed last to first, so that the first line of an item is on top.
  for (const entry of [...open].reverse()) {
    for (const name of shelvesOf(entry.line)) {
      if (!shelves.get(name)?.push(entry)) shelves.set(name, [entry]);
    }
  }
  for (const other of others) {
    shelvesFor(other).reduce((rest, name) => takeFrom(shelves.get(name) ?? [], rest), quantityOf(other));
  }
  return open.filter(({ left }) => left > 0).map(({ line, left }) => ({ ...line, quantity: left }));
}

/** Gives what could not be taken. */
function takeFrom(shelf: Open[], quantity: number): number {
  let rest = quantity;
  for (let top = shelf.at(-1); top && rest > 0; top = shelf.at(-1)) {
    const taken = Math.min(rest, Math.max(top.left, 0));
    top.left = subtract(top.left, taken);
    rest = subtract(rest, taken);
    if (top.left <= 0) shelf.pop();
  }
  return rest;
}

export const RECORD_FILTERS = {
  with: defineFilter({
    usage: 'with: fields',
    description: 'The object with these fields added or replaced.',
    input: record,
    required: [record],
    apply: (input, fields) => limited({ ...input, ...fields }),
  }),
  outstanding: defineFilter({
    usage: 'outstanding: lines',
    description: 'The lines that have some quantity left after those of the same item are taken off.',
    input: lines,
    required: [lines],
    apply: outstanding,
  }),
};
