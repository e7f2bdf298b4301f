import { z } from 'zod';
import { defineNode } from '../../engine/node.js';
import { passInput } from './file-rules.js';

export const forwardNode = defineNode({
  type: 'forward',
  kind: 'local',
  category: 'trigger',
  label: 'Forward',
  description:
    'Starts a run when another workflow forwards to this one or calls it, or fails while this is the failure workflow. Its metadata names that workflow and run.',
  config: z.strictObject({}),
  run: passInput,
});
