import { SheafError } from '../core/errors.js';
import type { Database, Transaction } from './database.js';
import { MIGRATIONS } from './migrations/list.js';
import { query } from './query.js';

const createLedger = query((db) =>
  db.schema
    .createTable('migrations')
    .ifNotExists()
    .addColumn('name', 'text', (column) => column.primaryKey()),
);
const selectApplied = query((db) => db.selectFrom('migrations').select('name'));
const insertApplied = query((db, row: { name: string }) =>
  db.insertInto('migrations').values({ name: row.name }),
);

/** Applies what is missing in one transaction. Processes that start together take turns, and one does the work. */
export async function migrate(db: Database): Promise<void> {
  await db.transaction(async (tx) => {
    await tx.lock('migrations', 'exclusive');
    await tx.run(createLedger);
    const applied = await appliedNames(tx);
    for (const [name, migration] of Object.entries(MIGRATIONS)) {
      if (applied.has(name)) continue;
      for (const statement of migration(tx.dialect)) await tx.run(query(() => statement));
      await tx.run(insertApplied, { name });
    }
  });
}

async function appliedNames(tx: Transaction): Promise<Set<string>> {
  const names = (await tx.all(selectApplied)).map((row) => row.name);
  const unknown = names.find((name) => !Object.hasOwn(MIGRATIONS, name));
  if (unknown) {
    throw new SheafError(
      'newer_data',
      `This data was written by a newer version of Sheaf (it has the migration "${unknown}"). Upgrade Sheaf to open it.`,
    );
  }
  return new Set(names);
}
