import { childOf, type Migration, required } from './migration.js';

export const connectors: Migration = ({ builder: { schema }, text }) => [
  schema
    .createTable('connector_creates')
    .addColumn('connection_id', text, childOf('connections.id'))
    .addColumn('step_key', text, required)
    .addColumn('subject', text, required)
    .addColumn('request_key', text, required)
    .addColumn('request_id', text, required)
    .addColumn('earlier_ids', text, required)
    .addColumn('record_id', text)
    .addColumn('quiet_until', 'bigint', required)
    .addColumn('created_at', 'bigint', required)
    .addPrimaryKeyConstraint('connector_creates_key', ['connection_id', 'step_key']),
  schema
    .createIndex('connector_creates_subject')
    .on('connector_creates')
    .columns(['connection_id', 'subject']),

  schema
    .createTable('connector_turns')
    .addColumn('connection_id', text, childOf('connections.id'))
    .addColumn('subject', text, required)
    .addColumn('owner', text, required)
    .addColumn('held_until', 'bigint', required)
    .addPrimaryKeyConstraint('connector_turns_key', ['connection_id', 'subject']),
];
