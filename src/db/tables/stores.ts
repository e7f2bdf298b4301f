import type { Generated } from 'kysely';

export interface StoreTables {
  stores: StoreRow;
  /** A key's head. Writers lock it, and `written_at` keeps the key's times from going backwards. */
  store_keys: { store_id: string; key: string; entry_count: number; written_at: number };
  store_entries: Omit<EntryRow, 'seq'> & { seq: Generated<number>; store_id: string };
  /** The keys whose row has no value for a field that is read as a work queue. */
  store_gaps: { store_id: string; field: string; key: string };
  /** The writes that a chain of retries has committed, so that a later run of it does not repeat them. */
  store_receipts: { chain_id: string; fingerprint: string };
}

export interface StoreRow {
  id: string;
  workspace_id: string;
  slug: string;
  name: string;
  description: string | null;
  schema: string;
  max_entries_per_key: number | null;
  max_age_days: number | null;
  /** The fields that `store_gaps` tracks, as a JSON list. */
  queue_fields: string;
  created_at: number;
  updated_at: number;
}

export interface EntryRow {
  /** Orders the writes of one millisecond. */
  seq: number;
  key: string;
  entry_id: string | null;
  written_at: number;
  run_id: string | null;
  /** The value, with null in place of each sensitive field. */
  value: string;
  /** Those fields, encrypted. */
  sealed: string | null;
}
