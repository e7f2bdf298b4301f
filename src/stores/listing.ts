import { type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';
import { LIMITS } from '../core/limits.js';
import { numberPair, type Paged, type PageRequest, toPage } from '../core/page.js';
import { payloadTooLarge } from '../core/payload.js';
import type { Sql } from '../db/dialect.js';
import { query } from '../db/query.js';
import { containsText } from '../db/search.js';
import { ENTRY_COLUMNS, type Entry, masked, storedSize, toEntry } from './entry.js';
import { allRows, rowContains } from './row-lists.js';
import { type StoreReader, visibleSince } from './store.js';
import { ALL_TIME, type TimeRange, visiblePart } from './window.js';

export interface EntryFilter {
  key?: string | undefined;
  keyPrefix?: string | undefined;
  /** Text to find in a key or a value, in any letter case. Sensitive fields are not searched. */
  search?: string | undefined;
  window?: TimeRange | undefined;
}

/** Sorts after every key that starts with the prefix it is added to. */
const PAST_PREFIX = '\u{10FFFF}'.repeat(LIMITS.keyLength);

function narrowed<Builder extends SelectQueryBuilder<never, never, unknown>>(
  rows: Builder,
  source: { key: string; contains: (text: string) => RawBuilder<boolean> },
  { key, keyPrefix, search }: EntryFilter,
): Builder {
  const keyColumn = sql.ref(source.key);
  const conditions = [
    key !== undefined && sql`${keyColumn} = ${key}`,
    keyPrefix && sql`${keyColumn} between ${keyPrefix} and ${keyPrefix + PAST_PREFIX}`,
    search && source.contains(search),
  ].filter((condition) => typeof condition === 'object');
  return conditions.length === 0
    ? rows
    : (rows.where(sql<boolean>`${sql.join(conditions, sql` and `)}`) as Builder);
}

const entryContains = (text: string) =>
  sql<boolean>`(${containsText('key', text)} or ${containsText('value', text)})`;

function entriesMatching(db: Sql, reader: StoreReader, filter: EntryFilter, direction: 'asc' | 'desc') {
  const { from, to } = visiblePart(reader, filter.window ?? ALL_TIME);
  const entries = db
    .selectFrom('store_entries')
    .select(ENTRY_COLUMNS)
    .where('store_id', '=', reader.store.id)
    .where('written_at', '>=', from)
    .where('written_at', '<=', to)
    .orderBy('written_at', direction)
    .orderBy('seq', direction);
  return narrowed(entries as never, { key: 'key', contains: entryContains }, filter) as typeof entries;
}

/** Entries across keys, oldest first and in clear, for a workflow. It fails rather than cut the list short. */
export async function listEntries(reader: StoreReader, filter: EntryFilter, keep: (entry: Entry) => boolean) {
  const entries: Entry[] = [];
  let size = 0;
  await reader.db.each(
    query((db) => entriesMatching(db, reader, filter, 'asc')),
    undefined,
    (row) => {
      const entry = toEntry(reader, row);
      if (!keep(entry)) return;
      size += storedSize(row) + row.key.length;
      if (size > LIMITS.payloadBytes) {
        throw payloadTooLarge('The list of entries', 'Narrow it with keyPrefix, where or window.');
      }
      entries.push(entry);
    },
  );
  return entries;
}

/** Entries for people, with sensitive fields masked. */
export async function browseEntries(
  reader: StoreReader,
  filter: EntryFilter & PageRequest & { order?: 'asc' | 'desc' },
): Promise<Paged<Entry>> {
  const { cursor, limit, order = 'desc' } = filter;
  const select = query((db) => {
    if (cursor === undefined) return entriesMatching(db, reader, filter, order).limit(limit + 1);
    const [time, seq] = numberPair(cursor);
    const { from, to } = filter.window ?? ALL_TIME;
    const window = order === 'asc' ? { from: Math.max(from, time), to } : { from, to: Math.min(to, time) };
    return entriesMatching(db, reader, { ...filter, window }, order)
      .where((eb) => eb.or([eb('written_at', '!=', time), eb('seq', order === 'asc' ? '>' : '<', seq)]))
      .limit(limit + 1);
  });
  const present = (row: Parameters<typeof toEntry>[1]) => masked(reader, toEntry(reader, row));
  return toPage(await reader.db.all(select), limit, (row) => `${row.written_at}.${row.seq}`, present);
}

/** Each key's row, by key, with sensitive fields masked. */
export async function browseRows(
  reader: StoreReader,
  filter: EntryFilter & PageRequest,
): Promise<Paged<Entry>> {
  const after = Buffer.from(filter.cursor ?? '', 'base64url')
    .toString()
    .replaceAll('\0', '');
  const select = query((db) => {
    const rows = allRows(db, reader.store.id, visibleSince(reader))
      .where('head.key', '>', after)
      .limit(filter.limit + 1);
    return narrowed(rows as never, { key: 'head.key', contains: rowContains }, filter) as typeof rows;
  });
  return toPage(
    await reader.db.all(select),
    filter.limit,
    (row) => Buffer.from(row.key).toString('base64url'),
    (row) => masked(reader, toEntry(reader, row)),
  );
}

const countByHeads = query((db, { storeId }: { storeId: string }) =>
  db
    .selectFrom('store_keys')
    .select((eb) => [
      eb.fn.countAll<number>().as('keys'),
      eb.fn.sum<number | null>('entry_count').as('entries'),
    ])
    .where('store_id', '=', storeId)
    .where('entry_count', '>', 0),
);

const countByEntries = query((db, { storeId, since }: { storeId: string; since: number }) =>
  db
    .selectFrom('store_entries')
    .select((eb) => [
      eb.fn.count<number>('key').distinct().as('keys'),
      eb.fn.countAll<number>().as('entries'),
    ])
    .where('store_id', '=', storeId)
    .where('written_at', '>=', since),
);

const selectExpired = query((db, { storeId, since }: { storeId: string; since: number }) =>
  db
    .selectFrom('store_entries')
    .select('seq')
    .where('store_id', '=', storeId)
    .where('written_at', '<', since)
    .orderBy('written_at')
    .limit(1),
);

export async function storeSize(reader: StoreReader): Promise<{ keys: number; entries: number }> {
  const params = { storeId: reader.store.id, since: visibleSince(reader) };
  // The heads are quicker, but they also count entries that have expired and are not yet swept.
  const size = (await reader.db.first(selectExpired, params))
    ? await reader.db.first(countByEntries, params)
    : await reader.db.first(countByHeads, params);
  return { keys: size?.keys ?? 0, entries: size?.entries ?? 0 };
}
