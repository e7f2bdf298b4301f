import { sql } from 'kysely';
import { raw, type TableShape, tablesOf } from '../../db/copy.js';
import type { Reader } from '../../db/database.js';

// A backup is one SQLite file: the tables as the migrations made them, whichever database they came from,
// and the stored files in one more table. Any later version opens it with its ordinary migrations.

export const FILES_TABLE = 'backup_files';

export const createFilesTable = raw(
  sql`create table ${sql.table(FILES_TABLE)} (sha256 text not null, part integer not null, bytes blob not null, primary key (sha256, part))`,
);

/** The ledger is made by migrating, and a lease means nothing elsewhere. */
const NOT_COPIED = new Set([FILES_TABLE, 'migrations', 'runners']);

export async function dataTables(backup: Reader): Promise<TableShape[]> {
  return (await tablesOf(backup)).filter(({ name }) => !NOT_COPIED.has(name));
}
