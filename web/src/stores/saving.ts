import type { EntryRecord, StoreRecord } from '../../../src/api/stores.js';
import { type JsonObject, sameJson } from '../../../src/core/json.js';
import { api } from '../api/client.js';
import { refresh } from '../api/queries.js';

function isSameWrite(current: EntryRecord | undefined, entry: EntryRecord): boolean {
  return current?.writtenAt === entry.writtenAt && sameJson(current.value, entry.value);
}

export async function isNewest({ slug }: StoreRecord, entry: EntryRecord): Promise<boolean> {
  const [newest] = (await api.listRows({ params: { slug }, query: { key: entry.key } })).items;
  return isSameWrite(newest, entry);
}

/** An entry that was replaced has moved on to a later time. */
async function isUnchanged({ slug }: StoreRecord, entry: EntryRecord): Promise<boolean> {
  const query = { key: entry.key, from: entry.writtenAt, order: 'asc', limit: 1000 } as const;
  const { items } = await api.listEntries({ params: { slug }, query });
  return items.some((current) => current.entryId === entry.entryId && isSameWrite(current, entry));
}

/** A run may have written meanwhile. An entry with no ID can only be addressed as its key's newest. */
export async function rewriteEntry(store: StoreRecord, entry: EntryRecord, value: JsonObject) {
  const { key, entryId } = entry;
  const params = { slug: store.slug };
  if (!(await (entryId === null ? isNewest : isUnchanged)(store, entry))) {
    void refresh('listRows', 'listEntries');
    throw new Error(
      `Nothing was saved: "${key}" has been written since you opened it. Open its newest entry.`,
    );
  }
  if (entryId === null) return api.saveRow({ params, body: { key, value } });
  return api.setEntry({ params, body: { key, entryId, value } });
}
