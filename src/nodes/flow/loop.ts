import { z } from 'zod';
import { SheafError } from '../../core/errors.js';
import { kindOf } from '../../core/json.js';
import { LIMITS } from '../../core/limits.js';
import { expression } from '../../definition/fields.js';
import { defineNode } from '../../engine/node.js';

export const loopNode = defineNode({
  type: 'loop',
  kind: 'loop',
  category: 'action',
  label: 'Loop',
  description:
    'Runs its body once for each item of a list, in order. In the body, payload.item and payload.index are the current item. Afterwards the payload is {results, count}.',
  preview: true,
  hasBody: true,
  config: z.strictObject({
    source: expression({ title: 'List', description: 'Gives the items, such as payload.lines.' }),
    checkpointEvery: z.int().min(1).max(LIMITS.loopItems).default(100).meta({
      title: 'Checkpoint every',
      description: "After how many items the body's Store writes are committed.",
    }),
    collect: z.boolean().default(true).meta({
      title: 'Collect results',
      description: "Keeps each item's result: the payload of its last completed node.",
    }),
  }),
  plan({ config: { source, checkpointEvery, collect }, scope }) {
    const items = source.evaluate(scope);
    if (!Array.isArray(items)) {
      const found = items === undefined ? 'did not resolve' : `is ${kindOf(items)}`;
      throw new SheafError('not_a_list', `The loop needs a list, but its source ${source.source} ${found}.`);
    }
    if (items.length > LIMITS.loopItems) {
      const limit = LIMITS.loopItems.toLocaleString('en');
      throw new SheafError(
        'too_many_items',
        `The list has ${items.length} items, over the limit of ${limit} for a loop.`,
      );
    }
    return { items, checkpointEvery, collect };
  },
  next(_, { passes: index, items, results }) {
    const metadata = { itemCount: items.length };
    if (index < items.length) return { pass: { payload: { item: items[index] ?? null, index }, metadata } };
    return { payload: { results, count: items.length }, metadata };
  },
});
