import type { Transaction } from '../db/database.js';
import { query } from '../db/query.js';
import type { StoreRow } from '../db/tables/stores.js';

type Address = { id: string; workspaceId: string };

const selectStore = query((db, store: Address) =>
  db
    .selectFrom('stores')
    .selectAll()
    .where('id', '=', store.id)
    .where('workspace_id', '=', store.workspaceId),
);

/** The rows read so far in each commit. Null once something in it may change a store, and might be undone. */
const rowsRead = new WeakMap<object, Map<string, StoreRow> | null>();

/**
 * Locks a store and reads its row. Whoever uses its entries shares the lock. Changing its definition, or all
 * its entries, takes it alone.
 */
export async function lockStore(
  tx: Transaction,
  address: Address,
  mode: 'shared' | 'exclusive',
): Promise<StoreRow | undefined> {
  if (mode === 'exclusive') rowsRead.set(tx.commit, null);
  else if (!rowsRead.has(tx.commit)) rowsRead.set(tx.commit, new Map());
  const rows = rowsRead.get(tx.commit);
  const known = rows?.get(address.id);
  if (known?.workspace_id === address.workspaceId) return known;
  await tx.lock(`store:${address.id}`, mode);
  const row = await tx.first(selectStore, address);
  if (row) rows?.set(address.id, row);
  return row;
}
