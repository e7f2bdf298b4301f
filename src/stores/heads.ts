import { query } from '../db/query.js';
import type { StoreWriter } from './store.js';

export interface KeyAddress {
  storeId: string;
  key: string;
}

export interface Head {
  count: number;
  /** The key's last write. A new entry's time is never before it. */
  writtenAt: number;
}

const selectHead = query((db, head: KeyAddress) =>
  db
    .selectFrom('store_keys')
    .select(['entry_count', 'written_at'])
    .where('store_id', '=', head.storeId)
    .where('key', '=', head.key),
);

/** Locks the head, making an empty one for a new key. No read shows a key that has no entries. */
const lockHead = query((db, head: KeyAddress) =>
  db
    .insertInto('store_keys')
    .values({ store_id: head.storeId, key: head.key, entry_count: 0, written_at: 0 })
    .onConflict((conflict) =>
      conflict
        .columns(['store_id', 'key'])
        .doUpdateSet((eb) => ({ entry_count: eb.ref('store_keys.entry_count') })),
    )
    .returning(['entry_count', 'written_at']),
);

const upsertHead = query((db, head: KeyAddress & Head) =>
  db
    .insertInto('store_keys')
    .values({ store_id: head.storeId, key: head.key, entry_count: head.count, written_at: head.writtenAt })
    .onConflict((conflict) =>
      conflict
        .columns(['store_id', 'key'])
        .doUpdateSet({ entry_count: head.count, written_at: head.writtenAt }),
    ),
);

const deleteHead = query((db, head: KeyAddress) =>
  db.deleteFrom('store_keys').where('store_id', '=', head.storeId).where('key', '=', head.key),
);

/**
 * Keeps every other writer off the key until the commit, and gives its head. SQLite has one writer at a time,
 * so there a read is enough. It also avoids RETURNING, whose cost there grows with the size of the transaction.
 */
export async function lockKey({ db, store }: StoreWriter, key: string): Promise<Head> {
  const row = await db.first(db.dialect.singleWriter ? selectHead : lockHead, { storeId: store.id, key });
  return { count: row?.entry_count ?? 0, writtenAt: row?.written_at ?? 0 };
}

/** The key must be locked. */
export async function saveHead(
  { db, store }: StoreWriter,
  key: string,
  { count, writtenAt }: Head,
): Promise<void> {
  if (count > 0) await db.run(upsertHead, { storeId: store.id, key, count, writtenAt });
  else await db.run(deleteHead, { storeId: store.id, key });
}
