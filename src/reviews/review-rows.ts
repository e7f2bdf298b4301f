import { SheafError } from '../core/errors.js';
import type { PageRequest } from '../core/page.js';
import type { Reader, Transaction } from '../db/database.js';
import type { Sql } from '../db/dialect.js';
import { query } from '../db/query.js';
import type { ReviewRow } from '../db/tables/reviews.js';

export interface ReviewFilter extends PageRequest {
  status?: ReviewRow['status'] | undefined;
  /** An email address. Null is those with no assignee. */
  assignee?: string | null | undefined;
  workflowId?: string | undefined;
  runId?: string | undefined;
  /** Leaves out the reviews of sensitive runs. */
  openOnly?: boolean | undefined;
}

function reviewsOf(db: Sql, workspaceId: string) {
  return db
    .selectFrom('reviews')
    .leftJoin('workflows', 'workflows.id', 'reviews.workflow_id')
    .leftJoin('documents', 'documents.id', 'reviews.document_id')
    .selectAll('reviews')
    .select(['workflows.slug', 'documents.name', 'documents.type', 'documents.size', 'documents.pages'])
    .select(['documents.sha256', 'documents.duplicate_of'])
    .where('reviews.workspace_id', '=', workspaceId);
}

const selectOne = query((db, { workspaceId, id }: { workspaceId: string; id: string }) =>
  reviewsOf(db, workspaceId).where('reviews.id', '=', id),
);

export type JoinedReview = NonNullable<typeof selectOne.row>;

export async function getReview(db: Reader, workspaceId: string, id: string): Promise<JoinedReview> {
  const row = await db.first(selectOne, { workspaceId, id });
  if (!row) throw new SheafError('review_not_found', `There is no review "${id}".`);
  return row;
}

/** The pending ones are a queue, oldest first. Any other list is a history, newest first. */
export function listReviews(db: Reader, workspaceId: string, filter: ReviewFilter): Promise<JoinedReview[]> {
  const { status, assignee, workflowId, runId, cursor } = filter;
  const isQueue = status === 'pending';
  const equals = {
    status,
    workflow_id: workflowId,
    run_id: runId,
    assignee: typeof assignee === 'string' ? assignee.toLowerCase() : assignee,
    sealed: filter.openOnly ? 0 : undefined,
  };
  const select = query((sql) =>
    reviewsOf(sql, workspaceId)
      .where((eb) => eb.and(equals))
      .$if(cursor !== undefined, (rows) => rows.where('reviews.id', isQueue ? '>' : '<', cursor ?? ''))
      .orderBy('reviews.id', isQueue ? 'asc' : 'desc')
      .limit(filter.limit + 1),
  );
  return db.all(select);
}

export async function insertReview(tx: Transaction, row: ReviewRow): Promise<void> {
  await tx.run(query((db) => db.insertInto('reviews').values(row)));
}

/** Gives false if the review is no longer pending. */
export async function updatePending(
  tx: Transaction,
  id: string,
  changes: Partial<ReviewRow>,
): Promise<boolean> {
  const update = query((db) =>
    db.updateTable('reviews').set(changes).where('id', '=', id).where('status', '=', 'pending'),
  );
  return (await tx.run(update)) > 0;
}

export function closeReview(
  tx: Transaction,
  id: string,
  status: ReviewRow['status'],
  now: number,
  decision: string | null = null,
) {
  return updatePending(tx, id, { status, closed_at: now, notice_at: null, draft: null, decision });
}
