import { isoTime } from '../../core/clock.js';
import { SheafError } from '../../core/errors.js';
import type { JsonObject } from '../../core/json.js';
import { LIMITS } from '../../core/limits.js';
import { candidatesFor } from '../../definition/resources.js';
import { checkedEntryId, checkedKey, checkedValue } from '../../stores/checks.js';
import type { Entry } from '../../stores/entry.js';
import { ROW_MODES, saveRow } from '../../stores/rows.js';
import { entryById, lastEntries, latestEntry } from '../../stores/series.js';
import { deleteEntries, setEntry } from '../../stores/writes.js';
import type { App } from '../app.js';
import type { StoreEntry, StoreHandle } from './types.js';

const present = (entry: Entry): StoreEntry => ({ ...entry, writtenAt: isoTime(entry.writtenAt) });
const idOf = (entryId: string | undefined) =>
  entryId === undefined ? null : checkedEntryId(String(entryId));
const keyOf = (key: string) => checkedKey(typeof key === 'number' ? String(key) : (key ?? ''));

/** A caller's object may hold dates or undefined. What is checked has to be what will be stored. */
const asJson = (value: unknown) => JSON.parse(JSON.stringify(value ?? null));

export async function openStore(
  { db, stores }: App,
  workspaceId: string,
  name: string,
  schema: JsonObject | undefined,
): Promise<StoreHandle> {
  if (schema) {
    await db.transaction(async (tx) => {
      await tx.lock(`stores:${workspaceId}`, 'exclusive');
      if (candidatesFor(name, await stores.list(workspaceId, tx)).length === 0)
        await stores.create(tx, workspaceId, { name, schema });
    });
  }
  const store = await stores.get(workspaceId, name);
  return {
    get: (key, { entryId } = {}) =>
      stores.write(store, async (reader) => {
        const id = idOf(entryId);
        const entry = await (id === null
          ? latestEntry(reader, keyOf(key))
          : entryById(reader, keyOf(key), id));
        return entry ? present(entry) : null;
      }),
    last: (key, n) =>
      stores.write(store, async (reader) => {
        if (!Number.isInteger(n) || n < 1 || n > LIMITS.lastN)
          throw new SheafError('invalid_request', `n must be from 1 to ${LIMITS.lastN}.`);
        return (await lastEntries(reader, keyOf(key), n)).entries.map(present);
      }),
    set: (key, value, { entryId, ifExists } = {}) =>
      stores.write(store, (writer) =>
        setEntry(
          writer,
          {
            key: keyOf(key),
            entryId: idOf(entryId),
            value: checkedValue(asJson(value), writer.store),
            runId: null,
          },
          ifExists,
        ),
      ),
    save: (key, data, { mode = 'merge' } = {}) =>
      stores.write(store, (writer) => {
        if (!ROW_MODES.includes(mode))
          throw new SheafError('invalid_request', `mode must be one of: ${ROW_MODES.join(', ')}.`);
        return saveRow(writer, { key: keyOf(key), data: asJson(data), mode, runId: null });
      }),
    delete: (key, { entryId } = {}) =>
      stores.write(store, (writer) => deleteEntries(writer, keyOf(key), idOf(entryId))),
  };
}
