import type { Reader, Transaction } from '../db/database.js';
import type { Sql } from '../db/dialect.js';
import { query } from '../db/query.js';
import type { RunRow } from '../db/tables/runs.js';

/** The columns that a run's owner writes. Others write only `wake_at`, `heavy`, `inbox_size`, `sealed` and `lane_state`. */
const PROGRESS = [
  'status',
  'sealed',
  'lane',
  'lane_state',
  'owner',
  'takeovers',
  'wake_at',
  'heavy',
  'inbox_size',
  'commits',
  'credits',
  'started_at',
  'finished_at',
  'input',
  'result',
] as const;

const IDENTITY = [
  'id',
  'workspace_id',
  'workflow_id',
  'version',
  'trigger',
  'dry_run',
  'mocks',
  'document_id',
  'chain_id',
  'call_path',
  'depth',
  'parent_id',
  'retry_of',
  'idempotency_key',
  'request_hash',
  'epoch',
  'created_at',
] as const;

function pick<Column extends keyof RunRow>(run: RunRow, columns: readonly Column[]) {
  return Object.fromEntries(columns.map((column) => [column, run[column]])) as Pick<RunRow, Column>;
}

const byId = (db: Sql, { id }: { id: string }) => db.selectFrom('runs').selectAll().where('id', '=', id);

const insert = query((db, run: RunRow) =>
  db.insertInto('runs').values(pick(run, [...IDENTITY, ...PROGRESS])),
);
const update = query((db, run: RunRow) =>
  db.updateTable('runs').set(pick(run, PROGRESS)).where('id', '=', run.id),
);
const select = query(byId);
const selectLocked = query((db, run: { id: string }, dialect) => byId(db, run).modifyEnd(dialect.forUpdate));
const selectByKey = query((db, { workflowId, key }: { workflowId: string; key: string }) =>
  db.selectFrom('runs').selectAll().where('idempotency_key', '=', key).where('workflow_id', '=', workflowId),
);
// "chain_id != id" is the condition of a partial index, which the databases need to see spelt out.
const selectAtSamePlace = query((db, { chain_id, call_path }: Pick<RunRow, 'chain_id' | 'call_path'>) =>
  db
    .selectFrom('runs')
    .select(['id', 'finished_at'])
    .where('chain_id', '=', chain_id)
    .whereRef('chain_id', '!=', 'id')
    .where('call_path', '=', call_path)
    .orderBy('id'),
);
const selectOpenChildren = query((db, { id }: { id: string }) =>
  db
    .selectFrom('runs')
    .select('id')
    .where('parent_id', '=', id)
    .where('finished_at', 'is', null)
    .orderBy('id'),
);

export async function insertRun(tx: Transaction, run: RunRow): Promise<void> {
  await tx.run(insert, run);
}

export async function saveProgress(tx: Transaction, run: RunRow): Promise<void> {
  await tx.run(update, run);
}

export function findRun(db: Reader, id: string): Promise<RunRow | undefined> {
  return db.first(select, { id });
}

export function lockRun(tx: Transaction, id: string): Promise<RunRow | undefined> {
  return tx.first(selectLocked, { id });
}

export function findByIdempotencyKey(
  db: Reader,
  workflowId: string,
  key: string,
): Promise<RunRow | undefined> {
  return db.first(selectByKey, { workflowId, key });
}

export async function unfinishedChildren(db: Reader, id: string): Promise<string[]> {
  return (await db.all(selectOpenChildren, { id })).map((child) => child.id);
}

/** The runs that did this one's work before it, oldest first. */
export async function earlierTries(db: Reader, run: RunRow): Promise<string[]> {
  const others = (await db.all(selectAtSamePlace, run)).map(({ id }) => id).filter((id) => id < run.id);
  return run.call_path === '' ? [run.chain_id, ...others] : others;
}

/** The runs that took up this one's work after it, oldest first. */
export async function laterTries(db: Reader, run: RunRow) {
  return (await db.all(selectAtSamePlace, run)).filter(({ id }) => id > run.id);
}
