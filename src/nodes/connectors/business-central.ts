import { z } from 'zod';
import { SheafError } from '../../core/errors.js';
import { defineNode } from '../../engine/node.js';

export const businessCentralNode = defineNode({
  type: 'businessCentral',
  kind: 'local',
  category: 'action',
  label: 'businessCentral',
  description: 'Not built yet.',
  config: z.strictObject({}),
  run() {
    throw new SheafError('not_built', 'This node is not built yet.');
  },
});
