import { z } from 'zod';
import type { Json, JsonObject } from '../core/json.js';

export const json = z.unknown() as z.ZodType<Json>;
export const jsonObject = z.record(z.string(), z.unknown()) as z.ZodType<JsonObject>;
export const time = z.string().meta({ format: 'date-time' });

/** PostgreSQL cannot hold a NUL or half a character, so neither database is given one. */
const STORABLE = /^[^\0\p{Surrogate}]*$/u;

export const text = (longest = 1000) =>
  z
    .string()
    .max(longest)
    .refine((given) => STORABLE.test(given), 'must not hold a NUL or a broken character');

export const name = text(200).trim().min(1);
export const reference = text(300).min(1);

/** A query's values arrive as text. These take the typed value too, which is what a client gives. */
export const flag = z.union([z.boolean(), z.stringbool()], 'must be true or false');
export const whole = (least: number, most = 2 ** 31 - 1) =>
  z.coerce.number<number>().int().min(least).max(most);
export const moment = z.union(
  [z.iso.datetime({ offset: true }), z.iso.date()],
  'must be a date, or a time such as 2026-03-02T09:00:00Z',
);

export const byId = z.object({ id: reference });
export const bySlug = z.object({ slug: reference.describe('The slug, or the id.') });

export const pageQuery = z.object({
  limit: whole(1, 1000).default(100),
  cursor: text(2000).optional().describe('The `next` of the page before.'),
});

export const searchQuery = pageQuery.extend({ search: text().optional() });

export function listOf<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), next: z.string().nullable() });
}

export const workflowProblem = z.object({
  node: z.string().nullable(),
  field: z.string().nullable().describe('Within the node, or within the file if there is no node.'),
  path: z.array(z.union([z.string(), z.int()])).readonly(),
  line: z.int().optional(),
  unbound: z
    .boolean()
    .optional()
    .describe('The workspace has no fitting store, connection or workflow for this field.'),
  message: z.string(),
});

/** RFC 9457, with `code` for programs. */
export const problemDocument = z.object({
  title: z.string(),
  status: z.int(),
  code: z.string(),
  detail: z.string(),
  errors: z
    .array(z.object({ field: z.string(), message: z.string() }))
    .optional()
    .describe('The parts of the request that are wrong.'),
  faults: z
    .array(z.object({ line: z.int(), column: z.string().nullable(), message: z.string() }))
    .optional()
    .describe('The lines of an imported file that are wrong.'),
  problems: z.array(workflowProblem).optional().describe('What is wrong with a workflow.'),
});

export type WorkflowProblem = z.infer<typeof workflowProblem>;
export type ProblemDocument = z.infer<typeof problemDocument>;
