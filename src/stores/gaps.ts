import { type JsonObject, ownValue } from '../core/json.js';
import { query } from '../db/query.js';
import type { KeyAddress } from './heads.js';
import type { StoreWriter } from './store.js';

type GapAddress = KeyAddress & { field: string };

const insertGap = query((db, gap: GapAddress) =>
  db
    .insertInto('store_gaps')
    .values({ store_id: gap.storeId, field: gap.field, key: gap.key })
    .onConflict((conflict) => conflict.doNothing()),
);

const deleteGap = query((db, gap: GapAddress) =>
  db
    .deleteFrom('store_gaps')
    .where('store_id', '=', gap.storeId)
    .where('field', '=', gap.field)
    .where('key', '=', gap.key),
);

export function lacks(row: JsonObject, field: string): boolean {
  return (ownValue(row, field) ?? null) === null;
}

/** Brings the missing-field index in line with a key's row, which is undefined once the key is gone. */
export async function indexGaps({ db, store }: StoreWriter, key: string, row: JsonObject | undefined) {
  for (const field of store.queueFields) {
    await db.run(row && lacks(row, field) ? insertGap : deleteGap, { storeId: store.id, field, key });
  }
}
