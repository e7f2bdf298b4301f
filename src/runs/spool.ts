import type { Codec } from '../crypto/codec.js';
import type { Reader, Transaction } from '../db/database.js';
import type { Sql } from '../db/dialect.js';
import { query } from '../db/query.js';

/**
 * A list that a loop works with: its items, its results, its held writes, the steps of its current item.
 * A commit stores only what was added since the last one, so a long loop costs no more per item than a
 * short one, and a list that is cleared before any commit is never stored at all.
 */
export class Spool<T> {
  private stored: number;
  private clearStored = false;

  constructor(public items: T[] = []) {
    this.stored = items.length;
  }

  push(item: T): void {
    this.items.push(item);
  }

  clear(): void {
    this.clearStored ||= this.stored > 0;
    this.stored = 0;
    this.items = [];
  }

  /** What the next commit has to do to bring the stored list in line. */
  takeChanges(): { clear: boolean; added: T[] } {
    const changes = { clear: this.clearStored, added: this.items.slice(this.stored) };
    this.clearStored = false;
    this.stored = this.items.length;
    return changes;
  }
}

const ofRun = (db: Sql, runId: string) => db.deleteFrom('run_spools').where('run_id', '=', runId);

const deleteSpool = query((db, { runId, name }: { runId: string; name: string }) =>
  ofRun(db, runId).where('name', '=', name),
);
const insertPart = query((db, part: { runId: string; name: string; commit: number; items: string }) =>
  db
    .insertInto('run_spools')
    .values({ run_id: part.runId, name: part.name, commit: part.commit, items: part.items }),
);
const selectParts = query((db, { runId }: { runId: string }) =>
  db
    .selectFrom('run_spools')
    .select(['name', 'items'])
    .where('run_id', '=', runId)
    .orderBy('name')
    .orderBy('commit'),
);

export async function loadSpools(db: Reader, codec: Codec, runId: string): Promise<Map<string, unknown[]>> {
  const lists = new Map<string, unknown[]>();
  for (const { name, items } of await db.all(selectParts, { runId })) {
    const list = lists.get(name) ?? [];
    for (const item of codec.decode<unknown[]>(items)) list.push(item);
    lists.set(name, list);
  }
  return lists;
}

/** A run's spools, by name. */
export class Spools {
  private readonly spools = new Map<string, Spool<unknown>>();

  constructor(stored: Iterable<[string, unknown[]]> = []) {
    for (const [name, items] of stored) this.spools.set(name, new Spool(items));
  }

  get<T>(name: string): Spool<T> {
    if (!this.spools.has(name)) this.spools.set(name, new Spool());
    return this.spools.get(name) as Spool<T>;
  }

  async save(
    tx: Transaction,
    runId: string,
    commit: number,
    encode: (items: unknown[]) => string,
  ): Promise<void> {
    for (const [name, spool] of this.spools) {
      const { clear, added } = spool.takeChanges();
      if (clear) await tx.run(deleteSpool, { runId, name });
      if (added.length > 0) await tx.run(insertPart, { runId, name, commit, items: encode(added) });
    }
  }
}
