import fs from 'node:fs';
import path from 'node:path';
import { sql } from 'kysely';
import { SheafError } from '../../core/errors.js';
import { MB } from '../../core/limits.js';
import { copyTable, raw } from '../../db/copy.js';
import type { Database, Transaction } from '../../db/database.js';
import { openDatabase } from '../../db/open.js';
import type { App } from '../app.js';
import { blobsInUse } from '../blob-uses.js';
import { createFilesTable, dataTables, FILES_TABLE } from './format.js';

export interface BackupSummary {
  files: number;
  /** Files that the data names but that were not in storage. The rest is backed up all the same. */
  missingFiles: string[];
  bytes: number;
}

/** Writes everything but the secret key to one file, as it stood at one moment, while a server goes on working. */
export async function backup(app: App, file: string): Promise<BackupSummary> {
  if (fs.existsSync(file))
    throw new SheafError('file_exists', `${file} already exists. Give a new name for the backup.`);
  if (!fs.existsSync(path.dirname(file)))
    throw new SheafError('folder_not_found', `There is no folder ${path.dirname(file)}.`);
  const workshop = fs.mkdtempSync(`${file}.partial-`);
  try {
    const draft = path.join(workshop, 'backup');
    const target = await openDatabase({ file: draft });
    const summary = await fill(app, target).finally(() => target.close());
    fs.chmodSync(draft, 0o600);
    fs.renameSync(draft, file);
    return { ...summary, bytes: fs.statSync(file).size };
  } finally {
    fs.rmSync(workshop, { recursive: true, force: true });
  }
}

async function fill(app: App, target: Database) {
  const tables = await dataTables(target.read);
  await app.db.snapshot(async (source) => {
    for (const table of tables) await target.transaction((tx) => copyTable(source, tx, table));
  });
  await target.transaction((tx) => tx.run(createFilesTable));
  const wanted = await blobsInUse(target.read);
  const missingFiles: string[] = [];
  for (const sha256 of wanted) {
    const source = await app.blobs.pathOf(sha256);
    if (fs.existsSync(source)) await target.transaction((tx) => addFile(tx, sha256, source));
    else missingFiles.push(sha256);
  }
  return { files: wanted.length - missingFiles.length, missingFiles };
}

async function addFile(tx: Transaction, sha256: string, source: string): Promise<void> {
  let part = 0;
  const add = (bytes: Buffer) =>
    tx.run(raw(sql`insert into ${sql.table(FILES_TABLE)} values (${sha256}, ${part++}, ${bytes})`));
  for await (const chunk of fs.createReadStream(source, { highWaterMark: MB })) await add(chunk);
  if (part === 0) await add(Buffer.alloc(0));
}
