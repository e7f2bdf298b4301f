import { SheafError } from '../core/errors.js';
import type { JsonObject } from '../core/json.js';
import type { Sql } from '../db/dialect.js';
import { query } from '../db/query.js';
import { encodeValue } from './entry.js';
import { indexGaps } from './gaps.js';
import { countIn, countOut, type KeyAddress, lockKey } from './heads.js';
import { countEntries, entryById, latestEntry } from './series.js';
import type { StoreWriter } from './store.js';

/** Its key, entry ID and value have been through `checks.ts`. */
export interface NewEntry {
  key: string;
  entryId: string | null;
  value: JsonObject;
  runId: string | null;
  /** Only an import sets this, to keep an entry's place in history. */
  writtenAt?: number | undefined;
}

export type IfExists = 'replace' | 'fail';

interface StoredEntry extends KeyAddress {
  entryId: string | null;
  writtenAt: number;
  runId: string | null;
  value: string;
  sealed: string | null;
}

const insertEntry = query((db, entry: StoredEntry) =>
  db.insertInto('store_entries').values({
    store_id: entry.storeId,
    key: entry.key,
    entry_id: entry.entryId,
    written_at: entry.writtenAt,
    run_id: entry.runId,
    value: entry.value,
    sealed: entry.sealed,
  }),
);

const deleteUnder = (db: Sql, { storeId, key }: KeyAddress) =>
  db.deleteFrom('store_entries').where('store_id', '=', storeId).where('key', '=', key);

const seqsInOrder = (db: Sql, { storeId, key }: KeyAddress, direction: 'asc' | 'desc') =>
  db
    .selectFrom('store_entries')
    .select('seq')
    .where('store_id', '=', storeId)
    .where('key', '=', key)
    .orderBy('written_at', direction)
    .orderBy('seq', direction);

const deleteAll = query(deleteUnder);
const deleteById = query((db, entry: KeyAddress & { entryId: string }) =>
  deleteUnder(db, entry).where('entry_id', '=', entry.entryId),
);
const deleteBefore = query((db, head: KeyAddress & { time: number }) =>
  deleteUnder(db, head).where('written_at', '<', head.time),
);
const deleteOldest = query((db, head: KeyAddress & { count: number }) =>
  db.deleteFrom('store_entries').where('seq', 'in', seqsInOrder(db, head, 'asc').limit(head.count)),
);
const deleteNewest = query((db, head: KeyAddress) =>
  db.deleteFrom('store_entries').where(
    'seq',
    '=',
    seqsInOrder(db, head, 'desc').limit((eb) => eb.lit(1)),
  ),
);

export function entryExists(key: string, entryId: string): SheafError {
  const message = `The entry "${entryId}" already exists under the key "${key}". The first value is kept.`;
  return new SheafError('entry_exists', message);
}

/** Appends an entry, or replaces the one that has its entry ID. A replaced entry counts as newly written. */
export async function setEntry(
  writer: StoreWriter,
  entry: NewEntry,
  ifExists: IfExists = 'replace',
): Promise<void> {
  const { key, entryId } = entry;
  if (entryId === null) return put(writer, entry, async () => 0);
  if (ifExists === 'fail') {
    await lockKey(writer, key);
    if (await entryById(writer, key, entryId)) throw entryExists(key, entryId);
  }
  return put(writer, entry, () => writer.db.run(deleteById, { storeId: writer.store.id, key, entryId }));
}

export function replaceNewest(writer: StoreWriter, entry: NewEntry): Promise<void> {
  return put(writer, entry, () => writer.db.run(deleteNewest, { storeId: writer.store.id, key: entry.key }));
}

async function put(
  writer: StoreWriter,
  entry: NewEntry,
  removeReplaced: () => Promise<number>,
): Promise<void> {
  const { db, store } = writer;
  const { key, entryId, runId } = entry;
  const head = await countIn(writer, key, entry.writtenAt ?? writer.clock.now());
  let removed = await removeReplaced();
  const { value, sealed } = encodeValue(writer, entry.value);
  const writtenAt = entry.writtenAt ?? head.writtenAt;
  await db.run(insertEntry, { storeId: store.id, key, entryId, writtenAt, runId, value, sealed });

  const excess = head.count - removed - (store.retention.maxEntriesPerKey ?? Infinity);
  if (excess > 0) removed += await db.run(deleteOldest, { storeId: store.id, key, count: excess });
  if (removed > 0) await countOut(writer, key, removed);
  if (store.queueFields.length === 0) return;
  await indexGaps(writer, key, entry.writtenAt === undefined ? entry.value : await rowOf(writer, key));
}

/** Deletes one entry, or with no entry ID all of the key's. Gives how many that could be seen went. */
export async function deleteEntries(
  writer: StoreWriter,
  key: string,
  entryId: string | null,
): Promise<number> {
  const address = { storeId: writer.store.id, key };
  await lockKey(writer, key);
  const visible = await countMatching(writer, key, entryId);
  const removed =
    entryId === null
      ? await writer.db.run(deleteAll, address)
      : await writer.db.run(deleteById, { ...address, entryId });
  await afterRemoval(writer, key, removed);
  return visible;
}

export async function countMatching(
  writer: StoreWriter,
  key: string,
  entryId: string | null,
): Promise<number> {
  if (entryId === null) return countEntries(writer, key);
  return (await entryById(writer, key, entryId)) ? 1 : 0;
}

export async function dropOldest(writer: StoreWriter, key: string, count: number): Promise<void> {
  await afterRemoval(
    writer,
    key,
    await writer.db.run(deleteOldest, { storeId: writer.store.id, key, count }),
  );
}

export async function dropBefore(writer: StoreWriter, key: string, time: number): Promise<void> {
  await lockKey(writer, key);
  await afterRemoval(writer, key, await writer.db.run(deleteBefore, { storeId: writer.store.id, key, time }));
}

async function afterRemoval(writer: StoreWriter, key: string, removed: number): Promise<void> {
  await countOut(writer, key, removed);
  if (removed > 0 && writer.store.queueFields.length > 0)
    await indexGaps(writer, key, await rowOf(writer, key));
}

async function rowOf(writer: StoreWriter, key: string): Promise<JsonObject | undefined> {
  return (await latestEntry(writer, key))?.value;
}
