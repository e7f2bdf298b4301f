import { SheafError } from '../core/errors.js';
import type { JsonObject } from '../core/json.js';
import type { Sql } from '../db/dialect.js';
import { query } from '../db/query.js';
import { encodeValue } from './entry.js';
import { indexGaps } from './gaps.js';
import { type Head, type KeyAddress, lockKey, saveHead } from './heads.js';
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
  const head = await lockKey(writer, key);
  if (entryId !== null && head.count > 0) {
    if (ifExists === 'fail' && (await entryById(writer, key, entryId))) throw entryExists(key, entryId);
    head.count -= await writer.db.run(deleteById, { storeId: writer.store.id, key, entryId });
  }
  await append(writer, head, entry);
}

/** The key must be locked. */
export async function replaceNewest(writer: StoreWriter, head: Head, entry: NewEntry): Promise<void> {
  const removed = await writer.db.run(deleteNewest, { storeId: writer.store.id, key: entry.key });
  await append(writer, { count: head.count - removed, writtenAt: head.writtenAt }, entry);
}

/** The key must be locked. */
export async function append(writer: StoreWriter, head: Head, entry: NewEntry): Promise<void> {
  const { db, store } = writer;
  const { key, entryId, runId } = entry;
  const writtenAt = entry.writtenAt ?? Math.max(writer.clock.now(), head.writtenAt);
  const { value, sealed } = encodeValue(writer, entry.value);
  await db.run(insertEntry, { storeId: store.id, key, entryId, writtenAt, runId, value, sealed });

  const excess = head.count + 1 - (store.retention.maxEntriesPerKey ?? Infinity);
  const trimmed = excess > 0 ? await db.run(deleteOldest, { storeId: store.id, key, count: excess }) : 0;
  await saveHead(writer, key, {
    count: head.count + 1 - trimmed,
    writtenAt: Math.max(writtenAt, head.writtenAt),
  });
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
  let visible = 0;
  await removing(writer, key, async () => {
    visible = await countMatching(writer, key, entryId);
    return entryId === null
      ? writer.db.run(deleteAll, address)
      : writer.db.run(deleteById, { ...address, entryId });
  });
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

export function dropOldest(writer: StoreWriter, key: string, count: number): Promise<void> {
  return removing(writer, key, () => writer.db.run(deleteOldest, { storeId: writer.store.id, key, count }));
}

export function dropBefore(writer: StoreWriter, key: string, time: number): Promise<void> {
  return removing(writer, key, () => writer.db.run(deleteBefore, { storeId: writer.store.id, key, time }));
}

/** `remove` gives how many entries it deleted. */
async function removing(writer: StoreWriter, key: string, remove: () => Promise<number>): Promise<void> {
  const { count, writtenAt } = await lockKey(writer, key);
  const removed = await remove();
  await saveHead(writer, key, { count: count - removed, writtenAt });
  if (removed > 0 && writer.store.queueFields.length > 0)
    await indexGaps(writer, key, await rowOf(writer, key));
}

async function rowOf(writer: StoreWriter, key: string): Promise<JsonObject | undefined> {
  return (await latestEntry(writer, key))?.value;
}
