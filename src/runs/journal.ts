import { numberPair, type Paged, type PageRequest } from '../core/page.js';
import type { Codec } from '../crypto/codec.js';
import type { Reader, Transaction } from '../db/database.js';
import { query } from '../db/query.js';
import { loadSpools } from './spool.js';
import { isSettled, type Step } from './step.js';

interface Commit {
  runId: string;
  commit: number;
  steps: string | null;
  itemSteps: string | null;
}

const ROWS_PER_READ = 20;

const insertCommit = query((db, row: Commit) =>
  db
    .insertInto('journal')
    .values({ run_id: row.runId, commit: row.commit, steps: row.steps, item_steps: row.itemSteps }),
);

const selectTopLevel = query((db, { runId }: { runId: string }) =>
  db
    .selectFrom('journal')
    .select('steps')
    .where('run_id', '=', runId)
    .where('steps', 'is not', null)
    .orderBy('commit'),
);

const selectItemCommits = query((db, { runId, from }: { runId: string; from: number }) =>
  db
    .selectFrom('journal')
    .select(['commit', 'item_steps'])
    .where('run_id', '=', runId)
    .where('commit', '>=', from)
    .where('item_steps', 'is not', null)
    .orderBy('commit')
    .limit((eb) => eb.lit(ROWS_PER_READ)),
);

export async function appendToJournal(tx: Transaction, commit: Commit): Promise<void> {
  await tx.run(insertCommit, commit);
}

/** The latest record of each top-level step, in the order they began. */
export async function readSteps(db: Reader, codec: Codec, runId: string): Promise<Step[]> {
  const steps = new Map<string, Step>();
  for (const row of await db.all(selectTopLevel, { runId })) {
    for (const step of codec.decode<Step[]>(row.steps as string)) steps.set(step.node, step);
  }
  return [...steps.values()];
}

export interface ItemStepFilter extends PageRequest {
  /** Only the steps of these nodes. */
  nodes?: ReadonlySet<string> | undefined;
  /** Only steps whose position starts with this. */
  position?: readonly number[] | undefined;
}

/** The steps of loop items in the order they ended, followed on the last page by those still under way. */
export async function readItemSteps(db: Reader, codec: Codec, runId: string, filter: ItemStepFilter) {
  const page: Paged<Step> = { items: [], next: null };
  const wanted = (step: Step) =>
    (filter.nodes?.has(step.node) ?? true) &&
    (filter.position ?? []).every((at, depth) => step.position?.[depth] === at);
  for await (const { step, cursor } of settledItemSteps(db, codec, runId, filter.cursor)) {
    if (!wanted(step)) continue;
    if (page.items.length === filter.limit) return { ...page, next: cursor };
    page.items.push(step);
  }
  page.items.push(...(await openItemSteps(db, codec, runId)).filter(wanted));
  return page;
}

export async function* settledItemSteps(db: Reader, codec: Codec, runId: string, cursor = '0.0') {
  const [firstCommit, firstOffset] = numberPair(cursor);
  for (let from: number | undefined = firstCommit; from !== undefined; ) {
    const rows: { commit: number; item_steps: string | null }[] = await db.all(selectItemCommits, {
      runId,
      from,
    });
    for (const { commit, item_steps } of rows) {
      for (const [offset, step] of codec.decode<Step[]>(item_steps as string).entries()) {
        if (commit > firstCommit || offset >= firstOffset) yield { step, cursor: `${commit}.${offset}` };
      }
    }
    const last = rows[ROWS_PER_READ - 1];
    from = last && last.commit + 1;
  }
}

async function openItemSteps(db: Reader, codec: Codec, runId: string): Promise<Step[]> {
  const latest = new Map<string, Step>();
  for (const [name, items] of await loadSpools(db, codec, runId)) {
    if (name.startsWith('steps:')) for (const step of items as Step[]) latest.set(step.node, step);
  }
  return [...latest.values()].filter((step) => !isSettled(step));
}
