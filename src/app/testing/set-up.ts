import { parseTimestamp } from '../../core/dates.js';
import { newId } from '../../core/ids.js';
import type { Transaction } from '../../db/database.js';
import { query } from '../../db/query.js';
import type { WorkflowFile } from '../../definition/file.js';
import { resourceUses } from '../../definition/rebind.js';
import { candidatesFor } from '../../definition/resources.js';
import { checkedEntryId, checkedKey, checkedValue } from '../../stores/checks.js';
import { setEntry } from '../../stores/writes.js';
import type { Saved } from '../../workflows/workflows.js';
import type { App } from '../app.js';
import type { TestCase } from './cases.js';

/** Applies the files to empty data. What they name and do not declare gets a stand-in, so that they are valid. */
export function applyForTest(app: App, files: WorkflowFile[]): Promise<Saved[]> {
  const workspaceId = app.defaultWorkspaceId;
  return app.db.transaction(async (tx) => {
    await app.workflows.saveByName(tx, workspaceId, files, { createStores: true });
    for (const { kind, reference, connectionTypes } of files.flatMap(({ nodes }) =>
      resourceUses(nodes, app.nodes),
    )) {
      if (candidatesFor(reference, (await app.workflows.resources(tx, workspaceId))[kind]).length > 0)
        continue;
      if (kind === 'store')
        await app.stores.create(tx, workspaceId, { name: reference, schema: { type: 'object' } });
      // It has no active version, so a call that is not mocked fails and says so.
      else if (kind === 'workflow') await app.workflows.create(tx, workspaceId, reference);
      else await addEmptyConnection(tx, app, reference, connectionTypes?.[0] ?? 'http');
    }
    return app.workflows.saveByName(tx, workspaceId, files, { activate: true });
  });
}

async function addEmptyConnection(tx: Transaction, app: App, name: string, type: string): Promise<void> {
  const nothing = {
    settings: '{}',
    secrets: app.codec.encode({}, true),
    secret_names: '[]',
    created_at: 0,
    updated_at: 0,
  };
  const row = { id: newId(), workspace_id: app.defaultWorkspaceId, name, type, status: 'ready', ...nothing };
  await tx.run(query((db) => db.insertInto('connections').values(row)));
}

export interface GivenDocument {
  name: string;
  bytes: Uint8Array;
  /** The id that it had in a saved run, which that run's mocks may hold too. */
  id?: string | undefined;
}

export async function addDocument(app: App, { name, bytes, id = newId() }: GivenDocument) {
  const file = await app.documents.receive(name, bytes);
  return app.db.transaction(async (tx) => {
    const added = await app.documents.add(tx, app.defaultWorkspaceId, file);
    await tx.run(query((db) => db.updateTable('documents').set({ id }).where('id', '=', added.id)));
    return { ...added, id };
  });
}

export async function fillStores(
  { stores, defaultWorkspaceId }: App,
  contents: TestCase['stores'] = {},
): Promise<void> {
  for (const [name, entries] of Object.entries(contents)) {
    await stores.write(await stores.get(defaultWorkspaceId, name), async (writer) => {
      for (const { key, entryId, value, writtenAt } of entries) {
        await setEntry(writer, {
          key: checkedKey(key),
          entryId: entryId === undefined ? null : checkedEntryId(entryId),
          value: checkedValue(value, writer.store),
          runId: null,
          writtenAt: writtenAt === undefined ? undefined : parseTimestamp(writtenAt)?.time,
        });
      }
    });
  }
}
