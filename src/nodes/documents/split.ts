import { z } from 'zod';
import { SheafError } from '../../core/errors.js';
import { defineNode } from '../../engine/node.js';

export const splitNode = defineNode({
  type: 'split',
  kind: 'local',
  category: 'action',
  label: 'split',
  description: 'Not built yet.',
  config: z.strictObject({}),
  run() {
    throw new SheafError('not_built', 'This node is not built yet.');
  },
});
