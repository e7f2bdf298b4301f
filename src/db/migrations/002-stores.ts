import { sql } from 'kysely';
import { childOf, type Migration, primary, required } from './migration.js';

/**
 * The tables under `stores` have no foreign keys. Every write would pay for the check, and the store's lock
 * already keeps a write and the store's deletion apart.
 */
export const stores: Migration = ({ builder: { schema }, text, serial, name }) => {
  const compact = name === 'sqlite' ? sql`without rowid` : sql``;
  // SQLite ends every index with the row's number by itself.
  const writeOrder = name === 'sqlite' ? ['written_at'] : ['written_at', 'seq'];
  return [
    schema
      .createTable('stores')
      .addColumn('id', text, primary)
      .addColumn('workspace_id', text, childOf('workspaces.id'))
      .addColumn('slug', text, required)
      .addColumn('name', text, required)
      .addColumn('description', text)
      .addColumn('schema', text, required)
      .addColumn('max_entries_per_key', 'integer')
      .addColumn('max_age_days', 'integer')
      .addColumn('queue_fields', text, required)
      .addColumn('created_at', 'bigint', required)
      .addColumn('updated_at', 'bigint', required)
      .addUniqueConstraint('stores_slug', ['workspace_id', 'slug']),

    schema
      .createTable('store_keys')
      .addColumn('store_id', text, required)
      .addColumn('key', text, required)
      .addColumn('entry_count', 'bigint', (column) => column.notNull().check(sql`entry_count >= 0`))
      .addColumn('written_at', 'bigint', required)
      .addPrimaryKeyConstraint('store_keys_key', ['store_id', 'key'])
      .modifyEnd(compact),

    schema
      .createTable('store_entries')
      .addColumn('seq', serial.type, serial.column)
      .addColumn('store_id', text, required)
      .addColumn('key', text, required)
      .addColumn('entry_id', text)
      .addColumn('written_at', 'bigint', required)
      .addColumn('run_id', text)
      .addColumn('value', text, required)
      .addColumn('sealed', text),
    schema
      .createIndex('store_entries_by_key')
      .on('store_entries')
      .columns(['store_id', 'key', ...writeOrder]),
    schema
      .createIndex('store_entries_by_time')
      .on('store_entries')
      .columns(['store_id', ...writeOrder]),
    schema
      .createIndex('store_entries_by_id')
      .on('store_entries')
      .columns(['store_id', 'key', 'entry_id'])
      .unique()
      .where('entry_id', 'is not', null),

    schema
      .createTable('store_gaps')
      .addColumn('store_id', text, required)
      .addColumn('field', text, required)
      .addColumn('key', text, required)
      .addPrimaryKeyConstraint('store_gaps_key', ['store_id', 'field', 'key'])
      .modifyEnd(compact),

    schema
      .createTable('store_receipts')
      .addColumn('chain_id', text, required)
      .addColumn('fingerprint', text, required)
      .addPrimaryKeyConstraint('store_receipts_key', ['chain_id', 'fingerprint'])
      .modifyEnd(compact),
  ];
};
