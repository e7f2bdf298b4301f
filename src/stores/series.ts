import { ExactSum } from '../core/decimal.js';
import type { Path } from '../core/json.js';
import { LIMITS } from '../core/limits.js';
import { valueAt } from '../core/path.js';
import { payloadTooLarge } from '../core/payload.js';
import type { Sql } from '../db/dialect.js';
import { query } from '../db/query.js';
import { refuseSensitive } from './checks.js';
import { ENTRY_COLUMNS, type Entry, storedSize, toEntry } from './entry.js';
import type { StoreReader } from './store.js';
import { ALL_TIME, type TimeRange, visiblePart } from './window.js';

export const AGGREGATES = ['average', 'total', 'lowest', 'highest', 'count'] as const;
export type Aggregate = (typeof AGGREGATES)[number];

export interface AggregateResult {
  value: number | null;
  /** How many values went into it. */
  count: number;
  /** Whether any entry matched, with a number at the path or not. */
  found: boolean;
}

interface Series extends TimeRange {
  storeId: string;
  key: string;
}

function seriesOf(reader: StoreReader, key: string, window: TimeRange): Series {
  const { from, to } = visiblePart(reader, window);
  return { storeId: reader.store.id, key, from, to };
}

function entriesIn(db: Sql, series: Series) {
  return db
    .selectFrom('store_entries')
    .where('store_id', '=', series.storeId)
    .where('key', '=', series.key)
    .where('written_at', '>=', series.from)
    .where('written_at', '<=', series.to);
}

function newestFirst(db: Sql, series: Series) {
  return entriesIn(db, series).select(ENTRY_COLUMNS).orderBy('written_at', 'desc').orderBy('seq', 'desc');
}

// A literal limit, because SQLite prepares a statement again each time a bound one is given.
const selectLatest = query((db, series: Series) => newestFirst(db, series).limit((eb) => eb.lit(1)));
const selectLast = query((db, series: Series & { limit: number }) =>
  newestFirst(db, series).limit(series.limit),
);
const selectValues = query((db, series: Series) => entriesIn(db, series).select('value'));
const selectCount = query((db, series: Series) =>
  entriesIn(db, series).select((eb) => eb.fn.countAll<number>().as('count')),
);
const selectById = query((db, entry: { storeId: string; key: string; entryId: string }) =>
  db
    .selectFrom('store_entries')
    .select(ENTRY_COLUMNS)
    .where('store_id', '=', entry.storeId)
    .where('key', '=', entry.key)
    .where('entry_id', '=', entry.entryId),
);

export async function latestEntry(
  reader: StoreReader,
  key: string,
  window = ALL_TIME,
): Promise<Entry | undefined> {
  const row = await reader.db.first(selectLatest, seriesOf(reader, key, window));
  return row && toEntry(reader, row);
}

export async function entryById(reader: StoreReader, key: string, entryId: string, window = ALL_TIME) {
  const row = await reader.db.first(selectById, { storeId: reader.store.id, key, entryId });
  const { from, to } = visiblePart(reader, window);
  return row && row.written_at >= from && row.written_at <= to ? toEntry(reader, row) : undefined;
}

export async function lastEntries(reader: StoreReader, key: string, n: number, window = ALL_TIME) {
  const entries: Entry[] = [];
  let truncated = false;
  let size = 0;
  await reader.db.each(selectLast, { ...seriesOf(reader, key, window), limit: n + 1 }, (row) => {
    truncated = entries.length === n;
    if (truncated) return;
    size += storedSize(row);
    if (size > LIMITS.payloadBytes) throw payloadTooLarge('The list of entries', 'Ask for fewer.');
    entries.push(toEntry(reader, row));
  });
  return { entries, truncated };
}

export async function countEntries(reader: StoreReader, key: string, window = ALL_TIME): Promise<number> {
  return (await reader.db.first(selectCount, seriesOf(reader, key, window)))?.count ?? 0;
}

/** Adds in decimal here rather than in SQL, where SQLite would add doubles and PostgreSQL would need `jsonb`. */
export async function aggregate(
  reader: StoreReader,
  key: string,
  { kind, path, window = ALL_TIME }: { kind: Aggregate; path: Path; window?: TimeRange },
): Promise<AggregateResult> {
  if (kind === 'count') {
    const count = await countEntries(reader, key, window);
    return { value: count, count, found: count > 0 };
  }
  refuseSensitive(reader.store, String(path[0]), 'aggregated');
  const sum = new ExactSum();
  let [lowest, highest, found] = [Infinity, -Infinity, false];
  await reader.db.each(selectValues, seriesOf(reader, key, window), (row) => {
    found = true;
    const value = valueAt(JSON.parse(row.value), path);
    if (typeof value !== 'number') return;
    sum.add(value);
    lowest = Math.min(lowest, value);
    highest = Math.max(highest, value);
  });
  if (sum.count === 0) return { value: kind === 'total' ? 0 : null, count: 0, found };
  const results = {
    total: () => sum.total(),
    average: () => sum.average(),
    lowest: () => lowest,
    highest: () => highest,
  };
  return { value: results[kind](), count: sum.count, found };
}
