import { setTimeout as pause } from 'node:timers/promises';
import { type Clock, SECOND } from '../core/clock.js';
import type { Database } from '../db/database.js';
import { query } from '../db/query.js';

const LEASE_MS = 30 * SECOND;
const POLL_MS = 100;

export interface Turn {
  connectionId: string;
  subject: string;
  /** A step that is resumed after a crash has the same name here, so it does not wait for its own lease. */
  owner: string;
}

const take = query((db, turn: Turn & { now: number; until: number }) =>
  db
    .insertInto('connector_turns')
    .values({
      connection_id: turn.connectionId,
      subject: turn.subject,
      owner: turn.owner,
      held_until: turn.until,
    })
    .onConflict((conflict) =>
      conflict
        .columns(['connection_id', 'subject'])
        .doUpdateSet({ owner: turn.owner, held_until: turn.until })
        .where((eb) =>
          eb.or([
            eb('connector_turns.owner', '=', turn.owner),
            eb('connector_turns.held_until', '<=', turn.now),
          ]),
        ),
    ),
);
const giveUp = query((db, { connectionId, subject, owner }: Turn) =>
  db
    .deleteFrom('connector_turns')
    .where('connection_id', '=', connectionId)
    .where('subject', '=', subject)
    .where('owner', '=', owner),
);

/** One run at a time, among all processes, looks for a record and then makes it. */
export async function inTurn<T>(
  { db, clock }: { db: Database; clock: Clock },
  turn: Turn,
  signal: AbortSignal,
  work: () => Promise<T>,
): Promise<T> {
  const hold = () =>
    db.transaction((tx) => tx.run(take, { ...turn, now: clock.now(), until: clock.now() + LEASE_MS }));
  while ((await hold()) === 0) await pause(POLL_MS, undefined, { signal });
  let callOff = () => {};
  const renewLater = () => {
    callOff = clock.at(clock.now() + LEASE_MS / 3, () => {
      // Two more renewals come before the lease ends.
      hold().catch(() => {});
      renewLater();
    });
  };
  renewLater();
  try {
    return await work();
  } finally {
    callOff();
    // If the run was given up, its next owner holds the turn under the same name.
    if (!signal.aborted) await db.transaction((tx) => tx.run(giveUp, turn));
  }
}
