import type { Sql } from '../db/dialect.js';
import { query } from '../db/query.js';
import type { StoreWriter } from './store.js';

export interface KeyAddress {
  storeId: string;
  key: string;
}

const upsertHead = query((db, head: KeyAddress & { added: number; at: number }, dialect) =>
  db
    .insertInto('store_keys')
    .values({ store_id: head.storeId, key: head.key, entry_count: head.added, written_at: head.at })
    .onConflict((conflict) =>
      conflict.columns(['store_id', 'key']).doUpdateSet((eb) => ({
        entry_count: eb('store_keys.entry_count', '+', eb.ref('excluded.entry_count')),
        written_at: dialect.greatest(eb.ref('store_keys.written_at'), eb.ref('excluded.written_at')),
      })),
    )
    .returning(['entry_count', 'written_at']),
);

const lowerCount = query((db, head: KeyAddress & { removed: number }) =>
  db
    .updateTable('store_keys')
    .set((eb) => ({ entry_count: eb('entry_count', '-', head.removed) }))
    .where('store_id', '=', head.storeId)
    .where('key', '=', head.key)
    .returning('entry_count'),
);

const deleteHead = query((db: Sql, head: KeyAddress) =>
  db.deleteFrom('store_keys').where('store_id', '=', head.storeId).where('key', '=', head.key),
);

/**
 * Keeps every other writer off the key until the commit. A new key gets an empty head to lock, which no
 * read shows. SQLite has one writer at a time, so there it costs nothing.
 */
export async function lockKey({ db, store }: StoreWriter, key: string): Promise<void> {
  if (db.dialect.name === 'sqlite') return;
  await db.run(upsertHead, { storeId: store.id, key, added: 0, at: 0 });
}

/** Locks the key and counts one more entry. The time that comes back is never before the key's last write. */
export async function countIn({ db, store }: StoreWriter, key: string, at: number) {
  const head = await db.first(upsertHead, { storeId: store.id, key, added: 1, at });
  return { count: head?.entry_count ?? 1, writtenAt: head?.written_at ?? at };
}

export async function countOut({ db, store }: StoreWriter, key: string, removed: number): Promise<void> {
  const head = await db.first(lowerCount, { storeId: store.id, key, removed });
  if (!head?.entry_count) await db.run(deleteHead, { storeId: store.id, key });
}
