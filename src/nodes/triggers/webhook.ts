import { z } from 'zod';
import { defineNode } from '../../engine/node.js';
import { admitFile, fileRules } from './file-rules.js';

export const webhookNode = defineNode({
  type: 'webhook',
  kind: 'local',
  category: 'trigger',
  label: 'Webhook',
  description:
    'Starts a run from an API request that carries JSON, a file, or both. The payload is the JSON or the form fields.',
  config: fileRules.extend({
    allowedOrigins: z.array(z.string().min(1)).optional().meta({
      title: 'Allowed origins',
      description:
        'The sites whose pages may call it from a browser, such as https://portal.example.com, or *.',
    }),
  }),
  run: admitFile,
});
