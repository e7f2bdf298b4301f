import type { Reader, Transaction } from '../db/database.js';
import type { Sql } from '../db/dialect.js';
import { query } from '../db/query.js';

const BATCH = 200;

const selectFirstRuns = query((db, { workflowId, after }: { workflowId: string; after: string }) =>
  db
    .selectFrom('runs')
    .select(['id', 'chain_id', 'created_at'])
    .where('workflow_id', '=', workflowId)
    .where('id', '>', after)
    .orderBy('id')
    .limit((eb) => eb.lit(BATCH)),
);

const later = (db: Sql, id: string) =>
  db
    .selectFrom('runs')
    .select(['id', 'finished_at'])
    .where('chain_id', '=', id)
    .whereRef('chain_id', '!=', 'id');

const lockFirst = query((db, { id }: { id: string }, dialect) =>
  db.selectFrom('runs').select(['id', 'finished_at']).where('id', '=', id).modifyEnd(dialect.forUpdate),
);
const lockLater = query((db, { id }: { id: string }, dialect) => later(db, id).modifyEnd(dialect.forUpdate));
const selectLater = query((db, { id }: { id: string }) => later(db, id));
const deleteRun = query((db, { id }: { id: string }) => db.deleteFrom('runs').where('id', '=', id));

/** The first runs of the chains that a workflow began before `time`, in batches. */
export async function* chainsBegunBefore(
  db: Reader,
  workflowId: string,
  time: number,
): AsyncGenerator<string[]> {
  for (let after: string | undefined = ''; after !== undefined; ) {
    const rows: NonNullable<typeof selectFirstRuns.row>[] = await db.all(selectFirstRuns, {
      workflowId,
      after,
    });
    const old = rows.filter((run) => run.created_at < time);
    yield old.filter((run) => run.chain_id === run.id).map((run) => run.id);
    after = old.length === BATCH ? old.at(-1)?.id : undefined;
  }
}

/** A chain goes whole or not at all: a run, its children and its retries, once all ended before `time`. */
export async function removeChain(tx: Transaction, id: string, time: number): Promise<boolean> {
  const first = await tx.all(lockFirst, { id });
  await tx.all(lockLater, { id });
  // Read again, because a retry that held one of those locks has added a run that the locking read missed.
  const runs = [...first, ...(await tx.all(selectLater, { id }))];
  if (runs.some(({ finished_at }) => finished_at === null || finished_at >= time)) return false;
  for (const run of runs) await tx.run(deleteRun, run);
  return true;
}
