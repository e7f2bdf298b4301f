import type { Reader } from '../db/database.js';
import type { Sql } from '../db/dialect.js';
import { query } from '../db/query.js';

/** Every column that names a stored file. Retention keeps these files, and a backup carries them. */
function uses(db: Sql) {
  const all = db
    .selectFrom('documents')
    .select('sha256 as blob')
    .where('removed_at', 'is', null)
    .unionAll(db.selectFrom('downloads').select('blob'))
    .unionAll(db.selectFrom('document_readings').select('blob'));
  return db.selectFrom(all.as('uses')).select('blob');
}

const selectUse = query((db, { sha256 }: { sha256: string }) =>
  uses(db)
    .where('blob', '=', sha256)
    .limit((eb) => eb.lit(1)),
);
const selectAll = query((db) => uses(db).distinct());

export async function isBlobInUse(db: Reader, sha256: string): Promise<boolean> {
  return (await db.first(selectUse, { sha256 })) !== undefined;
}

export async function blobsInUse(db: Reader): Promise<string[]> {
  return (await db.all(selectAll)).map(({ blob }) => blob);
}
