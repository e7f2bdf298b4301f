import { z } from 'zod';
import { SheafError } from '../../core/errors.js';
import { defineNode } from '../../engine/node.js';

export const promptNode = defineNode({
  type: 'prompt',
  kind: 'local',
  category: 'action',
  label: 'prompt',
  description: 'Not built yet.',
  config: z.strictObject({}),
  run() {
    throw new SheafError('not_built', 'This node is not built yet.');
  },
});
