import type { EntryRecord, StoreRecord } from '../../../src/api/stores.js';
import { type JsonObject, sameJson } from '../../../src/core/json.js';
import { api } from '../api/client.js';

export async function isNewest({ slug }: StoreRecord, entry: EntryRecord): Promise<boolean> {
  const [newest] = (await api.listRows({ params: { slug }, query: { key: entry.key } })).items;
  return newest?.writtenAt === entry.writtenAt && sameJson(newest.value, entry.value);
}

/** What `rewriteEntry` would replace by now, or null if that is gone. A rewritten entry is among its key's newest. */
export async function storedInPlaceOf({ slug }: StoreRecord, { key, entryId }: EntryRecord) {
  const { items } = await api.listEntries({
    params: { slug },
    query: { key, limit: entryId === null ? 1 : 1000 },
  });
  return items.find((entry) => entryId === null || entry.entryId === entryId) ?? null;
}

/** It is refused unless `base` is still what is stored. An entry with no ID can only be addressed as its key's newest. */
export function rewriteEntry(
  store: StoreRecord,
  { key, entryId }: EntryRecord,
  value: JsonObject,
  base: EntryRecord | null,
) {
  const params = { slug: store.slug };
  if (!base) return api.setEntry({ params, body: { key, entryId, value, ifExists: 'fail' } });
  const body = { key, value, baseWrittenAt: base.writtenAt };
  return entryId === null
    ? api.saveRow({ params, body })
    : api.setEntry({ params, body: { ...body, entryId } });
}
