import type { Reader, Transaction } from '../db/database.js';
import { query } from '../db/query.js';

export interface Claim {
  id: string;
  epoch: number;
}

const upsertRunner = query((db, runner: { id: string; until: number }) =>
  db
    .insertInto('runners')
    .values({ id: runner.id, lease_until: runner.until })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ lease_until: runner.until })),
);
const deleteRunner = query((db, { id }: { id: string }) => db.deleteFrom('runners').where('id', '=', id));
const selectRunners = query((db) => db.selectFrom('runners').selectAll());
const selectOwned = query((db) =>
  db.selectFrom('runs').select(['id', 'owner', 'epoch']).where('owner', 'is not', null),
);

const release = query((db, run: Claim & { now: number; takeover: number }) =>
  db
    .updateTable('runs')
    .set((eb) => ({
      owner: null,
      wake_at: run.now,
      epoch: eb('epoch', '+', eb.lit(1)),
      takeovers: eb('takeovers', '+', run.takeover),
    }))
    .where('id', '=', run.id)
    .where('epoch', '=', run.epoch)
    .where('owner', 'is not', null),
);

const claim = query((db, run: { id: string; owner: string; now: number }) =>
  db
    .updateTable('runs')
    .set((eb) => ({ owner: run.owner, wake_at: null, epoch: eb('epoch', '+', eb.lit(1)) }))
    .where('id', '=', run.id)
    .where('owner', 'is', null)
    .where('wake_at', '<=', run.now)
    .returning(['id', 'epoch']),
);

export async function renewLease(tx: Transaction, id: string, until: number): Promise<void> {
  await tx.run(upsertRunner, { id, until });
}

export async function removeRunner(tx: Transaction, id: string): Promise<void> {
  await tx.run(deleteRunner, { id });
}

export function listRunners(db: Reader) {
  return db.all(selectRunners);
}

export function ownedRuns(db: Reader) {
  return db.all(selectOwned);
}

/** Gives nothing if the run has an owner or is not due, so a doubled request to advance it changes nothing. */
export function claimRun(
  tx: Transaction,
  id: string,
  owner: string,
  now: number,
): Promise<Claim | undefined> {
  return tx.first(claim, { id, owner, now });
}

/** Makes the run due for anyone. The new epoch shuts out the old owner, should it come back. */
export async function releaseRun(tx: Transaction, run: Claim, now: number, reason: 'lost' | 'handed back') {
  await tx.run(release, { id: run.id, epoch: run.epoch, now, takeover: reason === 'lost' ? 1 : 0 });
}

/** The runs that are next to wake, whether or not they are due yet. With `among`, only those runs. */
export function nextToWake(
  db: Reader,
  { runner, heavy, limit }: { runner: string; heavy: boolean; limit: number },
  among?: readonly string[],
) {
  const select = query((sql) =>
    sql
      .selectFrom('runs')
      .select(['id', 'owner', 'wake_at'])
      .where('heavy', '=', Number(heavy))
      .where('wake_at', 'is not', null)
      .where((eb) => eb.or([eb('owner', 'is', null), eb('owner', '=', runner)]))
      .$if(among !== undefined, (runs) => runs.where('id', 'in', among ?? []))
      .orderBy('wake_at')
      .limit(limit)
      .$narrowType<{ wake_at: number }>(),
  );
  return db.all(select);
}
