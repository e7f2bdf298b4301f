import { sql } from 'kysely';
import { childOf, type Migration, primary, required } from './migration.js';

export const connections: Migration = ({ builder: { schema }, text }) => [
  schema
    .createTable('connections')
    .addColumn('id', text, primary)
    .addColumn('workspace_id', text, childOf('workspaces.id'))
    .addColumn('name', text, required)
    .addColumn('type', text, required)
    .addColumn('status', text, required)
    .addColumn('settings', text, required)
    .addColumn('secrets', text, required)
    .addColumn('secret_names', text, required)
    .addColumn('tokens', text)
    .addColumn('refresh_owner', text)
    .addColumn('refresh_until', 'bigint')
    .addColumn('created_at', 'bigint', required)
    .addColumn('updated_at', 'bigint', required)
    .addUniqueConstraint('connections_name', ['workspace_id', 'name']),

  schema
    .createTable('signing_keys')
    .addColumn('id', text, primary)
    .addColumn('workspace_id', text, childOf('workspaces.id'))
    .addColumn('secret', text, required)
    .addColumn('created_at', 'bigint', required)
    .addColumn('expires_at', 'bigint'),
  schema
    .createIndex('signing_keys_current')
    .on('signing_keys')
    .column('workspace_id')
    .unique()
    .where(sql.ref('expires_at'), 'is', null),
];
