import { childOf, type Migration, primary, required, zero } from './migration.js';

/** Workspaces, and the workflows and documents in them. */
export const workspaces: Migration = ({ builder: { schema }, text }) => [
  schema.createTable('settings').addColumn('name', text, primary).addColumn('value', text, required),

  schema
    .createTable('workspaces')
    .addColumn('id', text, primary)
    .addColumn('slug', text, (column) => column.notNull().unique())
    .addColumn('name', text, required)
    .addColumn('settings', text, required)
    .addColumn('created_at', 'bigint', required),

  schema
    .createTable('workflows')
    .addColumn('id', text, primary)
    .addColumn('workspace_id', text, childOf('workspaces.id'))
    .addColumn('slug', text, required)
    .addColumn('name', text, required)
    .addColumn('description', text)
    .addColumn('layout', text)
    .addColumn('latest_version', 'integer', required)
    .addColumn('active_version', 'integer')
    .addColumn('paused', 'integer', zero)
    .addColumn('created_at', 'bigint', required)
    .addColumn('updated_at', 'bigint', required)
    .addColumn('deleted_at', 'bigint')
    .addUniqueConstraint('workflows_slug', ['workspace_id', 'slug']),

  schema
    .createTable('workflow_versions')
    .addColumn('workflow_id', text, childOf('workflows.id'))
    .addColumn('version', 'integer', required)
    .addColumn('behaviour', text, required)
    .addColumn('bindings', text, required)
    .addColumn('created_at', 'bigint', required)
    .addColumn('created_by', text)
    .addPrimaryKeyConstraint('workflow_versions_key', ['workflow_id', 'version']),

  schema
    .createTable('documents')
    .addColumn('id', text, primary)
    .addColumn('workspace_id', text, childOf('workspaces.id'))
    .addColumn('name', text, required)
    .addColumn('type', text, required)
    .addColumn('size', 'bigint', required)
    .addColumn('pages', 'integer')
    .addColumn('sha256', text, required)
    .addColumn('duplicate_of', text)
    .addColumn('part_of', text)
    .addColumn('dry_run', 'integer', zero)
    .addColumn('removed_at', 'bigint')
    .addColumn('created_at', 'bigint', required),
  schema.createIndex('documents_by_hash').on('documents').columns(['sha256', 'workspace_id', 'id']),
  schema.createIndex('documents_by_workspace').on('documents').columns(['workspace_id', 'id']),

  schema
    .createTable('document_readings')
    .addColumn('sha256', text, required)
    .addColumn('variant', text, required)
    .addColumn('blob', text, required)
    .addPrimaryKeyConstraint('document_readings_key', ['sha256', 'variant']),
  schema.createIndex('document_readings_by_blob').on('document_readings').column('blob'),
];
