import { sql } from 'kysely';
import { childOf, type Migration, primary, required, zero } from './migration.js';

export const runs: Migration = ({ builder: { schema }, text, serial }) => {
  /** An index of only the rows that have a value, so that finished runs do not weigh on it. */
  const sparse = (name: string, column: string, ...more: string[]) =>
    schema
      .createIndex(name)
      .on('runs')
      .columns([column, ...more])
      .where(sql.ref(column), 'is not', null);

  return [
    schema.createTable('runners').addColumn('id', text, primary).addColumn('lease_until', 'bigint', required),

    schema
      .createTable('runs')
      .addColumn('id', text, primary)
      .addColumn('workspace_id', text, required)
      .addColumn('workflow_id', text, required)
      .addColumn('version', 'integer', required)
      .addColumn('trigger', text, required)
      .addColumn('status', text, required)
      .addColumn('dry_run', 'integer', zero)
      .addColumn('mocks', 'integer', zero)
      .addColumn('sealed', 'integer', zero)
      .addColumn('document_id', text)
      .addColumn('chain_id', text, required)
      .addColumn('call_path', text, required)
      .addColumn('depth', 'integer', zero)
      .addColumn('parent_id', text)
      .addColumn('retry_of', text)
      .addColumn('idempotency_key', text)
      .addColumn('request_hash', text)
      .addColumn('lane', text)
      .addColumn('lane_state', text)
      .addColumn('owner', text)
      .addColumn('epoch', 'integer', zero)
      .addColumn('takeovers', 'integer', zero)
      .addColumn('wake_at', 'bigint')
      .addColumn('heavy', 'integer', zero)
      .addColumn('inbox_size', 'integer', zero)
      .addColumn('commits', 'integer', zero)
      .addColumn('credits', 'integer', zero)
      .addColumn('created_at', 'bigint', required)
      .addColumn('started_at', 'bigint')
      .addColumn('finished_at', 'bigint')
      .addColumn('input', text)
      .addColumn('result', text)
      .addForeignKeyConstraint('runs_version', ['workflow_id', 'version'], 'workflow_versions', [
        'workflow_id',
        'version',
      ])
      .addCheckConstraint(
        'runs_finished',
        sql`(finished_at is null) = (status = 'queued' or status = 'running' or status = 'waiting')`,
      )
      .addCheckConstraint('runs_at_rest', sql`finished_at is null or (owner is null and wake_at is null)`),
    schema.createIndex('runs_by_workflow').on('runs').columns(['workflow_id', 'id']),
    schema
      .createIndex('runs_not_completed')
      .on('runs')
      .columns(['workspace_id', 'status', 'id'])
      .where('status', '!=', 'completed'),
    schema
      .createIndex('runs_by_chain')
      .on('runs')
      .columns(['chain_id', 'call_path'])
      .where(sql<boolean>`chain_id != id`),
    schema.createIndex('runs_due').on('runs').columns(['heavy', 'wake_at']).where('wake_at', 'is not', null),
    sparse('runs_by_owner', 'owner'),
    sparse('runs_by_parent', 'parent_id'),
    sparse('runs_by_document', 'document_id'),
    sparse('runs_by_lane', 'lane', 'lane_state', 'id'),
    sparse('runs_by_idempotency_key', 'idempotency_key', 'workflow_id').unique(),

    schema
      .createTable('journal')
      .addColumn('run_id', text, childOf('runs.id'))
      .addColumn('commit', 'integer', required)
      .addColumn('steps', text)
      .addColumn('item_steps', text)
      .addPrimaryKeyConstraint('journal_key', ['run_id', 'commit']),
    // Lets a run's top level be read without passing over the commits that hold only loop items.
    schema
      .createIndex('journal_top_level')
      .on('journal')
      .columns(['run_id', 'commit'])
      .where(sql.ref('steps'), 'is not', null),

    schema
      .createTable('run_spools')
      .addColumn('run_id', text, childOf('runs.id'))
      .addColumn('name', text, required)
      .addColumn('commit', 'integer', required)
      .addColumn('items', text, required)
      .addPrimaryKeyConstraint('run_spools_key', ['run_id', 'name', 'commit']),

    schema
      .createTable('run_inbox')
      .addColumn('seq', serial.type, serial.column)
      .addColumn('run_id', text, childOf('runs.id'))
      .addColumn('name', text, required)
      .addColumn('payload', text, required),
    schema.createIndex('run_inbox_by_run').on('run_inbox').columns(['run_id', 'seq']),

    schema
      .createTable('downloads')
      .addColumn('id', text, primary)
      .addColumn('run_id', text, childOf('runs.id'))
      .addColumn('blob', text, required)
      .addColumn('details', text, required)
      .addColumn('sealed', 'integer', zero),
    schema.createIndex('downloads_by_run').on('downloads').column('run_id'),
    schema.createIndex('downloads_by_blob').on('downloads').column('blob'),
  ];
};
