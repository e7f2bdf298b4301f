import { z } from 'zod';
import type { DocumentType } from '../../documents/model.js';
import { isImage } from '../../documents/source.js';
import { defineNode } from '../../engine/node.js';
import { type OutsideContext, requireDocument } from '../../engine/outside-context.js';
import { pagesIn } from '../../extraction/pages/ranges.js';
import { conditionFaults, conditionFields } from './page-fields.js';
import { openDocument, prepareReading, type ReadingRequest, readingFields } from './reading.js';

const config = z.strictObject({
  mode: z.enum(['keep', 'drop']).meta({
    title: 'Mode',
    description: 'What happens to the pages that meet every condition given.',
  }),
  ...conditionFields.shape,
  ...readingFields.shape,
});

type Context = OutsideContext<z.infer<typeof config>>;

interface Sorted {
  meeting: number[];
  rest: number[];
  reading?: string;
  credits: number;
}

/** Page numbers alone need no reading, unless the step has options for one, which the steps after it inherit. */
function sortedByNumber({ config, run, pages }: Context): Sorted | undefined {
  const { mode: _, pages: ranges, ...others } = config;
  const { type, pages: count } = requireDocument(run);
  // Other formats get their pages from the reader, which may have changed since they were counted.
  if (type !== 'pdf' && !isImage(type as DocumentType)) return undefined;
  if (ranges === undefined || !count || Object.values(others).some((value) => value !== undefined))
    return undefined;
  const numbers = pages ?? Array.from({ length: count }, (_, at) => at + 1);
  const met = new Set(pagesIn(ranges, numbers));
  return { meeting: [...met], rest: numbers.filter((number) => !met.has(number)), credits: 0 };
}

async function sortedByReading(request: ReadingRequest, context: Context): Promise<Sorted> {
  const { pages, contains, matches, blank } = context.config;
  const document = await openDocument(request, context);
  const sorted = await document.work('sortPages', { pages, contains, matches, blank });
  return { ...sorted, reading: document.variant, credits: document.credits };
}

export const filterNode = defineNode({
  type: 'filter',
  kind: 'outside',
  heavy: true,
  category: 'action',
  label: 'Filter',
  preview: true,
  description:
    'Narrows the pages that the nodes after it see, and gives {pages, dropped}. If no page is left, the path ends.',
  config,
  check: (config) => conditionFaults(config, []),
  prepare: (context) => prepareReading(context),
  async perform(request, context) {
    const { meeting, rest, reading, credits } =
      sortedByNumber(context) ?? (await sortedByReading(request, context));
    const [pages, dropped] = context.config.mode === 'keep' ? [meeting, rest] : [rest, meeting];
    return {
      payload: { pages, dropped },
      metadata: { pages, dropped, reading: reading ?? request.variant },
      pages,
      port: pages.length > 0 ? undefined : null,
      credits,
    };
  },
});
