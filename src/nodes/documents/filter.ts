import { z } from 'zod';
import { SheafError } from '../../core/errors.js';
import { defineNode } from '../../engine/node.js';

export const filterNode = defineNode({
  type: 'filter',
  kind: 'local',
  category: 'action',
  label: 'filter',
  description: 'Not built yet.',
  config: z.strictObject({}),
  run() {
    throw new SheafError('not_built', 'This node is not built yet.');
  },
});
