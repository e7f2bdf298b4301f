import { sql } from 'kysely';
import { listWorkspaces } from '../accounts/workspaces.js';
import { DAY } from '../core/clock.js';
import { query } from '../db/query.js';
import { sweepMembers } from '../matching/correlation-list.js';
import { NODES } from '../nodes/registry.js';
import { chainsBegunBefore, removeChain } from '../runs/retention.js';
import { forgetReceipts } from '../stores/receipts.js';
import { namedDocuments } from '../workflows/named-documents.js';
import type { App } from './app.js';
import { isBlobInUse } from './blob-uses.js';

/** A file is stored before the row that names it is committed, so a young one is never taken for unused. */
const BLOB_GRACE_MS = DAY;

const selectWorkflowIds = query((db, { workspaceId }: { workspaceId: string }) =>
  db.selectFrom('workflows').select('id').where('workspace_id', '=', workspaceId),
);

/** A document is needed while any run of a chain that used it is unfinished, a Correlate holds it, or a workflow names it. */
const removeDocuments = (workspaceId: string, before: number, now: number, named: string[]) =>
  query((db) =>
    db
      .updateTable('documents')
      .set({ removed_at: now })
      .where('workspace_id', '=', workspaceId)
      .where('removed_at', 'is', null)
      .where('created_at', '<', before)
      .$if(named.length > 0, (update) => update.where('id', 'not in', named))
      .where(
        sql<boolean>`not exists (
        select 1 from runs used where used.document_id = documents.id and (
          exists (select 1 from runs first where first.id = used.chain_id and first.finished_at is null) or
          exists (select 1 from runs later where later.chain_id = used.chain_id and later.chain_id != later.id and later.finished_at is null)
        )
      )`,
      )
      .where(
        sql<boolean>`not exists (
        select 1 from correlation_members member where member.document_id = documents.id and (
          member.expires_at is null or member.expires_at > ${now} or
          exists (select 1 from runs lead where lead.id = member.used_by and lead.finished_at is null)
        )
      )`,
      ),
  );

const forgetMail = query((db, { workspaceId, before }: { workspaceId: string; before: number }) =>
  db.deleteFrom('mail').where('workspace_id', '=', workspaceId).where('received_at', '<', before),
);

const deleteOrphans = (table: 'document_readings' | 'model_answers') =>
  query((db) =>
    db
      .deleteFrom(table)
      .where(
        sql<boolean>`not exists (select 1 from documents where documents.sha256 = ${sql.ref(`${table}.sha256`)} and removed_at is null)`,
      ),
  );

/** Removes what is past retention. Any number of processes may do this at once. */
export async function sweep(app: App, signal?: AbortSignal): Promise<void> {
  const now = app.clock.now();
  await app.stores.sweep();
  for (const { id: workspaceId, settings } of await listWorkspaces(app.db.read)) {
    const { runRetentionDays, documentRetentionDays } = settings;
    if (runRetentionDays) await sweepRuns(app, workspaceId, now - runRetentionDays * DAY, signal);
    if (!documentRetentionDays) continue;
    await app.lessons.catchUp(workspaceId);
    const named = await namedDocuments(app.db.read, workspaceId, NODES);
    await app.db.transaction((tx) =>
      tx.run(removeDocuments(workspaceId, now - documentRetentionDays * DAY, now, named)),
    );
  }
  await app.db.transaction(async (tx) => {
    await sweepMembers(tx, now);
    await tx.run(deleteOrphans('document_readings'));
    await tx.run(deleteOrphans('model_answers'));
  });
  for await (const sha256 of app.blobs.olderThan(now - BLOB_GRACE_MS)) {
    if (signal?.aborted) return;
    if (!(await isBlobInUse(app.db.read, sha256))) await app.blobs.remove(sha256, now - BLOB_GRACE_MS);
  }
}

async function sweepRuns(
  { db }: App,
  workspaceId: string,
  before: number,
  signal?: AbortSignal,
): Promise<void> {
  await db.transaction((tx) => tx.run(forgetMail, { workspaceId, before }));
  for (const workflow of await db.read.all(selectWorkflowIds, { workspaceId })) {
    for await (const chains of chainsBegunBefore(db.read, workflow.id, before)) {
      if (signal?.aborted) return;
      await db.transaction(async (tx) => {
        for (const id of chains) if (await removeChain(tx, id, before)) await forgetReceipts(tx, id);
      });
    }
  }
}
