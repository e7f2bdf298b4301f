import type { Database } from './database.js';
import { migrate } from './migrate.js';

export type DatabaseLocation = { file: string } | { url: string };

/** Connects, and brings the schema up to date. */
export async function openDatabase(location: DatabaseLocation): Promise<Database> {
  const db =
    'url' in location
      ? await (await import('./postgres.js')).openPostgres(location.url)
      : await (await import('./sqlite.js')).openSqlite(location.file);
  try {
    await migrate(db);
    return db;
  } catch (error) {
    await db.close();
    throw error;
  }
}
