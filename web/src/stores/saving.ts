import type { EntryRecord, StoreRecord } from '../../../src/api/stores.js';
import { type JsonObject, sameJson } from '../../../src/core/json.js';
import { api } from '../api/client.js';
import { refresh } from '../api/queries.js';

export async function isNewest({ slug }: StoreRecord, entry: EntryRecord): Promise<boolean> {
  const [newest] = (await api.listRows({ params: { slug }, query: { key: entry.key } })).items;
  return newest?.writtenAt === entry.writtenAt && sameJson(newest.value, entry.value);
}

/** An entry with no ID can only be addressed as its key's newest. */
export async function rewriteEntry(store: StoreRecord, entry: EntryRecord, value: JsonObject) {
  const { key, entryId } = entry;
  const params = { slug: store.slug };
  const body = { key, value, baseWrittenAt: entry.writtenAt };
  try {
    return await (entryId === null
      ? api.saveRow({ params, body })
      : api.setEntry({ params, body: { ...body, entryId } }));
  } catch (error) {
    // A run may have written meanwhile, and the list behind the form should show that.
    void refresh('listRows', 'listEntries');
    throw error;
  }
}
