import type { Database } from './database.js';
import { query } from './query.js';

const select = query((db, { name }: { name: string }) =>
  db.selectFrom('settings').select('value').where('name', '=', name),
);
const insert = query((db, { name, value }: { name: string; value: string }) =>
  db
    .insertInto('settings')
    .values({ name, value })
    .onConflict((conflict) => conflict.doNothing()),
);

export async function readSetting(db: Database, name: string): Promise<string | undefined> {
  return (await db.read.first(select, { name }))?.value;
}

/** Stores a fact about the whole installation unless it is there, and gives the one that stands. */
export async function settleSetting(db: Database, name: string, value: string): Promise<string> {
  return db.transaction(async (tx) => {
    await tx.run(insert, { name, value });
    return (await tx.first(select, { name }))?.value ?? value;
  });
}
