import type { MailRecord } from '../../api/mail.js';
import type { App } from '../../app/app.js';
import { SheafError } from '../../core/errors.js';
import type { Transaction } from '../../db/database.js';
import type { WorkflowRow } from '../../db/tables/workspaces.js';
import { allowsSender, type EmailConfig } from '../../nodes/triggers/email.js';
import { workflowById } from '../../workflows/workflow-rows.js';
import { type MailSummary, recordMail } from './mail-log.js';
import { type Message, TOO_LARGE } from './message.js';
import { isLive, type Trigger } from './triggers.js';

/** The first of these triggers that allows the sender takes the message. */
export interface Recipient {
  workflow: WorkflowRow;
  triggers: Trigger<EmailConfig>[];
}

/** Starts all of a message's runs or none, and resolves once that is on disk. Throws if the database fails. */
export async function deliver(
  app: App,
  { workflow, triggers }: Recipient,
  message: Message,
): Promise<MailRecord> {
  const { from } = message.summary;
  const trigger = triggers.find(({ config }) => allowsSender(config, from));
  const full = await app.queueLimit.refusal(workflow.workspace_id);
  return recordMail(app, workflow, message.summary, async (tx) => {
    if (!trigger) {
      const reason = `${from ?? 'A message with no sender'} is not among the trigger's allowed senders.`;
      return { status: 'refused', reason, runs: [] };
    }
    if (full) return { status: 'deferred', reason: full.message, runs: [] };
    try {
      const runs = await tx.savepoint(() => startRuns(app, tx, workflow, trigger.node, message));
      return { status: 'accepted', reason: null, runs };
    } catch (error) {
      if (!(error instanceof SheafError)) throw error;
      return { status: 'deferred', reason: error.message, runs: [] };
    }
  });
}

export function refuseTooLarge(app: App, workflow: WorkflowRow, known: Omit<MailSummary, 'skipped'>) {
  return recordMail(app, workflow, { ...known, skipped: [] }, () => ({
    status: 'refused',
    reason: TOO_LARGE,
    runs: [],
  }));
}

async function startRuns(app: App, tx: Transaction, seen: WorkflowRow, trigger: string, message: Message) {
  const workflow = await workflowById(tx, seen.id);
  if (!isLive(workflow) || workflow.active_version !== seen.active_version) {
    throw new SheafError('workflow_changed', 'The workflow was paused or changed while the message came in.');
  }
  const { payload, textTruncated, documents } = message;
  const { via, messageId, skipped } = message.summary;
  const input = {
    payload,
    metadata: { via, messageId, documents: documents.length, skipped, textTruncated },
  };
  const runs: MailRecord['runs'] = [];
  for (const document of documents) {
    const { run } = await app.engine.intake.enqueue(tx, { workflow, trigger, input, document });
    runs.push({ id: run.id, document: document.name });
  }
  return runs;
}
