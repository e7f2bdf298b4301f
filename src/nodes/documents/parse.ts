import { defineNode } from '../../engine/node.js';
import { openDocument, prepareReading, readingFields } from './reading.js';

export const parseNode = defineNode({
  type: 'parse',
  kind: 'outside',
  heavy: true,
  category: 'action',
  label: 'Parse',
  description: "Reads the document's text and tables, and gives {text, markdown, pages, tables}.",
  config: readingFields,
  prepare: prepareReading,
  async perform(request, context) {
    const document = await openDocument(request, context);
    const { parsed, ...facts } = await document.work('parse');
    return {
      payload: { ...parsed },
      metadata: { ...facts, reading: document.variant },
      credits: document.credits,
    };
  },
});
