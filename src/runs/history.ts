import { sql } from 'kysely';
import type {
  DocumentRecord,
  RunListing,
  RunRecord,
  RunStatus,
  RunSummary,
  StepRecord,
} from '../api/runs.js';
import { SheafError } from '../core/errors.js';
import { type Paged, type PageRequest, toPage } from '../core/page.js';
import type { Codec } from '../crypto/codec.js';
import type { Reader } from '../db/database.js';
import type { Sql } from '../db/dialect.js';
import { query } from '../db/query.js';
import { containsText } from '../db/search.js';
import { type ItemStepFilter, readItemSteps, readSteps } from './journal.js';
import { type RunParts, toRunRecord, toRunSummary, toStepRecord } from './record.js';

export interface RunFilter extends PageRequest {
  workflowId?: string | undefined;
  status?: RunStatus | undefined;
  dryRun?: boolean | undefined;
  documentId?: string | undefined;
  parentId?: string | undefined;
  /** The retries of this run. */
  retryOf?: string | undefined;
  from?: number | undefined;
  to?: number | undefined;
  /** Found in a run's id, its document's name, or its output or error unless those are encrypted. */
  search?: string | undefined;
}

function runsOf(db: Sql, workspaceId: string) {
  return (
    db
      .selectFrom('runs')
      // A left join keeps SQLite walking the runs in order, where it would otherwise sort them all.
      .leftJoin('workflows', 'workflows.id', 'runs.workflow_id')
      .leftJoin('documents', 'documents.id', 'runs.document_id')
      .selectAll('runs')
      .select(['workflows.slug', 'documents.name', 'documents.type', 'documents.size', 'documents.pages'])
      .select(['documents.sha256', 'documents.duplicate_of'])
      .where('runs.workspace_id', '=', workspaceId)
  );
}

const selectRun = query((db, { workspaceId, id }: { workspaceId: string; id: string }) =>
  runsOf(db, workspaceId).where('runs.id', '=', id),
);

type JoinedRow = NonNullable<typeof selectRun.row>;

const laterTry = sql<string | null>`(select later.id from runs later
  where later.chain_id = runs.chain_id and later.chain_id != later.id
    and later.call_path = runs.call_path and later.id > runs.id limit 1)`;

export function runNotFound(id: string): SheafError {
  return new SheafError('run_not_found', `There is no run "${id}".`);
}

/** Reads runs as users see them. */
export class RunHistory {
  constructor(
    private readonly db: Reader,
    private readonly codec: Codec,
  ) {}

  async summary(workspaceId: string, id: string): Promise<RunSummary> {
    return toRunSummary(await this.parts(workspaceId, id));
  }

  async record(workspaceId: string, id: string): Promise<RunRecord> {
    const parts = await this.parts(workspaceId, id);
    return toRunRecord(parts, await readSteps(this.db, this.codec, id));
  }

  async itemSteps(workspaceId: string, id: string, filter: ItemStepFilter): Promise<Paged<StepRecord>> {
    await this.parts(workspaceId, id);
    const { items, next } = await readItemSteps(this.db, this.codec, id, filter);
    return { items: items.map(toStepRecord), next };
  }

  /** Newest first. */
  async list(workspaceId: string, filter: RunFilter): Promise<Paged<RunListing>> {
    const select = query((db) => {
      const runs = runsOf(db, workspaceId)
        .select(laterTry.as('later_try'))
        .orderBy('runs.id', 'desc')
        .limit(filter.limit + 1);
      return conditionsOf(filter).reduce((narrowed, condition) => narrowed.where(condition), runs);
    });
    const present = (row: JoinedRow & { later_try: string | null }) => ({
      ...toRunSummary(this.toParts(row)),
      retried: row.later_try !== null,
    });
    return toPage(await this.db.all(select), filter.limit, (row) => row.id, present);
  }

  private async parts(workspaceId: string, id: string): Promise<RunParts> {
    const row = await this.db.first(selectRun, { workspaceId, id });
    if (!row) throw runNotFound(id);
    return this.toParts(row);
  }

  private toParts(row: JoinedRow): RunParts {
    return {
      run: row,
      workflow: joinedSlug(row),
      document: joinedDocument(row),
      result: row.result === null ? null : this.codec.decode(row.result),
    };
  }
}

/** A deleted workflow's slug carries a suffix, to free the name. */
export function joinedSlug({ slug }: { slug: string | null }): string {
  return slug?.split('~')[0] ?? '';
}

type DocumentColumns = 'document_id' | 'name' | 'type' | 'size' | 'pages' | 'sha256' | 'duplicate_of';

export function joinedDocument(row: Pick<JoinedRow, DocumentColumns>): DocumentRecord | null {
  const { document_id: id, name, type, size, pages, sha256, duplicate_of: duplicateOf } = row;
  return sha256 === null ? null : ({ id, name, type, size, pages, sha256, duplicateOf } as DocumentRecord);
}

function conditionsOf(filter: RunFilter) {
  const compare = (column: string, operator: string, value: string | number | undefined) =>
    value !== undefined && sql<boolean>`${sql.ref(`runs.${column}`)} ${sql.raw(operator)} ${value}`;
  const { status, search, retryOf } = filter;
  return [
    compare('id', '<', filter.cursor),
    compare('workflow_id', '=', filter.workflowId),
    compare('status', '=', status),
    compare('dry_run', '=', filter.dryRun === undefined ? undefined : Number(filter.dryRun)),
    compare('document_id', '=', filter.documentId),
    compare('parent_id', '=', filter.parentId),
    compare('retry_of', '=', retryOf),
    compare('created_at', '>=', filter.from),
    compare('created_at', '<=', filter.to),
    // These two repeat the conditions of partial indexes, which the databases need to see spelt out.
    status !== undefined && status !== 'completed' && sql<boolean>`runs.status != 'completed'`,
    retryOf !== undefined &&
      sql<boolean>`runs.chain_id != runs.id and runs.chain_id = (select chain_id from runs where id = ${retryOf})`,
    search &&
      sql<boolean>`(${containsText('runs.id', search)} or ${containsText('documents.name', search)}
        or (runs.sealed = 0 and ${containsText('runs.result', search)}))`,
  ].filter((condition) => typeof condition === 'object');
}
