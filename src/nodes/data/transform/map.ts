import { z } from 'zod';
import { SheafError } from '../../../core/errors.js';
import { type Json, kindOf } from '../../../core/json.js';
import { LIMITS } from '../../../core/limits.js';
import { payloadTooLarge } from '../../../core/payload.js';
import { expression, jsonTemplate } from '../../../definition/fields.js';
import type { Result } from '../../../engine/node.js';
import type { Scope } from '../../../expressions/scope.js';

export const mapConfig = z.strictObject({
  mode: z.literal('map').meta({ title: 'Map', description: 'Builds the payload from a template.' }),
  template: jsonTemplate({ title: 'Template', description: 'The new payload, with tokens in its text.' }),
  each: expression({
    title: 'For each',
    description: 'A list. The template is filled once for each payload.item, which gives a list.',
  }).optional(),
});

export function map({ template, each }: z.output<typeof mapConfig>, scope: Scope): Result {
  if (!each) return { payload: template.render(scope), metadata: { mode: 'map' } };
  const items = each.evaluate(scope);
  if (!Array.isArray(items)) {
    const found = items === undefined ? 'did not resolve' : `is ${kindOf(items)}`;
    throw new SheafError('not_a_list', `The field "each" needs a list, but ${each.source} ${found}.`);
  }
  const root = (name: string) => scope.root(name);
  const payload: Json[] = [];
  let size = 0;
  for (const [index, item] of items.entries()) {
    const mapped = template.render({ root, loop: { item, index } });
    size += JSON.stringify(mapped).length;
    if (size > LIMITS.payloadBytes)
      throw payloadTooLarge('The mapped list', 'Keep fewer fields of each item.');
    payload.push(mapped);
  }
  return { payload, metadata: { mode: 'map', count: payload.length } };
}
