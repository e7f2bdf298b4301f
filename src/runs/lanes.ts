import type { Transaction } from '../db/database.js';
import type { Sql } from '../db/dialect.js';
import { query } from '../db/query.js';
import type { RunRow } from '../db/tables/runs.js';

/** The runs of one workflow that share a concurrency key. At most `limit` of them hold a place at a time. */
export interface Lane {
  lane: string;
  limit: number;
}

const inLane = (db: Sql, lane: string, state: 'queued' | 'holding') =>
  db.selectFrom('runs').where('lane', '=', lane).where('lane_state', '=', state);

const countHolding = query((db, { lane }: { lane: string }) =>
  inLane(db, lane, 'holding').select((eb) => eb.fn.countAll<number>().as('count')),
);
const selectQueued = query((db, { lane, limit }: Lane) =>
  inLane(db, lane, 'queued').select('id').orderBy('id').limit(limit),
);
const grantPlace = query((db, { id, now }: { id: string; now: number }) =>
  db
    .updateTable('runs')
    .set({ lane_state: 'holding', wake_at: now })
    .where('id', '=', id)
    .where('lane_state', '=', 'queued'),
);

const selectBusyChild = query((db, { id }: { id: string }) =>
  db
    .selectFrom('runs')
    .select('id')
    .where('parent_id', '=', id)
    .where('finished_at', 'is', null)
    .where((eb) => eb.or([eb('lane_state', 'is', null), eb('lane_state', '!=', 'released')]))
    .limit(1),
);
const makeDue = query((db, { id, now }: { id: string; now: number }) =>
  db
    .updateTable('runs')
    .set({ wake_at: now })
    .where('id', '=', id)
    .where('status', 'in', ['running', 'waiting']),
);

async function freePlaces(tx: Transaction, { lane, limit }: Lane): Promise<number> {
  await tx.lock(`lane:${lane}`, 'exclusive');
  return limit - ((await tx.first(countHolding, { lane }))?.count ?? 0);
}

/** Whether a run may take a place now. It may not pass one that arrived before it. */
export async function hasPlaceFor(tx: Transaction, lane: Lane, run: Pick<RunRow, 'id'>): Promise<boolean> {
  const free = await freePlaces(tx, lane);
  if (free <= 0) return false;
  const queued = await tx.all(selectQueued, { lane: lane.lane, limit: free });
  return queued.filter(({ id }) => id < run.id).length < free;
}

/** Gives the free places to the runs that have queued longest, and wakes them. */
export async function fillPlaces(tx: Transaction, lane: Lane, now: number): Promise<string[]> {
  const free = await freePlaces(tx, lane);
  const next = free > 0 ? await tx.all(selectQueued, { lane: lane.lane, limit: free }) : [];
  for (const { id } of next) await tx.run(grantPlace, { id, now });
  return next.map(({ id }) => id);
}

export async function hasBusyChild(tx: Transaction, id: string): Promise<boolean> {
  return (await tx.first(selectBusyChild, { id })) !== undefined;
}

/** Has a run look again at whether it still needs its place. */
export async function rouse(tx: Transaction, id: string, now: number): Promise<void> {
  await tx.run(makeDue, { id, now });
}
