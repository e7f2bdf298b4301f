import { add, plainNumber } from '../core/decimal.js';
import { SheafError } from '../core/errors.js';
import { type Json, type JsonObject, kindOf, ownValue, setOwn } from '../core/json.js';
import type { Gap } from '../expressions/template.js';
import { checkedObject, checkedValue } from './checks.js';
import type { Entry } from './entry.js';
import { lockKey } from './heads.js';
import { latestEntry } from './series.js';
import type { StoreReader, StoreWriter } from './store.js';
import { append, replaceNewest } from './writes.js';

export const ROW_MODES = ['merge', 'replace', 'insert', 'increment'] as const;
export type RowMode = (typeof ROW_MODES)[number];

export interface RowWrite {
  key: string;
  data: Json;
  mode: RowMode;
  runId: string | null;
  gaps?: readonly Gap[];
}

export interface SavedRow {
  data: JsonObject;
  created: boolean;
}

/** Rewrites a key's newest entry, or creates it. The key stays locked from the read to the commit. */
export async function saveRow(writer: StoreWriter, write: RowWrite): Promise<SavedRow> {
  const { key, runId } = write;
  const head = await lockKey(writer, key);
  const current = head.count > 0 ? await latestEntry(writer, key) : undefined;
  const row = nextRow(writer, write, current);
  if (!current) await append(writer, head, { key, entryId: null, value: row.data, runId });
  else if (write.mode !== 'insert')
    await replaceNewest(writer, head, { key, entryId: current.entryId, value: row.data, runId });
  return row;
}

/** What `saveRow` would give, with nothing written. */
export async function previewRow(reader: StoreReader, write: RowWrite): Promise<SavedRow> {
  return nextRow(reader, write, await latestEntry(reader, write.key));
}

function nextRow(
  { store }: StoreReader,
  { data, mode, gaps = [] }: RowWrite,
  current: Entry | undefined,
): SavedRow {
  const created = current === undefined;
  if (mode === 'replace' || mode === 'insert') {
    const value = checkedValue(data, store, gaps);
    return { data: current && mode === 'insert' ? current.value : value, created };
  }
  const given = checkedObject(data, store);
  const changes = mode === 'increment' ? sums(current?.value ?? {}, given, gaps) : given;
  return { data: checkedValue({ ...current?.value, ...changes }, store, gaps), created };
}

function sums(row: JsonObject, amounts: JsonObject, gaps: readonly Gap[]): JsonObject {
  const result: JsonObject = {};
  for (const [field, given] of Object.entries(amounts)) {
    const amount = asNumber(given);
    if (amount === undefined) {
      const gap = gaps.find(({ path }) => path[0] === field);
      const reason = gap ? `${gap.token} did not resolve` : `the amount is ${kindOf(given)}, not a number`;
      throw new SheafError('not_a_number', `"${field}" cannot be incremented: ${reason}.`);
    }
    const stored = ownValue(row, field) ?? 0;
    const start = asNumber(stored);
    if (start === undefined) {
      throw new SheafError(
        'not_a_number',
        `"${field}" cannot be incremented: the row holds ${kindOf(stored)} there.`,
      );
    }
    setOwn(result, field, add(start, amount));
  }
  return result;
}

function asNumber(value: Json): number | undefined {
  if (typeof value === 'number') return value;
  return typeof value === 'string' ? plainNumber(value) : undefined;
}
