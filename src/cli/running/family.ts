import { sql } from 'kysely';
import type { App } from '../../app/app.js';
import { MINUTE, SECOND } from '../../core/clock.js';
import type { Sql } from '../../db/dialect.js';
import { query } from '../../db/query.js';

/** A command sits through a retry or a timer that ends this soon. */
export const PATIENCE_MS = MINUTE;

/** How soon a commit by another process, such as a server on the same data, is noticed. */
const POLL_MS = 250;
/** A run that has been due for longer than this has no process to take it up. */
const OVERDUE_MS = 2 * SECOND;

/** A run with all that it starts: children, forwards and linked retries. They share its chain. */
export interface Family {
  runId: string;
  chainId: string;
  /** Runs of the chain with a lower id were there before, and are not this command's business. */
  since: string;
}

interface Horizon extends Family {
  overdue: number;
  until: number;
}

// "chain_id != id" is the condition of a partial index, which the databases need to see spelt out.
const members = (db: Sql, { runId, chainId, since }: Family) =>
  db
    .selectFrom('runs')
    .where(
      sql<boolean>`(runs.id in (${runId}, ${chainId}) or (runs.chain_id = ${chainId} and runs.chain_id != runs.id))`,
    )
    .where('runs.id', '>=', since);

const selectMembers = query((db, family: Family) =>
  members(db, family).select(['id', 'status', 'parent_id', 'retry_of', 'finished_at']).orderBy('id'),
);

/** A run that is queued under a concurrency limit counts as moving while one that is ahead of it moves. */
const selectMoving = query((db, horizon: Horizon) =>
  members(db, horizon)
    .select('id')
    .where('finished_at', 'is', null)
    .where(
      sql<boolean>`(runs.owner is not null or runs.wake_at <= ${horizon.until} or (runs.lane_state = 'queued' and exists (
        select 1 from runs as ahead where ahead.lane = runs.lane and ahead.lane_state = 'holding'
          and (ahead.owner is not null or ahead.wake_at between ${horizon.overdue} and ${horizon.until}))))`,
    )
    .limit((eb) => eb.lit(1)),
);

export type Member = NonNullable<typeof selectMembers.row>;

export function membersOf(app: App, family: Family): Promise<Member[]> {
  return app.db.read.all(selectMembers, family);
}

/** Resolves once no run of the family is at work, or will be within `patienceMs`. */
export async function untilQuiet(app: App, family: Family, patienceMs: number, signal: AbortSignal) {
  const { db, clock, engine } = app;
  let wake = () => {};
  const stopListening = engine.watchers.onCommit(({ run }) => {
    if (run.chain_id === family.chainId && run.owner === null) wake();
  });
  try {
    while (!signal.aborted) {
      const now = clock.now();
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const moving = await db.read.first(selectMoving, {
        ...family,
        overdue: now - OVERDUE_MS,
        until: now + patienceMs,
      });
      if (!moving) return;
      // A server may have started it on the family's behalf, and then stopped.
      if (!engine.ownRuns?.has(moving.id)) engine.adopt(moving.id);
      const callOff = clock.at(now + POLL_MS, wake);
      await woken;
      callOff();
    }
  } finally {
    stopListening();
  }
}
