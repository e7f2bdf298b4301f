import type { ColumnDefinitionBuilder } from 'kysely';
import { childOf, type Migration, primary, required } from './migration.js';

const unique = (column: ColumnDefinitionBuilder) => column.notNull().unique();

export const accounts: Migration = ({ builder: { schema }, text }) => [
  schema
    .createTable('users')
    .addColumn('id', text, primary)
    .addColumn('email', text, unique)
    .addColumn('name', text, required)
    .addColumn('password_hash', text, required)
    .addColumn('created_at', 'bigint', required),

  schema
    .createTable('members')
    .addColumn('workspace_id', text, childOf('workspaces.id'))
    .addColumn('user_id', text, childOf('users.id'))
    .addColumn('role', text, required)
    .addColumn('created_at', 'bigint', required)
    .addPrimaryKeyConstraint('members_key', ['workspace_id', 'user_id']),

  schema
    .createTable('sessions')
    .addColumn('hash', text, primary)
    .addColumn('user_id', text, required)
    .addColumn('workspace_id', text, required)
    .addColumn('expires_at', 'bigint', required)
    .addForeignKeyConstraint(
      'sessions_member',
      ['workspace_id', 'user_id'],
      'members',
      ['workspace_id', 'user_id'],
      (key) => key.onDelete('cascade'),
    ),

  schema
    .createTable('invitations')
    .addColumn('id', text, primary)
    .addColumn('hash', text, unique)
    .addColumn('workspace_id', text, childOf('workspaces.id'))
    .addColumn('email', text, required)
    .addColumn('role', text, required)
    .addColumn('created_at', 'bigint', required)
    .addColumn('expires_at', 'bigint', required),

  schema
    .createTable('password_links')
    .addColumn('hash', text, primary)
    .addColumn('user_id', text, (column) => column.references('users.id').onDelete('cascade'))
    .addColumn('expires_at', 'bigint', required),

  schema
    .createTable('password_attempts')
    .addColumn('subject', text, primary)
    .addColumn('count', 'integer', required)
    .addColumn('expires_at', 'bigint', required),

  schema
    .createTable('api_keys')
    .addColumn('id', text, primary)
    .addColumn('hash', text, unique)
    .addColumn('workspace_id', text, childOf('workspaces.id'))
    .addColumn('name', text, required)
    .addColumn('role', text, required)
    .addColumn('prefix', text, required)
    .addColumn('created_at', 'bigint', required)
    .addColumn('created_by', text, required),

  schema
    .createTable('audit_log')
    .addColumn('id', text, primary)
    .addColumn('workspace_id', text, childOf('workspaces.id'))
    .addColumn('created_at', 'bigint', required)
    .addColumn('actor_id', text, required)
    .addColumn('actor_name', text, required)
    .addColumn('action', text, required)
    .addColumn('subject_id', text, required)
    .addColumn('subject_name', text, required)
    .addColumn('details', text, required),
  schema.createIndex('audit_log_by_workspace').on('audit_log').columns(['workspace_id', 'id']),
];
