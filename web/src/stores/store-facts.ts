import type { StoreRecord } from '../../../src/api/stores.js';
import { formatCount, plural } from '../ui/format.js';

export function storePath({ slug }: StoreRecord): string {
  return `/stores/${slug}`;
}

/** In the query, because a key may be `..` or hold slashes, which a path would not keep. */
export function keyPath(store: StoreRecord, key: string): string {
  return `${storePath(store)}?${new URLSearchParams({ key })}`;
}

export function describeRetention({ maxEntriesPerKey, maxAgeDays }: StoreRecord['retention']): string {
  const limits = [
    maxEntriesPerKey && `${formatCount(maxEntriesPerKey)} per key`,
    maxAgeDays && plural(maxAgeDays, 'day'),
  ];
  return limits.filter(Boolean).join(', for ') || 'Everything';
}

export function countEntries(count: number): string {
  return plural(count, 'entry', 'entries');
}
