import { z } from 'zod';
import { time } from './common.js';

const tally = z.object({ runs: z.int(), completed: z.int(), failed: z.int(), credits: z.int() });

export const usage = z.object({
  totals: tally.extend({ documents: z.int() }),
  days: z.array(tally.extend({ date: z.string() })).describe('Every UTC day of the period, oldest first.'),
  workflows: z
    .array(tally.extend({ id: z.string(), slug: z.string(), name: z.string() }))
    .describe('Those that ran, busiest first.'),
  withoutPerson: z
    .number()
    .nullable()
    .describe('The share of completed runs, from 0 to 1, that asked for no review. Null if none completed.'),
  reviews: z.object({ pending: z.int(), oldestAt: time.nullable() }).describe('The backlog now.'),
  unfinished: z.object({ queued: z.int(), running: z.int(), waiting: z.int() }).describe('The runs now.'),
});

export type Usage = z.infer<typeof usage>;
