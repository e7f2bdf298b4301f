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

const update = query((db, { name, value }: { name: string; value: string }) =>
  db.updateTable('settings').set({ value }).where('name', '=', name),
);

/** Gives true to one process in each interval, however many ask. */
export function claimTurn(db: Database, name: string, now: number, intervalMs: number): Promise<boolean> {
  return db.transaction(async (tx) => {
    await tx.lock(`turn:${name}`, 'exclusive');
    const next = await tx.first(select, { name });
    if (next && Number(next.value) > now) return false;
    await tx.run(next ? update : insert, { name, value: String(now + intervalMs) });
    return true;
  });
}
