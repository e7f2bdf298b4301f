import { childOf, type Migration, primary, required } from './migration.js';

/** What Extract remembers: reviewers' corrections, the lessons drawn from them, and models' answers. */
export const extraction: Migration = ({ builder: { schema }, text }) => [
  schema
    .createTable('corrections')
    .addColumn('id', text, primary)
    .addColumn('workspace_id', text, childOf('workspaces.id'))
    .addColumn('details', text, required),
  schema.createIndex('corrections_by_workspace').on('corrections').columns(['workspace_id', 'id']),

  schema
    .createTable('suppliers')
    .addColumn('id', text, primary)
    .addColumn('workspace_id', text, childOf('workspaces.id'))
    .addColumn('schema_name', text, required)
    .addColumn('details', text, required),
  schema.createIndex('suppliers_by_workspace').on('suppliers').columns(['workspace_id', 'id']),

  schema
    .createTable('supplier_keys')
    .addColumn('digest', text, required)
    .addColumn('supplier_id', text, childOf('suppliers.id'))
    .addPrimaryKeyConstraint('supplier_keys_key', ['digest', 'supplier_id']),
  schema.createIndex('supplier_keys_by_supplier').on('supplier_keys').column('supplier_id'),

  schema
    .createTable('lessons')
    .addColumn('id', text, primary)
    .addColumn('supplier_id', text, childOf('suppliers.id'))
    .addColumn('path', text, required)
    .addColumn('details', text, required)
    .addUniqueConstraint('lessons_path', ['supplier_id', 'path']),

  schema
    .createTable('model_answers')
    .addColumn('digest', text, primary)
    .addColumn('sha256', text, required)
    .addColumn('answer', text, required),
];
