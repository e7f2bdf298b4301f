import { z } from 'zod';
import { objectTemplate } from '../../definition/fields.js';
import { defineNode } from '../../engine/node.js';

export const variableNode = defineNode({
  type: 'variable',
  kind: 'local',
  category: 'action',
  label: 'Variable',
  description: 'Names values for the rest of the run. The payload is those values.',
  config: z.strictObject({
    values: objectTemplate({ title: 'Values', description: 'A template for each name.' }),
  }),
  run: ({ config, scope }) => ({ payload: config.values.render(scope) }),
});
