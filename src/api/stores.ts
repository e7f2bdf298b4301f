import { z } from 'zod';
import { jsonObject, name, text, time } from './common.js';

const retention = z.strictObject({
  maxEntriesPerKey: z.int().min(1).optional(),
  maxAgeDays: z.int().min(1).optional(),
});

export const storeInput = z.strictObject({
  name,
  description: text(10_000).optional(),
  schema: jsonObject.describe('JSON Schema for an object. `sensitive: true` encrypts a top-level property.'),
  retention: retention.optional(),
});

export const storeRecord = z.object({
  id: z.string(),
  slug: z.string(),
  name: z.string(),
  description: z.string().nullable(),
  schema: jsonObject,
  retention,
  createdAt: time,
  updatedAt: time,
});

export const storeSize = z.object({ keys: z.int(), entries: z.int() });

export const entryRecord = z.object({
  key: z.string(),
  entryId: z.string().nullable(),
  value: jsonObject.describe('A sensitive field that has a value shows as ********.'),
  writtenAt: time,
  runId: z.string().nullable(),
  documentId: z.string().nullable().describe("That run's document."),
});

export type StoreInput = z.infer<typeof storeInput>;
export type StoreRecord = z.infer<typeof storeRecord>;
export type EntryRecord = z.infer<typeof entryRecord>;
