import { SheafError } from '../core/errors.js';
import { didYouMean } from '../core/suggest.js';
import type { Reader } from '../db/database.js';
import type { Sql } from '../db/dialect.js';
import { query } from '../db/query.js';
import type { WorkflowRow } from '../db/tables/workspaces.js';
import type { ResourceKind } from '../definition/fields.js';
import type { WorkflowFile } from '../definition/file.js';
import { findResource } from '../definition/resources.js';

/** The part of a file that decides what a run does. A change to it makes a version. */
export type Behaviour = Pick<WorkflowFile, 'nodes' | 'output' | 'concurrency'> & {
  /** Only the stores that the file declared and that were not created: a dry run reads them as empty. */
  stores?: WorkflowFile['stores'];
};

/** What each id in a version was called when it was saved. Stores that the file only declared are here too. */
export type Bindings = Record<string, { kind: ResourceKind; name: string }>;

export interface Version {
  version: number;
  behaviour: Behaviour;
  bindings: Bindings;
  createdAt: number;
  createdBy: string | null;
}

const living = (db: Sql, workspaceId: string) =>
  db
    .selectFrom('workflows')
    .selectAll()
    .where('workspace_id', '=', workspaceId)
    .where('deleted_at', 'is', null);

const selectAll = query((db, { workspaceId }: { workspaceId: string }) =>
  living(db, workspaceId).orderBy('slug'),
);
const selectBySlug = query((db, { workspaceId, slug }: { workspaceId: string; slug: string }) =>
  living(db, workspaceId).where('slug', '=', slug),
);
const selectById = query((db, { id }: { id: string }) =>
  db.selectFrom('workflows').selectAll().where('id', '=', id),
);
const selectVersion = query((db, { id, version }: { id: string; version: number }) =>
  db.selectFrom('workflow_versions').selectAll().where('workflow_id', '=', id).where('version', '=', version),
);

export function listWorkflows(db: Reader, workspaceId: string): Promise<WorkflowRow[]> {
  return db.all(selectAll, { workspaceId });
}

/** Finds a deleted workflow too. */
export function workflowById(db: Reader, id: string): Promise<WorkflowRow | undefined> {
  return db.first(selectById, { id });
}

/** By slug, id or name. */
export async function getWorkflow(db: Reader, workspaceId: string, reference: string): Promise<WorkflowRow> {
  const bySlug = await db.first(selectBySlug, { workspaceId, slug: reference });
  if (bySlug) return bySlug;
  const all = await listWorkflows(db, workspaceId);
  const found = findResource(reference, all);
  if (found) return found;
  const hint = didYouMean(
    reference,
    all.map(({ slug }) => slug),
  );
  throw new SheafError('workflow_not_found', `There is no workflow "${reference}".${hint}`);
}

export async function getVersion(
  db: Reader,
  workflow: Pick<WorkflowRow, 'id'>,
  version: number,
): Promise<Version> {
  const row = await db.first(selectVersion, { id: workflow.id, version });
  if (!row) throw new SheafError('version_not_found', `The workflow has no version ${version}.`);
  return {
    version,
    behaviour: JSON.parse(row.behaviour),
    bindings: JSON.parse(row.bindings),
    createdAt: row.created_at,
    createdBy: row.created_by,
  };
}
