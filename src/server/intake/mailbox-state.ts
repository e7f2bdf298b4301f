import type { App } from '../../app/app.js';
import { HOUR, MINUTE, SECOND } from '../../core/clock.js';
import { SheafError } from '../../core/errors.js';
import { newId } from '../../core/ids.js';
import type { Transaction } from '../../db/database.js';
import { query } from '../../db/query.js';
import type { MailboxRow } from '../../db/tables/intake.js';

export const POLL_MS = 30 * SECOND;
/** Providers lock accounts that keep failing to sign in. */
const AFTER_PROBLEM_MS = 2 * MINUTE;
const LEASE_MS = 5 * MINUTE;
const LONGEST_RETRY_MS = HOUR;

type Queued = { id: string; uid: number };

const enqueue = query((db, { id, uid }: Queued) =>
  db
    .insertInto('mailbox_queue')
    .values({ mailbox_id: id, uid, attempts: 0, due_at: 0 })
    .onConflict((conflict) => conflict.doNothing()),
);
const selectNext = query((db, { id, after, now }: { id: string; after: number; now: number }) =>
  db
    .selectFrom('mailbox_queue')
    .select(['uid', 'attempts'])
    .where('mailbox_id', '=', id)
    .where('uid', '>', after)
    .where('due_at', '<=', now)
    .orderBy('uid')
    .limit(1),
);
const putOff = query((db, { id, uid, attempts, dueAt }: Queued & { attempts: number; dueAt: number }) =>
  db
    .updateTable('mailbox_queue')
    .set({ attempts, due_at: dueAt })
    .where('mailbox_id', '=', id)
    .where('uid', '=', uid),
);
const dequeue = query((db, { id, uid }: Queued) =>
  db.deleteFrom('mailbox_queue').where('mailbox_id', '=', id).where('uid', '=', uid),
);
const clearQueue = query((db, { id }: { id: string }) =>
  db.deleteFrom('mailbox_queue').where('mailbox_id', '=', id),
);

/** One server's turn at a mailbox. Every write checks that the turn is still its own. */
export class MailboxTurn {
  private lastTaken = 0;

  private constructor(
    private readonly app: App,
    /** As it was when the turn began. */
    readonly row: MailboxRow,
  ) {}

  /** Undefined if the mailbox is not due, or another server has it. */
  static async claim(app: App, id: string, workflowId: string): Promise<MailboxTurn | undefined> {
    const now = app.clock.now();
    const lease = { holder: newId(), due_at: now + LEASE_MS };
    const take = query((db) =>
      db
        .insertInto('mailboxes')
        .values({ id, workflow_id: workflowId, last_uid: 0, ...lease })
        .onConflict((conflict) =>
          conflict.column('id').doUpdateSet(lease).where('mailboxes.due_at', '<=', now),
        )
        .returningAll(),
    );
    const row = await app.db.transaction((tx) => tx.first(take));
    return row && new MailboxTurn(app, row);
  }

  /** The place moves on in the commit that queues the messages before it, so none falls between the two. */
  found(numbering: string, lastUid: number, uids: number[]): Promise<void> {
    const { id } = this.row;
    return this.holding(async (tx) => {
      if (numbering !== this.row.numbering) await tx.run(clearQueue, { id });
      for (const uid of uids) await tx.run(enqueue, { id, uid });
      await this.update(tx, { numbering, last_uid: lastUid, checked_at: this.app.clock.now() });
    });
  }

  /** Puts the message off before it is tried, so that even one that breaks the connection lets the others by. */
  next(): Promise<number | undefined> {
    const { id } = this.row;
    const after = this.lastTaken;
    return this.holding(async (tx) => {
      const now = this.app.clock.now();
      const queued = await tx.first(selectNext, { id, after, now });
      if (!queued) return undefined;
      const { uid, attempts } = queued;
      const dueAt = now + Math.min(POLL_MS * 2 ** attempts, LONGEST_RETRY_MS);
      await tx.run(putOff, { id, uid, attempts: attempts + 1, dueAt });
      this.lastTaken = uid;
      return uid;
    });
  }

  async done(uid: number): Promise<void> {
    await this.holding((tx) => tx.run(dequeue, { id: this.row.id, uid }));
  }

  end(problem: string | null): Promise<boolean> {
    const due_at = this.app.clock.now() + (problem === null ? POLL_MS : AFTER_PROBLEM_MS);
    return this.app.db.transaction((tx) => this.update(tx, { holder: null, due_at, problem }));
  }

  /** Lets the next server carry on at once. */
  giveBack(): Promise<boolean> {
    return this.app.db.transaction((tx) => this.update(tx, { holder: null, due_at: this.app.clock.now() }));
  }

  private holding<T>(body: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.app.db.transaction(async (tx) => {
      if (await this.update(tx, { due_at: this.app.clock.now() + LEASE_MS })) return body(tx);
      throw new SheafError('mailbox_taken_over', 'Another server has taken over this mailbox.');
    });
  }

  private async update(tx: Transaction, changes: Partial<MailboxRow>): Promise<boolean> {
    const { id, holder } = this.row;
    const change = query((db) =>
      db.updateTable('mailboxes').set(changes).where('id', '=', id).where('holder', '=', holder),
    );
    return (await tx.run(change)) > 0;
  }
}
