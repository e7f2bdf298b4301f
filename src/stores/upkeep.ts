import { query } from '../db/query.js';
import { decodeValue, encodeValue } from './entry.js';
import { EARLIEST, type StoreWriter, visibleSince } from './store.js';
import { dropBefore, dropOldest } from './writes.js';

const BATCH = 1_000;

const selectExpired = query((db, { storeId, before }: { storeId: string; before: number }) =>
  db
    .selectFrom('store_entries')
    .select(['key', 'written_at'])
    .where('store_id', '=', storeId)
    .where('written_at', '<', before)
    .orderBy('written_at')
    .limit(BATCH),
);

const selectOverfull = query((db, { storeId, max }: { storeId: string; max: number }) =>
  db
    .selectFrom('store_keys')
    .select(['key', 'entry_count'])
    .where('store_id', '=', storeId)
    .where('entry_count', '>', max),
);

const selectAfter = query((db, { storeId, time, seq }: { storeId: string; time: number; seq: number }) =>
  db
    .selectFrom('store_entries')
    .select(['seq', 'written_at', 'value', 'sealed'])
    .where('store_id', '=', storeId)
    .where('written_at', '>=', time)
    .where((eb) => eb.or([eb('written_at', '>', time), eb('seq', '>', seq)]))
    .orderBy('written_at')
    .orderBy('seq')
    .limit(BATCH),
);

const updateValue = query((db, entry: { seq: number; value: string; sealed: string | null }) =>
  db
    .updateTable('store_entries')
    .set({ value: entry.value, sealed: entry.sealed })
    .where('seq', '=', entry.seq),
);

/** Removes one batch of entries that are past their age, and tells whether there may be more. */
export async function sweepExpired(writer: StoreWriter): Promise<boolean> {
  const expired = await writer.db.all(selectExpired, {
    storeId: writer.store.id,
    before: visibleSince(writer),
  });
  const last = expired.at(-1);
  if (!last) return false;
  for (const key of new Set(expired.map((entry) => entry.key).sort())) {
    await dropBefore(writer, key, last.written_at + 1);
  }
  return expired.length === BATCH;
}

/** Writes keep each key within the count. This is for when the count itself is lowered. */
export async function trimKeys(writer: StoreWriter): Promise<void> {
  const max = writer.store.retention.maxEntriesPerKey;
  if (max === undefined) return;
  for (const head of await writer.db.all(selectOverfull, { storeId: writer.store.id, max })) {
    await dropOldest(writer, head.key, head.entry_count - max);
  }
}

/** Encrypts exactly the fields that are sensitive now. Values, order and times stay as they are. */
export async function resealEntries(writer: StoreWriter): Promise<void> {
  const place = { storeId: writer.store.id, time: EARLIEST, seq: 0 };
  for (let more = true; more; ) {
    const rows = await writer.db.all(selectAfter, place);
    for (const row of rows) {
      await writer.db.run(updateValue, { seq: row.seq, ...encodeValue(writer, decodeValue(writer, row)) });
      Object.assign(place, { time: row.written_at, seq: row.seq });
    }
    more = rows.length === BATCH;
  }
}

export async function removeAllEntries({ db, store }: StoreWriter): Promise<void> {
  for (const table of ['store_entries', 'store_keys', 'store_gaps'] as const) {
    await db.run(query((sql) => sql.deleteFrom(table).where('store_id', '=', store.id)));
  }
}
