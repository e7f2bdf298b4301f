import type { Transaction } from '../db/database.js';
import { query } from '../db/query.js';

/** Whoever uses a store's entries shares this lock. Changing its definition, or all its entries, takes it alone. */
export function lockStore(tx: Transaction, id: string, mode: 'shared' | 'exclusive'): Promise<void> {
  return tx.lock(`store:${id}`, mode);
}

export const selectStore = query((db, store: { id: string; workspaceId: string }) =>
  db
    .selectFrom('stores')
    .selectAll()
    .where('id', '=', store.id)
    .where('workspace_id', '=', store.workspaceId),
);
