import type { KeyRole } from '../api/accounts.js';
import type { Author } from '../audit/audit.js';
import type { Clock } from '../core/clock.js';
import type { Database } from '../db/database.js';

/** Who is making a request: a person who signed in, or an API key. */
export interface Caller extends Author {
  role: KeyRole;
  /** Null for a key. */
  email: string | null;
  /** The hash of the session's token. Null for a key. */
  session: string | null;
}

/** What the functions of this folder work with. */
export interface Books {
  db: Database;
  clock: Clock;
}
