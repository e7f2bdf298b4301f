import { z } from 'zod';
import { time } from './common.js';
import { documentRecord, runGlance } from './runs.js';

export const documentListing = documentRecord.extend({
  partOf: z.string().nullable().describe('The document that its pages were cut from.'),
  createdAt: time,
  latestRun: runGlance.nullable(),
});

const box = z
  .tuple([z.number(), z.number(), z.number(), z.number()])
  .describe("Left, top, right and bottom, in the page's units.");

const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);

export const documentPage = z.object({
  number: z.int(),
  width: z.number(),
  height: z.number(),
  source: z.enum(['text', 'ocr', 'grid']),
  words: z.array(z.object({ text: z.string(), box, confidence: z.number().optional() })),
  grid: z
    .object({ name: z.string().nullable(), rows: z.array(z.array(cell)) })
    .optional()
    .describe('The cells of a spreadsheet, which has no words and no image.'),
});

export type DocumentListing = z.infer<typeof documentListing>;
export type DocumentPage = z.infer<typeof documentPage>;
