import { sql } from 'kysely';
import type { Usage } from '../api/usage.js';
import { DAY, isoTime } from '../core/clock.js';
import type { Reader } from '../db/database.js';
import { query } from '../db/query.js';
import { joinedSlug } from '../runs/history.js';
import { workflowById } from '../workflows/workflow-rows.js';
import type { App } from './app.js';

interface Period {
  workspaceId: string;
  since: number;
}

type Tally = Pick<Usage['totals'], 'runs' | 'completed' | 'failed' | 'credits'>;

const count = sql<number>`count(*)`.as('count');

/** One pass over the runs. A review in a child run, or in an earlier try, counts against the run they belong to. */
const selectGroups = query((db, { workspaceId, since }: Period) => {
  const reviewed = sql`select reviewed.chain_id from reviews join runs reviewed on reviewed.id = reviews.run_id
    where reviews.workspace_id = ${workspaceId}`;
  return (
    db
      .selectFrom('runs')
      .select(['status', 'dry_run', count, sql<number>`sum(credits)`.as('credits')])
      // An expression, or SQLite would follow the index and read the table once for each workflow.
      .select(sql<string>`workflow_id || ''`.as('workflow'))
      .select(sql<number>`created_at / ${sql.lit(DAY)}`.as('day'))
      .select(sql<number>`count(*) filter (where parent_id is null)`.as('roots'))
      .select(
        sql<number>`count(*) filter (where parent_id is null and chain_id in (${reviewed}))`.as('reviewed'),
      )
      .where('workspace_id', '=', workspaceId)
      .where('created_at', '>=', since)
      .groupBy(['workflow', 'status', 'dry_run', 'day'])
  );
});

const selectDocuments = query((db, { workspaceId, since }: Period) =>
  db
    .selectFrom('documents')
    .select(count)
    .where('workspace_id', '=', workspaceId)
    .where('created_at', '>=', since)
    .where('dry_run', '=', 0)
    .where('part_of', 'is', null),
);

const selectBacklog = query((db, { workspaceId }: { workspaceId: string }) =>
  db
    .selectFrom('reviews')
    .select([count, sql<number | null>`min(created_at)`.as('oldest')])
    .where('workspace_id', '=', workspaceId)
    .where('status', '=', 'pending'),
);

const selectInStatus = query((db, run: { workspaceId: string; status: keyof Usage['unfinished'] }) =>
  db
    .selectFrom('runs')
    .select(count)
    .where('workspace_id', '=', run.workspaceId)
    .where('status', '=', run.status)
    // Spelt out, so that the partial index is used.
    .where(sql<boolean>`status != 'completed'`),
);

export async function countRuns(
  db: Reader,
  workspaceId: string,
  status: keyof Usage['unfinished'],
): Promise<number> {
  return (await db.first(selectInStatus, { workspaceId, status }))?.count ?? 0;
}

/** What is waiting for the engine or for a person now. */
export async function backlogOf(
  db: Reader,
  workspaceId: string,
): Promise<Pick<Usage, 'reviews' | 'unfinished'>> {
  const { count = 0, oldest = null } = (await db.first(selectBacklog, { workspaceId })) ?? {};
  return {
    reviews: { pending: count, oldestAt: oldest === null ? null : isoTime(oldest) },
    unfinished: {
      queued: await countRuns(db, workspaceId, 'queued'),
      running: await countRuns(db, workspaceId, 'running'),
      waiting: await countRuns(db, workspaceId, 'waiting'),
    },
  };
}

export async function usageOf(
  { db: { read }, clock }: App,
  workspaceId: string,
  days: number,
): Promise<Usage> {
  const firstDay = Math.floor(clock.now() / DAY) - days + 1;
  const period = { workspaceId, since: firstDay * DAY };
  const groups = await read.all(selectGroups, period);
  return {
    totals: { ...tallyOf(groups), documents: (await read.first(selectDocuments, period))?.count ?? 0 },
    days: Array.from({ length: days }, (_, at) => ({
      date: isoTime((firstDay + at) * DAY).slice(0, 10),
      ...tallyOf(groups.filter(({ day }) => day === firstDay + at)),
    })),
    workflows: await byWorkflow(read, groups),
    withoutPerson: shareWithoutPerson(groups),
    ...(await backlogOf(read, workspaceId)),
  };
}

type Group = NonNullable<typeof selectGroups.row>;

function tallyOf(groups: Group[]): Tally {
  const tally = { runs: 0, completed: 0, failed: 0, credits: 0 };
  for (const { status, dry_run, count, credits } of groups) {
    tally.credits += credits;
    if (dry_run) continue;
    tally.runs += count;
    if (status === 'completed' || status === 'failed') tally[status] += count;
  }
  return tally;
}

function shareWithoutPerson(groups: Group[]): number | null {
  const completed = groups.filter(({ status, dry_run }) => status === 'completed' && !dry_run);
  const total = (column: 'roots' | 'reviewed') => completed.reduce((sum, group) => sum + group[column], 0);
  return total('roots') > 0 ? 1 - total('reviewed') / total('roots') : null;
}

async function byWorkflow(db: Reader, groups: Group[]): Promise<Usage['workflows']> {
  const workflows: Usage['workflows'] = [];
  for (const id of new Set(groups.map(({ workflow }) => workflow))) {
    const row = await workflowById(db, id);
    const tally = tallyOf(groups.filter(({ workflow }) => workflow === id));
    if (row) workflows.push({ id, slug: joinedSlug(row), name: row.name, ...tally });
  }
  return workflows.sort((a, b) => b.runs - a.runs);
}
