import { z } from 'zod';
import { expression } from '../../definition/fields.js';
import { defineNode } from '../../engine/node.js';

export const ifNode = defineNode({
  type: 'if',
  kind: 'local',
  category: 'action',
  label: 'If',
  description: 'Passes its input to the true port or the false port.',
  config: z.strictObject({
    condition: expression({
      title: 'Condition',
      description: 'False, 0, empty text, null and unresolved count as false.',
    }),
  }),
  ports: () => ['true', 'false'],
  run({ config, scope, input }) {
    const result = config.condition.holds(scope);
    return { payload: input, port: String(result), metadata: { result } };
  },
});
