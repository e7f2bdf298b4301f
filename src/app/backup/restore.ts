import fs from 'node:fs';
import path from 'node:path';
import { sql } from 'kysely';
import type { Blobs } from '../../blobs/blobs.js';
import { SheafError } from '../../core/errors.js';
import { copyTable, raw, tablesOf } from '../../db/copy.js';
import { type Database, DatabaseError, type Reader } from '../../db/database.js';
import { openDatabase } from '../../db/open.js';
import { query } from '../../db/query.js';
import { openVault } from '../secret.js';
import { openBlobs } from '../services.js';
import { databaseLocation, type Settings } from '../settings.js';
import { dataTables, FILES_TABLE } from './format.js';

/** Loads a backup into empty data of either kind. The rows go in as one commit, after the files. */
export async function restore(settings: Settings, file: string): Promise<{ files: number }> {
  if (!fs.existsSync(file)) throw new SheafError('file_not_found', `There is no file ${file}.`);
  fs.mkdirSync(settings.dataDir, { recursive: true, mode: 0o700 });
  const workshop = fs.mkdtempSync(path.join(settings.dataDir, 'restore-'));
  const opened: Database[] = [];
  try {
    const source = await openBackup(file, path.join(workshop, 'backup'));
    opened.push(source);
    await openVault(source, settings);
    const target = await openDatabase(databaseLocation(settings));
    opened.push(target);
    await requireEmpty(target.read);
    const files = await copyFiles(source.read, openBlobs(settings));
    const tables = await dataTables(source.read);
    await target.transaction(async (tx) => {
      for (const table of tables) await copyTable(source.read, tx, table);
    });
    return { files };
  } finally {
    for (const db of opened) await db.close();
    fs.rmSync(workshop, { recursive: true, force: true });
  }
}

/** Works on a copy, since a backup from an older version has to be migrated. */
async function openBackup(file: string, copy: string): Promise<Database> {
  fs.copyFileSync(file, copy, fs.constants.COPYFILE_FICLONE);
  fs.chmodSync(copy, 0o600);
  const refusal = new SheafError(
    'invalid_backup',
    `${file} is not a Sheaf backup, or it is cut off or damaged.`,
  );
  const db = await openDatabase({ file: copy }).catch((error) => {
    throw error instanceof DatabaseError ? refusal : error;
  });
  const verdict = await db.read
    .first(raw(sql<{ quick_check: string }>`pragma quick_check`))
    .catch(() => undefined);
  if (verdict?.quick_check === 'ok' && (await tablesOf(db.read)).some(({ name }) => name === FILES_TABLE))
    return db;
  await db.close();
  throw refusal;
}

async function requireEmpty(target: Reader): Promise<void> {
  if (!(await target.first(query((db) => db.selectFrom('settings').select('name'))))) return;
  throw new SheafError(
    'data_exists',
    'There is already data here, and a restore never overwrites. Restore into a new folder or an empty database.',
  );
}

async function copyFiles(source: Reader, blobs: Blobs): Promise<number> {
  const files = await source.all(
    raw(sql<{ sha256: string }>`select distinct sha256 from ${sql.table(FILES_TABLE)}`),
  );
  for (const { sha256 } of files) {
    const stored = await blobs.put(partsOf(source, sha256));
    if (stored.sha256 !== sha256)
      throw new SheafError('invalid_backup', `The backup is damaged: the file ${sha256} has changed.`);
  }
  return files.length;
}

async function* partsOf(source: Reader, sha256: string): AsyncIterable<Uint8Array> {
  for (let part = 0; ; part++) {
    const row = await source.first(
      raw(
        sql<{
          bytes: Buffer;
        }>`select bytes from ${sql.table(FILES_TABLE)} where sha256 = ${sha256} and part = ${part}`,
      ),
    );
    if (!row) return;
    yield row.bytes;
  }
}
