import { childOf, type Migration, primary, required, zero } from './migration.js';

/** What the triggers that start runs by themselves must remember: ticks, mail received, and places in mailboxes. */
export const intake: Migration = ({ builder: { schema }, text }) => [
  schema
    .createTable('schedules')
    .addColumn('workflow_id', text, childOf('workflows.id'))
    .addColumn('node', text, required)
    .addColumn('rule', text, required)
    .addColumn('next_at', 'bigint', required)
    .addPrimaryKeyConstraint('schedules_key', ['workflow_id', 'node']),

  schema
    .createTable('mail')
    .addColumn('id', text, primary)
    .addColumn('workspace_id', text, required)
    .addColumn('workflow_id', text, childOf('workflows.id'))
    .addColumn('fingerprint', text, required)
    .addColumn('status', text, required)
    .addColumn('deliveries', 'integer', required)
    .addColumn('received_at', 'bigint', required)
    .addColumn('details', text, required)
    .addUniqueConstraint('mail_once', ['workflow_id', 'fingerprint']),
  schema.createIndex('mail_by_workspace').on('mail').columns(['workspace_id', 'id']),
  schema.createIndex('mail_by_workflow').on('mail').columns(['workflow_id', 'id']),

  schema
    .createTable('mailboxes')
    .addColumn('id', text, primary)
    .addColumn('workflow_id', text, childOf('workflows.id'))
    .addColumn('numbering', text)
    .addColumn('last_uid', 'bigint', zero)
    .addColumn('due_at', 'bigint', required)
    .addColumn('holder', text)
    .addColumn('checked_at', 'bigint')
    .addColumn('problem', text),

  schema
    .createTable('mailbox_queue')
    .addColumn('mailbox_id', text, childOf('mailboxes.id'))
    .addColumn('uid', 'bigint', required)
    .addColumn('attempts', 'integer', zero)
    .addColumn('due_at', 'bigint', zero)
    .addPrimaryKeyConstraint('mailbox_queue_key', ['mailbox_id', 'uid']),
];
