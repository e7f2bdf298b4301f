// The library API. Every export here is a promise to programs that use it, so add with care.
export type { RunRecord } from './api/runs.js';
export { openSheaf } from './app/library/open.js';
export type {
  Extracted,
  ExtractOptions,
  FileInput,
  RunOptions,
  Sheaf,
  SheafOptions,
  StoreEntry,
  StoreHandle,
} from './app/library/types.js';
export { SheafError } from './core/errors.js';
