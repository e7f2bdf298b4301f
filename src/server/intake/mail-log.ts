import type { MailRecord } from '../../api/mail.js';
import type { App } from '../../app/app.js';
import { isoTime } from '../../core/clock.js';
import { newId } from '../../core/ids.js';
import { type Paged, type PageRequest, toPage } from '../../core/page.js';
import type { Transaction } from '../../db/database.js';
import { query } from '../../db/query.js';
import type { MailRow } from '../../db/tables/intake.js';
import type { WorkflowRow } from '../../db/tables/workspaces.js';

export type MailOutcome = Pick<MailRecord, 'status' | 'reason' | 'runs'>;

/** What the log keeps of a message, whatever becomes of it. */
export interface MailSummary extends Pick<MailRecord, 'via' | 'messageId' | 'from' | 'subject' | 'skipped'> {
  fingerprint: string;
}

type Details = Omit<MailSummary, 'fingerprint'> & Omit<MailOutcome, 'status'>;

const countAgain = query((db, { workflowId, fingerprint }: { workflowId: string; fingerprint: string }) =>
  db
    .updateTable('mail')
    .set((row) => ({ deliveries: row('deliveries', '+', 1) }))
    .where('workflow_id', '=', workflowId)
    .where('fingerprint', '=', fingerprint)
    .returningAll(),
);

/**
 * Records what `decide` makes of a message, in the same commit as the runs that it starts. A message that was
 * accepted before is only counted, and `decide` is not asked.
 */
export function recordMail(
  app: App,
  workflow: WorkflowRow,
  { fingerprint, ...summary }: MailSummary,
  decide: (tx: Transaction) => MailOutcome | Promise<MailOutcome>,
): Promise<MailRecord> {
  return app.db.transaction(async (tx) => {
    await tx.lock(`mail:${workflow.id}:${fingerprint}`, 'exclusive');
    const earlier = await tx.first(countAgain, { workflowId: workflow.id, fingerprint });
    if (earlier?.status === 'accepted') return toMailRecord(app, earlier);
    const { status, ...outcome } = await decide(tx);
    const decided = { status, details: app.codec.encode({ ...summary, ...outcome } satisfies Details, true) };
    if (earlier) {
      await tx.run(query((db) => db.updateTable('mail').set(decided).where('id', '=', earlier.id)));
      return toMailRecord(app, { ...earlier, ...decided });
    }
    const row: MailRow = {
      id: newId(),
      workspace_id: workflow.workspace_id,
      workflow_id: workflow.id,
      fingerprint,
      deliveries: 1,
      received_at: app.clock.now(),
      ...decided,
    };
    await tx.run(query((db) => db.insertInto('mail').values(row)));
    return toMailRecord(app, row);
  });
}

/** Newest first. */
export async function listMail(
  app: App,
  workspaceId: string,
  { limit, cursor, workflowId }: PageRequest & { workflowId?: string | undefined },
): Promise<Paged<MailRecord>> {
  const rows = await app.db.read.all(
    query((db) => {
      let found = db.selectFrom('mail').selectAll().where('workspace_id', '=', workspaceId);
      if (workflowId !== undefined) found = found.where('workflow_id', '=', workflowId);
      if (cursor !== undefined) found = found.where('id', '<', cursor);
      return found.orderBy('id', 'desc').limit(limit + 1);
    }),
  );
  return toPage(
    rows,
    limit,
    ({ id }) => id,
    (row) => toMailRecord(app, row),
  );
}

function toMailRecord({ codec }: App, row: MailRow): MailRecord {
  return {
    id: row.id,
    workflowId: row.workflow_id,
    status: row.status,
    receivedAt: isoTime(row.received_at),
    deliveries: row.deliveries,
    ...codec.decode<Details>(row.details),
  };
}
