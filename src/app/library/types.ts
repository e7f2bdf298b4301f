import type { RunRecord } from '../../api/runs.js';
import type { Json, JsonObject } from '../../core/json.js';

export interface SheafOptions {
  /** The data folder. The default is `.sheaf`. */
  data?: string;
  /** A workspace's slug. The default is `default`. */
  workspace?: string;
  /** The SHEAF_ settings, in place of `process.env`. */
  env?: Record<string, string | undefined>;
}

/** A path, or bytes with a name. */
export type FileInput = string | { name: string; bytes: Uint8Array };

export interface RunOptions {
  input?: Json;
  file?: FileInput;
  trigger?: string;
  dryRun?: boolean;
  mocks?: boolean;
  /** How long to stay with a run that is waiting, before giving its record as it stands. The default is 60. */
  waitSeconds?: number;
}

export interface ExtractOptions {
  /** `invoice` (the default), `receipt`, `purchaseOrder`, `packingSlip` or a JSON Schema. */
  schema?: string | JsonObject;
  locale?: string;
  password?: string;
}

export interface Extracted {
  data: JsonObject;
  /** By path: `total`, `lines[0].amount`. */
  fields: Record<
    string,
    { confidence: number; verified: boolean; page: number | null; box: number[] | null; reason?: string }
  >;
}

export interface StoreEntry {
  key: string;
  entryId: string | null;
  value: JsonObject;
  writtenAt: string;
  runId: string | null;
}

/** Sensitive fields come back in clear, as they do for a workflow. */
export interface StoreHandle {
  /** The key's newest entry, or the one with that entry ID. */
  get(key: string, options?: { entryId?: string }): Promise<StoreEntry | null>;
  /** Up to 1,000 entries, newest first. */
  last(key: string, n: number): Promise<StoreEntry[]>;
  /** Appends an entry, or replaces the one with that entry ID. */
  set(
    key: string,
    value: JsonObject,
    options?: { entryId?: string; ifExists?: 'replace' | 'fail' },
  ): Promise<void>;
  /** Writes the key's row, as the Save to store node does. */
  save(
    key: string,
    data: JsonObject,
    options?: { mode?: 'merge' | 'replace' | 'insert' | 'increment' },
  ): Promise<{ data: JsonObject; created: boolean }>;
  /** Deletes one entry, or all of the key's. Gives how many went. */
  delete(key: string, options?: { entryId?: string }): Promise<number>;
}

export interface Sheaf {
  /**
   * Saves a workflow, from the path of its file or as an object, and runs that version. A run that fails is
   * a record with that status, not an exception.
   */
  run(workflow: string | object, options?: RunOptions): Promise<RunRecord>;
  /** Reads a document's fields with the built-in reader. Nothing is kept. */
  extract(file: FileInput, options?: ExtractOptions): Promise<Extracted>;
  /** By name, slug or id. With a schema, a store that does not exist is created. */
  store(name: string, options?: { schema?: JsonObject }): Promise<StoreHandle>;
  /** Call it when done, or the process stays alive. Runs that are waiting stay in the data. */
  close(): Promise<void>;
}
