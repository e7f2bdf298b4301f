import { workspaces } from './001-workspaces.js';
import { stores } from './002-stores.js';
import { runs } from './003-runs.js';
import { connections } from './004-connections.js';
import { accounts } from './005-accounts.js';
import { intake } from './006-intake.js';
import { reviews } from './007-reviews.js';
import { extraction } from './008-extraction.js';
import { connectors } from './009-connectors.js';
import type { Migration } from './migration.js';

/** Applied in this order. One that has been released is never edited or renamed: add another. */
export const MIGRATIONS: Record<string, Migration> = {
  '001-workspaces': workspaces,
  '002-stores': stores,
  '003-runs': runs,
  '004-connections': connections,
  '005-accounts': accounts,
  '006-intake': intake,
  '007-reviews': reviews,
  '008-extraction': extraction,
  '009-connectors': connectors,
};
