import { type JsonObject, ownValue, setOwn } from '../core/json.js';
import type { EntryRow } from '../db/tables/stores.js';
import type { StoreReader } from './store.js';

export interface Entry {
  key: string;
  entryId: string | null;
  value: JsonObject;
  writtenAt: number;
  runId: string | null;
}

/** Shown in place of a sensitive value. */
export const MASK = '********';

export const ENTRY_COLUMNS = ['seq', 'key', 'entry_id', 'written_at', 'run_id', 'value', 'sealed'] as const;

type Sealing = Pick<StoreReader, 'store' | 'codec'>;
type StoredValue = Pick<EntryRow, 'value' | 'sealed'>;

export function encodeValue({ store, codec }: Sealing, value: JsonObject): StoredValue {
  const secret = store.rules.sensitive.filter((field) => Object.hasOwn(value, field));
  if (secret.length === 0) return { value: JSON.stringify(value), sealed: null };
  // A null keeps each field's place, so the value reads back in the order it was written.
  const open = { ...value };
  for (const field of secret) setOwn(open, field, null);
  const hidden = Object.fromEntries(secret.map((field) => [field, value[field]]));
  return { value: JSON.stringify(open), sealed: codec.encode(hidden, true) };
}

export function decodeValue({ codec }: Sealing, row: StoredValue): JsonObject {
  const open: JsonObject = JSON.parse(row.value);
  return row.sealed === null ? open : { ...open, ...codec.decode<JsonObject>(row.sealed) };
}

export function toEntry(sealing: Sealing, row: EntryRow): Entry {
  const value = decodeValue(sealing, row);
  return { key: row.key, entryId: row.entry_id, value, writtenAt: row.written_at, runId: row.run_id };
}

/** The value as the Store node gives it. */
export function withIdentity({ key, entryId, value }: Entry): JsonObject {
  return entryId === null ? { ...value, key } : { ...value, key, entryId };
}

/** For people and exports. A field with no value stays so, as there is nothing to hide. */
export function masked({ store }: Pick<Sealing, 'store'>, entry: Entry): Entry {
  const value = { ...entry.value };
  for (const field of store.rules.sensitive) {
    if ((ownValue(value, field) ?? null) !== null) setOwn(value, field, MASK);
  }
  return { ...entry, value };
}

/** About what the entry takes as JSON, known without decoding it. */
export function storedSize({ value, sealed }: { value: string; sealed: string | null }): number {
  // Sealed text is in base 64.
  return value.length + 0.75 * (sealed?.length ?? 0);
}
