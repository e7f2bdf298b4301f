import { sql } from 'kysely';
import type { DocumentListing } from '../api/documents.js';
import type { RunStatus } from '../api/runs.js';
import { isoTime } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { type Paged, type PageRequest, toPage } from '../core/page.js';
import type { Reader } from '../db/database.js';
import type { Sql } from '../db/dialect.js';
import { query } from '../db/query.js';
import { containsText } from '../db/search.js';
import { joinedSlug } from '../runs/history.js';
import { toDocumentRecord } from './catalog.js';

export interface DocumentFilter extends PageRequest {
  search?: string | undefined;
  /** Of the document's latest run. */
  status?: RunStatus | undefined;
}

function withLatestRun(db: Sql, workspaceId: string) {
  // A called workflow may have ended while its caller still waits, and it is the caller that speaks for the document.
  const latest = sql<string>`(select max(own.id) from runs own
    where own.document_id = documents.id and own.dry_run = 0
      and not exists (select 1 from runs caller where caller.id = own.parent_id and caller.document_id = documents.id))`;
  return db
    .selectFrom('documents')
    .leftJoin('runs as run', (join) => join.on('run.id', '=', latest))
    .leftJoin('workflows', 'workflows.id', 'run.workflow_id')
    .selectAll('documents')
    .select([
      'run.id as run_id',
      'run.status',
      'run.created_at as run_at',
      'run.workflow_id',
      'workflows.slug',
    ])
    .where('documents.workspace_id', '=', workspaceId)
    .where('documents.removed_at', 'is', null);
}

const selectOne = query((db, { workspaceId, id }: { workspaceId: string; id: string }) =>
  withLatestRun(db, workspaceId).where('documents.id', '=', id),
);

export async function documentListing(db: Reader, workspaceId: string, id: string): Promise<DocumentListing> {
  const row = await db.first(selectOne, { workspaceId, id });
  if (!row) throw new SheafError('document_not_found', `There is no document "${id}".`);
  return toListing(row);
}

/** Newest first. Files that came in only for a dry run are left out. */
export async function listDocuments(
  db: Reader,
  workspaceId: string,
  filter: DocumentFilter,
): Promise<Paged<DocumentListing>> {
  const { cursor, search, status, limit } = filter;
  const conditions = [
    cursor && sql<boolean>`documents.id < ${cursor}`,
    search && containsText('documents.name', search),
    status && sql<boolean>`run.status = ${status}`,
    // Runs in any other status are few and have an index, which saves looking up every document's latest run.
    status &&
      status !== 'completed' &&
      sql<boolean>`documents.id in (select document_id from runs
        where workspace_id = ${workspaceId} and status = ${status} and status != 'completed')`,
  ].filter((condition) => typeof condition === 'object');
  const select = query((db) =>
    withLatestRun(db, workspaceId)
      .where('documents.dry_run', '=', 0)
      .where((eb) => eb.and(conditions))
      .orderBy('documents.id', 'desc')
      .limit(limit + 1),
  );
  return toPage(await db.all(select), limit, (row) => row.id, toListing);
}

/** The id of each of these runs' documents, by run id. */
export async function documentIdsOfRuns(db: Reader, runIds: string[]): Promise<Map<string, string | null>> {
  if (runIds.length === 0) return new Map();
  const runs = await db.all(
    query((db) => db.selectFrom('runs').select(['id', 'document_id']).where('id', 'in', runIds)),
  );
  return new Map(runs.map(({ id, document_id }) => [id, document_id]));
}

function toListing(row: NonNullable<typeof selectOne.row>): DocumentListing {
  const { run_id: id, status, run_at, workflow_id: workflowId, slug } = row;
  const workflow = joinedSlug({ slug });
  return {
    ...toDocumentRecord(row),
    partOf: row.part_of,
    createdAt: isoTime(row.created_at),
    latestRun:
      id && status && workflowId
        ? { id, workflow, workflowId, status, createdAt: isoTime(run_at ?? 0) }
        : null,
  };
}
