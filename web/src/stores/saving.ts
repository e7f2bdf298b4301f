import type { EntryRecord, StoreRecord } from '../../../src/api/stores.js';
import { type JsonObject, sameJson } from '../../../src/core/json.js';
import { api } from '../api/client.js';

export async function isNewest({ slug }: StoreRecord, entry: EntryRecord): Promise<boolean> {
  const [newest] = (await api.listRows({ params: { slug }, query: { key: entry.key } })).items;
  return newest?.writtenAt === entry.writtenAt && sameJson(newest.value, entry.value);
}

/** An entry with no ID can only be addressed as its key's newest, which a run may have changed meanwhile. */
export async function rewriteEntry(store: StoreRecord, entry: EntryRecord, value: JsonObject) {
  const { key, entryId } = entry;
  const params = { slug: store.slug };
  if (entryId !== null) return api.setEntry({ params, body: { key, entryId, value } });
  if (await isNewest(store, entry)) return api.saveRow({ params, body: { key, value } });
  throw new Error(`Nothing was saved: "${key}" has been written since you opened it. Open its newest entry.`);
}
