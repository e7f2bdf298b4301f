import { z } from 'zod';
import { defineNode } from '../../engine/node.js';
import { conditionFaults, conditionFields } from './page-fields.js';
import { openDocument, prepareReading, readingFields } from './reading.js';

export const filterNode = defineNode({
  type: 'filter',
  kind: 'outside',
  heavy: true,
  category: 'action',
  label: 'Filter',
  preview: true,
  description:
    'Narrows the pages that the nodes after it see, and gives {pages, dropped}. If no page is left, the path ends.',
  config: z.strictObject({
    mode: z.enum(['keep', 'drop']).meta({
      title: 'Mode',
      description: 'What happens to the pages that meet every condition given.',
    }),
    ...conditionFields.shape,
    ...readingFields.shape,
  }),
  check: (config) => conditionFaults(config, []),
  prepare: (context) => prepareReading(context),
  async perform(request, context) {
    const { mode, pages: ranges, contains, matches, blank } = context.config;
    const document = await openDocument(request, context);
    const { meeting, rest } = await document.work('sortPages', { pages: ranges, contains, matches, blank });
    const [pages, dropped] = mode === 'keep' ? [meeting, rest] : [rest, meeting];
    return {
      payload: { pages, dropped },
      metadata: { pages, dropped, reading: document.variant },
      pages,
      port: pages.length > 0 ? undefined : null,
      credits: document.credits,
    };
  },
});
