import { sql } from 'kysely';
import { childOf, type Migration, primary, required, zero } from './migration.js';

/** What runs wait for: people's decisions, and documents that belong together. */
export const reviews: Migration = ({ builder: { schema }, text }) => [
  schema
    .createTable('reviews')
    .addColumn('id', text, primary)
    .addColumn('workspace_id', text, required)
    .addColumn('workflow_id', text, required)
    .addColumn('run_id', text, childOf('runs.id'))
    .addColumn('node', text, required)
    .addColumn('document_id', text)
    .addColumn('status', text, required)
    .addColumn('sealed', 'integer', zero)
    .addColumn('assignee', text)
    .addColumn('created_at', 'bigint', required)
    .addColumn('due_at', 'bigint')
    .addColumn('closed_at', 'bigint')
    .addColumn('notice_at', 'bigint')
    .addColumn('notices', 'integer', zero)
    .addColumn('task', text, required)
    .addColumn('draft', text)
    .addColumn('decision', text)
    .addCheckConstraint('reviews_closed', sql`(closed_at is null) = (status = 'pending')`),
  schema.createIndex('reviews_by_status').on('reviews').columns(['workspace_id', 'status', 'id']),
  schema.createIndex('reviews_by_run').on('reviews').column('run_id'),
  schema
    .createIndex('reviews_to_notify')
    .on('reviews')
    .column('notice_at')
    .where('notice_at', 'is not', null),

  schema
    .createTable('correlation_members')
    .addColumn('id', text, primary)
    .addColumn('workspace_id', text, required)
    .addColumn('gathering', text, required)
    .addColumn('role', text, required)
    .addColumn('identity', text, required)
    .addColumn('run_id', text, required)
    .addColumn('document_id', text)
    .addColumn('leads', 'integer', zero)
    .addColumn('sealed', 'integer', zero)
    .addColumn('arrived_at', 'bigint', required)
    .addColumn('used_by', text)
    .addColumn('used_in', text)
    .addColumn('expires_at', 'bigint')
    .addColumn('details', text, required),
  schema
    .createIndex('correlation_members_by_gathering')
    .on('correlation_members')
    .columns(['gathering', 'id']),
  schema
    .createIndex('correlation_members_unused')
    .on('correlation_members')
    .columns(['workspace_id', 'id'])
    .where(sql.ref('used_by'), 'is', null),
  schema.createIndex('correlation_members_by_document').on('correlation_members').column('document_id'),
];
