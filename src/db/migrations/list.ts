import { workspaces } from './001-workspaces.js';
import { stores } from './002-stores.js';
import { runs } from './003-runs.js';
import type { Migration } from './migration.js';

/** Applied in this order. One that has been released is never edited or renamed: add another. */
export const MIGRATIONS: Record<string, Migration> = {
  '001-workspaces': workspaces,
  '002-stores': stores,
  '003-runs': runs,
};
