import { setTimeout as pause } from 'node:timers/promises';
import { type Database, DatabaseError, type Reader } from './database.js';
import { SqliteConnection } from './sqlite-connection.js';
import { SqliteWriter } from './sqlite-writer.js';

const BUSY_TIMEOUT_MS = 10_000;

export async function openSqlite(file: string): Promise<Database> {
  const connection = new SqliteConnection(file, { timeout: BUSY_TIMEOUT_MS });
  await useWriteAheadLog(connection);
  connection.pragma('synchronous = FULL');
  connection.pragma('foreign_keys = ON');
  // Savepoints keep their undo pages here; on disk they would cost a file write per transaction.
  connection.pragma('temp_store = MEMORY');
  // Every commit writes the same few index pages, so a longer log means far fewer copies into the main file.
  connection.pragma('wal_autocheckpoint = 8000');
  connection.pragma('busy_timeout = 0');
  const writer = new SqliteWriter(connection);
  const read = new SqliteConnection(file, { readonly: true, timeout: BUSY_TIMEOUT_MS });

  return {
    read,
    transaction: (body) => writer.transaction(body),
    snapshot: (body) => readSqliteFile(file, body),
    scrub: () => writer.whenIdle(() => scrub(connection)),
    close: () =>
      writer.whenIdle(() => {
        read.handle.close();
        connection.handle.close();
      }),
  };
}

export async function readSqliteFile<T>(file: string, body: (reader: Reader) => Promise<T>): Promise<T> {
  const connection = new SqliteConnection(file, { readonly: true, timeout: BUSY_TIMEOUT_MS });
  try {
    connection.execute('begin');
    return await body(connection);
  } finally {
    connection.handle.close();
  }
}

/** Two processes that meet a new file at the same moment can be refused without the busy handler being asked. */
async function useWriteAheadLog(connection: SqliteConnection): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return connection.pragma('journal_mode = WAL');
    } catch (error) {
      const busy = error instanceof DatabaseError && error.code.startsWith('SQLITE_BUSY');
      if (!busy || attempt === 100) throw error;
      await pause(10);
    }
  }
}

function scrub(connection: SqliteConnection): void {
  connection.pragma(`busy_timeout = ${BUSY_TIMEOUT_MS}`);
  connection.pragma('temp_store = FILE');
  try {
    connection.execute('vacuum');
    connection.pragma('wal_checkpoint(TRUNCATE)');
  } finally {
    connection.pragma('temp_store = MEMORY');
    connection.pragma('busy_timeout = 0');
  }
}
