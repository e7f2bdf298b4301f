import { expressionBuilder, type RawBuilder, sql } from 'kysely';
import { LIMITS } from '../core/limits.js';
import { payloadTooLarge } from '../core/payload.js';
import type { Sql } from '../db/dialect.js';
import { query } from '../db/query.js';
import { containsText } from '../db/search.js';
import type { Tables } from '../db/tables.js';
import { refuseSensitive } from './checks.js';
import { type Entry, storedSize, toEntry } from './entry.js';
import { indexGaps, lacks } from './gaps.js';
import { type StoreWriter, toStore, visibleSince } from './store.js';
import { lockStore } from './store-lock.js';

const BACKFILL_ROWS = 1_000;

type StoredRow = Parameters<typeof toEntry>[1];
type WithHead = Tables & { head: Tables['store_gaps'] | Tables['store_keys'] };

/** Reads something of the newest entry under the key of `head`. */
const ofNewest = <Value>(what: RawBuilder<Value>) =>
  expressionBuilder<WithHead, 'head'>()
    .selectFrom('store_entries as newest')
    .select(what.as('wanted'))
    .whereRef('newest.store_id', '=', 'head.store_id')
    .whereRef('newest.key', '=', 'head.key')
    .orderBy('newest.written_at', 'desc')
    .orderBy('newest.seq', 'desc')
    .limit(sql.lit(1));

/** The row of each key in `table`, by key. A cross join, because SQLite then keeps to this order of tables. */
function rowsOf<Table extends 'store_keys' | 'store_gaps'>(
  db: Sql,
  table: Table,
  storeId: string,
  since: number,
) {
  return db
    .selectFrom(`${table} as head` as 'store_gaps as head')
    .crossJoin('store_entries as row')
    .select(['row.seq', 'row.key', 'row.entry_id', 'row.written_at', 'row.run_id', 'row.value', 'row.sealed'])
    .where('head.store_id', '=', storeId)
    .where('row.seq', '=', ofNewest(sql.ref<number>('newest.seq')))
    .where('row.written_at', '>=', since)
    .orderBy('head.key');
}

export function allRows(db: Sql, storeId: string, since: number) {
  return rowsOf(db, 'store_keys', storeId, since);
}

/**
 * A condition for `allRows`. It asks about the head and not about the joined row, because PostgreSQL then goes
 * through the keys in order and stops at a full page, where it would otherwise join every entry first.
 */
export function rowContains(text: string): RawBuilder<boolean> {
  return sql`(${containsText('head.key', text)} or ${ofNewest(containsText('newest.value', text))})`;
}

interface Batch {
  storeId: string;
  since: number;
  limit: number;
}

const selectMissing = query((db, batch: Batch & { field: string }) =>
  rowsOf(db, 'store_gaps', batch.storeId, batch.since)
    .where('head.field', '=', batch.field)
    .limit(batch.limit),
);
const selectRowsAfter = query((db, batch: Batch & { after: string }) =>
  allRows(db, batch.storeId, batch.since).where('head.key', '>', batch.after).limit(batch.limit),
);
const updateQueueFields = query((db, store: { id: string; fields: string }) =>
  db.updateTable('stores').set({ queue_fields: store.fields }).where('id', '=', store.id),
);

/**
 * The work-queue read: rows with no value for `field`, by key. It costs the same however many rows are done. A dry run
 * must leave no index behind, so it looks through the rows if there is none yet.
 */
export async function rowsMissing(
  writer: StoreWriter,
  field: string,
  limit: number,
  dryRun = false,
): Promise<Entry[]> {
  refuseSensitive(writer.store, field, 'a missing field');
  const rows: Entry[] = [];
  let size = 0;
  const take = (row: StoredRow) => {
    const entry = toEntry(writer, row);
    if (!lacks(entry.value, field)) return;
    size += storedSize(row);
    if (size > LIMITS.payloadBytes) throw payloadTooLarge('The batch of rows', 'Lower the batch size.');
    rows.push(entry);
  };
  const isIndexed = writer.store.queueFields.includes(field);
  if (!isIndexed && dryRun) {
    for await (const row of everyRow(writer)) {
      take(row);
      if (rows.length === limit) break;
    }
    return rows;
  }
  if (!isIndexed) await startIndexing(writer, field);
  await writer.db.each(
    selectMissing,
    { storeId: writer.store.id, since: visibleSince(writer), field, limit },
    take,
  );
  return rows;
}

async function* everyRow(writer: StoreWriter): AsyncIterable<StoredRow> {
  const batch = { storeId: writer.store.id, since: visibleSince(writer), limit: BACKFILL_ROWS };
  for (let after: string | undefined = ''; after !== undefined; ) {
    const rows: StoredRow[] = await writer.db.all(selectRowsAfter, { ...batch, after });
    yield* rows;
    after = rows.at(-1)?.key;
  }
}

/** A field is indexed from the first time it is read as a queue, so other stores' writes pay nothing for it. */
async function startIndexing(writer: StoreWriter, field: string): Promise<void> {
  const { db } = writer;
  const { id, workspaceId } = writer.store;
  // Another transaction may have indexed a field while this one waited for the lock.
  const current = await lockStore(db, { id, workspaceId }, 'exclusive');
  if (current) writer.store = toStore(current);
  if (writer.store.queueFields.includes(field)) return;

  const backfill = { ...writer, store: { ...writer.store, queueFields: [field] } };
  for await (const row of everyRow(writer)) await indexGaps(backfill, row.key, toEntry(writer, row).value);
  writer.store.queueFields.push(field);
  await db.run(updateQueueFields, { id, fields: JSON.stringify(writer.store.queueFields) });
}
