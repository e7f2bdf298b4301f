import fs from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';

export interface ProcessLock {
  release(): void;
}

/**
 * Takes a lock that the operating system gives up when this process ends, however it ends. Node has no
 * file locks of its own, so an empty SQLite file lends its. Unlike a check on a process id, this holds
 * between containers that share a folder, and is not fooled when an id is used again.
 */
export function tryProcessLock(file: string): ProcessLock | undefined {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const handle = new Sqlite(file, { timeout: 0 });
  try {
    handle.pragma('journal_mode = MEMORY');
    handle.exec('begin exclusive');
    return { release: () => handle.close() };
  } catch (error) {
    handle.close();
    if (error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY')) return undefined;
    throw error;
  }
}
