import { z } from 'zod';
import { bySlug, flag, jsonObject, listOf, moment, pageQuery, searchQuery, text, time } from '../common.js';
import type { Routes } from '../route.js';
import { entryRecord, storeInput, storeRecord, storeSize } from '../stores.js';
import { resourceUser } from '../workflows.js';

const key = text(2000);
const rowQuery = searchQuery.extend({ key: key.optional(), keyPrefix: key.optional() });
const baseWrittenAt = time
  .optional()
  .describe(
    'The `writtenAt` of the entry as it was read. If it has been written or deleted since, the answer is 409.',
  );
const deleted = z.object({ deleted: z.int() });

export const storeRoutes = {
  listStores: {
    method: 'GET',
    path: '/stores',
    role: 'viewer',
    summary: 'List stores',
    query: pageQuery,
    reply: listOf(storeRecord),
  },
  createStore: {
    method: 'POST',
    path: '/stores',
    role: 'member',
    summary: 'Create a store',
    body: storeInput,
    reply: storeRecord,
    status: 201,
  },
  getStore: {
    method: 'GET',
    path: '/stores/{slug}',
    role: 'viewer',
    summary: 'Get a store',
    params: bySlug,
    reply: storeRecord,
  },
  updateStore: {
    method: 'PATCH',
    path: '/stores/{slug}',
    role: 'member',
    summary: 'Change a store. Old values stay as they are',
    params: bySlug,
    body: storeInput.partial().extend({
      baseUpdatedAt: time
        .optional()
        .describe(
          'The `updatedAt` of the store as it was read. If it has been changed since, the answer is 409.',
        ),
    }),
    reply: storeRecord,
  },
  deleteStore: {
    method: 'DELETE',
    path: '/stores/{slug}',
    role: 'member',
    summary: 'Delete a store and its entries. Workflows that use it become invalid',
    params: bySlug,
  },
  getStoreSize: {
    method: 'GET',
    path: '/stores/{slug}/size',
    role: 'viewer',
    summary: 'Count its keys and entries',
    params: bySlug,
    reply: storeSize,
  },
  listStoreUsers: {
    method: 'GET',
    path: '/stores/{slug}/workflows',
    role: 'viewer',
    summary: 'List the workflows that use it',
    params: bySlug,
    query: pageQuery,
    reply: listOf(resourceUser),
  },
  listValuePaths: {
    method: 'GET',
    path: '/stores/{slug}/paths',
    role: 'viewer',
    summary: 'Suggest value paths: those that hold a number in the newest entries',
    params: bySlug,
    query: z.object({ key: key.optional() }),
    reply: listOf(z.object({ path: z.string(), example: z.number() })),
  },
  listEntries: {
    method: 'GET',
    path: '/stores/{slug}/entries',
    role: 'viewer',
    summary: 'List entries, newest first',
    description: '`search` looks in keys and values, but not in sensitive fields.',
    params: bySlug,
    query: rowQuery.extend({
      from: moment.optional(),
      to: moment.optional(),
      order: z.enum(['desc', 'asc']).default('desc'),
    }),
    reply: listOf(entryRecord),
  },
  setEntry: {
    method: 'POST',
    path: '/stores/{slug}/entries',
    role: 'member',
    summary: 'Append an entry, or replace the one that has this entry ID',
    description: "When an entry is replaced, a mask that is sent back leaves that field's value as it is.",
    params: bySlug,
    body: z.strictObject({
      key,
      entryId: key.nullish(),
      value: jsonObject,
      ifExists: z.enum(['replace', 'fail']).default('replace'),
      baseWrittenAt,
    }),
    reply: entryRecord,
    status: 201,
  },
  deleteEntries: {
    method: 'DELETE',
    path: '/stores/{slug}/entries',
    role: 'member',
    summary: 'Delete one entry, or all the entries of a key',
    params: bySlug,
    query: z.strictObject({ key, entryId: key.optional() }),
    reply: deleted,
  },
  listRows: {
    method: 'GET',
    path: '/stores/{slug}/rows',
    role: 'viewer',
    summary: "List each key's newest entry, by key",
    params: bySlug,
    query: rowQuery,
    reply: listOf(entryRecord),
  },
  saveRow: {
    method: 'PUT',
    path: '/stores/{slug}/rows',
    role: 'member',
    summary: "Rewrite a key's newest entry, or create it",
    description: "A mask that is sent back leaves that field's value as it is.",
    params: bySlug,
    body: z.strictObject({
      key,
      value: jsonObject,
      mode: z.enum(['replace', 'merge']).default('replace'),
      baseWrittenAt,
    }),
    reply: entryRecord,
  },
  importEntries: {
    method: 'POST',
    path: '/stores/{slug}/import',
    role: 'member',
    summary: 'Import CSV, XLSX or JSON Lines. All of it is written, or none',
    params: bySlug,
    query: z.strictObject({
      mode: z
        .enum(['append', 'merge', 'replace', 'insert'])
        .optional()
        .describe("`append`, the default, adds an entry for each line. The others write the key's row."),
      keyColumn: text().optional().describe('The column that holds the key, if it is not called `key`.'),
      locale: text(50).optional().describe('Settles numbers and dates that the file itself leaves open.'),
      sheet: text().optional(),
      dryRun: flag.optional(),
    }),
    upload: true,
    reply: z.object({ imported: z.int(), skipped: z.int() }),
  },
  exportEntries: {
    method: 'GET',
    path: '/stores/{slug}/export',
    role: 'viewer',
    summary: 'Download the entries, with sensitive fields masked',
    params: bySlug,
    query: z.object({
      format: z.enum(['csv', 'xlsx', 'jsonl']).default('csv'),
      rows: flag.optional().describe("Only each key's newest entry."),
      key: key.optional(),
      keyPrefix: key.optional(),
    }),
    reply: 'file',
  },
  clearStore: {
    method: 'POST',
    path: '/stores/{slug}/clear',
    role: 'member',
    summary: 'Delete every entry',
    params: bySlug,
    reply: deleted,
  },
} as const satisfies Routes;
