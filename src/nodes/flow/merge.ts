import { z } from 'zod';
import { SheafError } from '../../core/errors.js';
import { isObject, type Json, type JsonObject, kindOf } from '../../core/json.js';
import { parsePath, valueAt } from '../../core/path.js';
import { literalText } from '../../definition/fields.js';
import { defineNode } from '../../engine/node.js';
import { textOf } from '../../expressions/template.js';
import type { Parcel } from '../../runs/step.js';

const MOST_PAIRS = 1_000_000;

interface Input {
  from: string;
  parcel: Parcel;
}

export const mergeNode = defineNode({
  type: 'merge',
  kind: 'local',
  category: 'action',
  label: 'Merge',
  description:
    'Brings branches together. It runs once, after all of them have settled, on the inputs that fired.',
  config: z.strictObject({
    mode: z.enum(['byNode', 'combine', 'append', 'join']).default('byNode').meta({
      title: 'Mode',
      description:
        'byNode: an object by node name. combine: one object, later inputs winning. append: one list. join: lists of objects, combined where a field is equal; those with no partner are kept.',
    }),
    on: literalText({
      title: 'Join on',
      description: 'For join: the path of the field, such as sku.',
      shownWhen: { mode: ['join'] },
    }).optional(),
  }),
  *check({ mode, on }) {
    if (mode === 'join' && !on) yield { path: ['on'], message: 'is required to join' };
    if (on && !parsePath(on)) yield { path: ['on'], message: 'must be a path, such as sku or item.code' };
  },
  run(context) {
    const inputs = context.firedInputs();
    const { mode, on = '' } = context.config;
    const payload = mode === 'join' ? join(inputs, on) : MERGES[mode](inputs);
    return { payload, pages: allPages(inputs), metadata: { inputs: inputs.map(({ from }) => from) } };
  },
});

const MERGES = {
  byNode: (inputs: Input[]): Json =>
    Object.fromEntries(inputs.map(({ from, parcel }) => [from, parcel.payload])),
  combine: (inputs: Input[]): Json =>
    Object.fromEntries(
      inputs.flatMap(({ from, parcel }) => Object.entries(objectFrom(from, parcel.payload ?? {}))),
    ),
  append: (inputs: Input[]): Json => inputs.flatMap(({ parcel }) => parcel.payload ?? []),
};

function objectFrom(node: string, value: Json): JsonObject {
  if (isObject(value)) return value;
  throw new SheafError('cannot_merge', `"${node}" gave ${kindOf(value)} where this mode needs an object.`);
}

function join(inputs: Input[], on: string): Json {
  const path = parsePath(on) ?? [on];
  const keyOf = (row: JsonObject) => textOf(valueAt(row, path));
  const lists = inputs.map(({ from, parcel: { payload } }) => {
    if (!Array.isArray(payload))
      throw new SheafError('cannot_merge', `"${from}" gave ${kindOf(payload)}, not a list to join.`);
    return payload.map((row) => objectFrom(from, row));
  });
  return lists.reduce((left, right) => joinTwo(left, right, keyOf));
}

/** A full outer join. Rows without the field pair with nothing. */
function joinTwo(left: JsonObject[], right: JsonObject[], keyOf: (row: JsonObject) => string): JsonObject[] {
  const partners = new Map<string, JsonObject[]>();
  for (const row of right) {
    const key = keyOf(row);
    if (key !== '' && !partners.get(key)?.push(row)) partners.set(key, [row]);
  }
  const pairs = left.reduce((count, row) => count + (partners.get(keyOf(row))?.length ?? 0), 0);
  if (pairs > MOST_PAIRS) {
    throw new SheafError(
      'payload_too_large',
      `The join makes ${pairs} pairs, more than a payload can hold. Join on a field that repeats less.`,
    );
  }
  const leftKeys = new Set(left.map(keyOf));
  const paired = left.flatMap(
    (row) => partners.get(keyOf(row))?.map((partner) => ({ ...row, ...partner })) ?? [row],
  );
  return [...paired, ...right.filter((row) => keyOf(row) === '' || !leftKeys.has(keyOf(row)))];
}

/** An input with no selection carries the whole document, and then so does the merge. */
function allPages(inputs: Input[]): number[] | null {
  if (inputs.some(({ parcel }) => !parcel.pages)) return null;
  return [...new Set(inputs.flatMap(({ parcel }) => parcel.pages ?? []))].sort((a, b) => a - b);
}
