import type { JsonObject } from '../core/json.js';
import { writeOnce } from './receipts.js';
import type { StoreWriter } from './store.js';
import { deleteEntries, type IfExists, setEntry } from './writes.js';

/** A Set or a Delete by a workflow, checked and ready. It is plain data, so that a loop can hold it. */
export interface SeriesWrite {
  storeId: string;
  key: string;
  entryId: string | null;
  /** Null for a Delete. */
  value: JsonObject | null;
  ifExists: IfExists;
  fingerprint: string;
}

export interface Author {
  runId: string;
  chainId: string;
}

/** Gives the number of entries written or deleted, or undefined if the retry chain had already made this write. */
export async function applyWrite(writer: StoreWriter, write: SeriesWrite, author: Author) {
  const { key, entryId, value, fingerprint } = write;
  const made = await writeOnce(writer.db, { chainId: author.chainId, fingerprint }, async () => {
    if (value === null) return deleteEntries(writer, key, entryId);
    await setEntry(writer, { key, entryId, value, runId: author.runId }, write.ifExists);
    return 1;
  });
  return made?.result;
}
