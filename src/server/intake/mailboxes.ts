import type { App } from '../../app/app.js';
import { isoTime } from '../../core/clock.js';
import { query } from '../../db/query.js';
import type { WorkflowRow } from '../../db/tables/workspaces.js';
import { faultFields } from './faults.js';
import { imapProblem } from './imap.js';
import { type Mailbox, readMailbox } from './imap-poll.js';
import { MailboxTurn } from './mailbox-state.js';
import { type ActiveWorkflow, isLive, TriggerIndex } from './triggers.js';

const MOST_AT_ONCE = 8;

const selectNotDue = query((db, { now }: { now: number }) =>
  db.selectFrom('mailboxes').select('id').where('due_at', '>', now),
);
const selectOne = query((db, { id }: { id: string }) =>
  db.selectFrom('mailboxes').selectAll().where('id', '=', id),
);

/** Reads the mailboxes that are due, side by side, so that a slow one holds up no other. */
export class Mailboxes {
  private readonly reading = new Map<
    string,
    { version: number | null; stop: AbortController; ended: Promise<void> }
  >();

  constructor(private readonly app: App) {}

  async look(active: ActiveWorkflow[]): Promise<void> {
    const live = active.filter(({ workflow }) => isLive(workflow));
    const wanted = new Map(live.flatMap((each) => mailboxesOf(this.app, each)).map((box) => [box.id, box]));
    for (const [id, { version, stop }] of this.reading) {
      if (wanted.get(id)?.workflow.active_version !== version) stop.abort();
    }
    if (wanted.size === 0) return;
    for (const { id } of await this.app.db.read.all(selectNotDue, { now: this.app.clock.now() }))
      wanted.delete(id);
    for (const mailbox of wanted.values()) {
      if (this.reading.size < MOST_AT_ONCE && !this.reading.has(mailbox.id)) this.begin(mailbox);
    }
  }

  async stop(): Promise<void> {
    const all = [...this.reading.values()];
    for (const { stop } of all) stop.abort();
    await Promise.all(all.map(({ ended }) => ended));
  }

  private begin(mailbox: Mailbox): void {
    const stop = new AbortController();
    const ended = this.takeTurn(mailbox, stop.signal)
      .catch((error) => this.warn(mailbox, error))
      .finally(() => this.reading.delete(mailbox.id));
    this.reading.set(mailbox.id, { version: mailbox.workflow.active_version, stop, ended });
  }

  private async takeTurn(mailbox: Mailbox, signal: AbortSignal): Promise<void> {
    const turn = await MailboxTurn.claim(this.app, mailbox.id, mailbox.workflow.id);
    if (!turn) return;
    try {
      await readMailbox(this.app, mailbox, turn, signal);
      await turn.end(null);
    } catch (error) {
      if (signal.aborted) return void (await turn.giveBack());
      this.warn(mailbox, error);
      await turn.end(imapProblem(error).message);
    }
  }

  private warn({ workflow, trigger }: Mailbox, error: unknown): void {
    const fields = { workflowId: workflow.id, node: trigger.node, ...faultFields(imapProblem(error)) };
    this.app.log.warn(fields, 'A mailbox could not be read, and will be tried again');
  }
}

function mailboxesOf(app: App, { workflow, email }: Pick<ActiveWorkflow, 'workflow' | 'email'>): Mailbox[] {
  return email.flatMap((trigger) => {
    const { connection } = trigger.config;
    if (connection === undefined) return [];
    const folder = trigger.config.folder || 'INBOX';
    const id = app.vault.digest(`mailbox:${workflow.id}:${trigger.node}:${connection}:${folder}`);
    return [{ id, workflow, trigger, connection, folder }];
  });
}

export interface MailboxStatus {
  node: string;
  folder: string;
  checkedAt: string | null;
  /** Why the last look failed. */
  problem: string | null;
}

/** How the mailboxes of a workflow's active version are doing. */
export async function mailboxStatuses(app: App, workflow: WorkflowRow): Promise<MailboxStatus[]> {
  if (workflow.active_version === null) return [];
  const { email } = await new TriggerIndex().of(app.db.read, workflow);
  const statuses: MailboxStatus[] = [];
  for (const { id, trigger, folder } of mailboxesOf(app, { workflow, email })) {
    const row = await app.db.read.first(selectOne, { id });
    const checkedAt = row?.checked_at ? isoTime(row.checked_at) : null;
    statuses.push({ node: trigger.node, folder, checkedAt, problem: row?.problem ?? null });
  }
  return statuses;
}
