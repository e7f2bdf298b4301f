import { type Clock, DAY } from '../core/clock.js';
import type { JsonObject } from '../core/json.js';
import type { Codec } from '../crypto/codec.js';
import type { Reader, Transaction } from '../db/database.js';
import type { StoreRow } from '../db/tables/stores.js';
import type { Retention } from '../definition/store-declaration.js';
import { type ValueSchema, valueSchemaOf } from './value-schema.js';

export interface Store {
  id: string;
  workspaceId: string;
  slug: string;
  name: string;
  description: string | null;
  schema: JsonObject;
  rules: ValueSchema;
  retention: Retention;
  /** The fields that have been read as a work queue, and so are indexed. */
  queueFields: string[];
  createdAt: number;
  updatedAt: number;
}

/** A store, with what it takes to read it. */
export interface StoreReader {
  db: Reader;
  store: Store;
  codec: Codec;
  clock: Clock;
}

/** A store opened in a transaction. Its definition cannot change, nor can it be deleted, before the commit. */
export interface StoreWriter extends StoreReader {
  db: Transaction;
}

export function toStore(row: StoreRow): Store {
  const rules = valueSchemaOf(row.schema);
  const retention: Retention = {};
  if (row.max_entries_per_key !== null) retention.maxEntriesPerKey = row.max_entries_per_key;
  if (row.max_age_days !== null) retention.maxAgeDays = row.max_age_days;
  return {
    id: row.id,
    workspaceId: row.workspace_id,
    slug: row.slug,
    name: row.name,
    description: row.description,
    schema: rules.schema,
    rules,
    retention,
    queueFields: JSON.parse(row.queue_fields),
    createdAt: row.created_at,
    updatedAt: row.updated_at,
  };
}

export const EARLIEST = Number.MIN_SAFE_INTEGER;
export const LATEST = Number.MAX_SAFE_INTEGER;

/** Entries written before this are past retention. Every read leaves them out, so the sweep can come later. */
export function visibleSince({ store, clock }: Pick<StoreReader, 'store' | 'clock'>): number {
  const { maxAgeDays } = store.retention;
  return maxAgeDays === undefined ? EARLIEST : clock.now() - maxAgeDays * DAY;
}
