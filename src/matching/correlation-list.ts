import type { WaitingMember } from '../api/correlations.js';
import { isoTime } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { type Paged, type PageRequest, toPage } from '../core/page.js';
import type { Codec } from '../crypto/codec.js';
import type { Reader, Transaction } from '../db/database.js';
import { query } from '../db/query.js';
import { type MemberDetails, membersOf } from './correlation.js';

/** What is still waiting for its counterpart, oldest first. `openOnly` leaves out what is sensitive. */
export async function listWaiting(
  db: Reader,
  codec: Codec,
  workspaceId: string,
  now: number,
  { limit, cursor = '', openOnly = false }: PageRequest & { openOnly?: boolean },
): Promise<Paged<WaitingMember>> {
  const select = query((sql) =>
    sql
      .selectFrom('correlation_members')
      .selectAll()
      .select((eb) =>
        eb.selectFrom('runs').select('workflow_id').whereRef('runs.id', '=', 'run_id').as('workflow_id'),
      )
      .where('workspace_id', '=', workspaceId)
      .where('used_by', 'is', null)
      .where('id', '>', cursor)
      .where('sealed', '<=', openOnly ? 0 : 1)
      .orderBy('id')
      .limit(limit + 1),
  );
  const page = toPage(
    await db.all(select),
    limit,
    (row) => row.id,
    (row) => row,
  );
  const items: WaitingMember[] = [];
  for (const row of page.items) {
    const { group, key, memberId, roles, workflow, document } = codec.decode<MemberDetails>(row.details);
    const arrived = new Set((await membersOf(db, codec, row.gathering, now)).map(({ role }) => role));
    items.push({
      id: row.id,
      group,
      key,
      role: row.role,
      memberId,
      leads: row.leads === 1,
      present: roles.filter((role) => arrived.has(role)),
      missing: roles.filter((role) => !arrived.has(role)),
      runId: row.run_id,
      workflow,
      workflowId: row.workflow_id,
      document,
      arrivedAt: isoTime(row.arrived_at),
    });
  }
  return { items, next: page.next };
}

/** Withdraws a deposit that no lead will come for. A lead is withdrawn by cancelling its run. */
export async function discardMember(tx: Transaction, workspaceId: string, id: string): Promise<void> {
  const remove = query((db) =>
    db
      .deleteFrom('correlation_members')
      .where('id', '=', id)
      .where('workspace_id', '=', workspaceId)
      .where('leads', '=', 0),
  );
  if ((await tx.run(remove)) === 0)
    throw new SheafError('member_not_found', `There is no deposited document "${id}".`);
}

/** Removes the members that are used up, once the chain that used them is gone and so cannot be retried. */
export async function sweepMembers(tx: Transaction, now: number): Promise<void> {
  const remove = query((db) =>
    db
      .deleteFrom('correlation_members')
      .where('expires_at', '<=', now)
      .where((eb) =>
        eb.not(
          eb.exists(
            eb.selectFrom('runs').select('id').whereRef('runs.id', '=', 'correlation_members.used_by'),
          ),
        ),
      ),
  );
  await tx.run(remove);
}
