import type { StoreInput, StoreRecord } from '../../../src/api/stores.js';
import { sensitiveFields } from '../../../src/definition/store-declaration.js';
import { plural } from '../ui/format.js';
import { countEntries } from './store-facts.js';

/** What saving would delete or expose. Renaming or removing a sensitive field exposes its old values too. */
export function lossesOf(store: StoreRecord, { schema, retention = {} }: StoreInput): string[] {
  const { maxEntriesPerKey: most = Infinity, maxAgeDays: days = Infinity } = retention;
  const losses = sensitiveFields(store.schema)
    .filter((field) => !sensitiveFields(schema).includes(field))
    .map((field) => `The stored values of "${field}" will be decrypted, and every member will see them.`);
  if (most < (store.retention.maxEntriesPerKey ?? Infinity))
    losses.push(`Each key keeps its newest ${countEntries(most)}. The rest will be deleted for good.`);
  if (days < (store.retention.maxAgeDays ?? Infinity))
    losses.push(`Entries older than ${plural(days, 'day')} will be deleted for good.`);
  return losses;
}
