import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Caller } from '../../accounts/caller.js';
import type { storeRoutes } from '../../api/routes/stores.js';
import type { EntryRecord, StoreRecord } from '../../api/stores.js';
import type { App } from '../../app/app.js';
import { StoreEditor, sampleValuePaths } from '../../app/store-editing.js';
import { isoTime } from '../../core/clock.js';
import type { Paged } from '../../core/page.js';
import { documentIdsOfRuns } from '../../documents/catalog-list.js';
import { mediaTypeOf } from '../../documents/detect.js';
import type { Entry } from '../../stores/entry.js';
import { browseEntries, browseRows, storeSize } from '../../stores/listing.js';
import type { Store } from '../../stores/store.js';
import { workflowsUsing } from '../../workflows/usage.js';
import type { Handlers } from '../call.js';
import { readFile } from '../forms.js';
import { asAttachment, pageOf, timeRange } from '../replies.js';

interface Target {
  app: App;
  caller: Caller;
  params: { slug: string };
}

const storeOf = ({ app, caller, params }: Target) => app.stores.get(caller.workspaceId, params.slug);
const readerOf = async (call: Target) => call.app.stores.reader(await storeOf(call));
const editorOf = async (call: Target) => new StoreEditor(call.app, call.caller, await storeOf(call));

export const storeHandlers: Handlers<typeof storeRoutes> = {
  listStores: async ({ app, caller, query }) =>
    pageOf((await app.stores.list(caller.workspaceId)).map(toStoreRecord), query),
  createStore: async ({ app, caller, body }) => toStoreRecord(await StoreEditor.create(app, caller, body)),
  getStore: async (call) => toStoreRecord(await storeOf(call)),
  updateStore: async (call) => toStoreRecord(await (await editorOf(call)).update(call.body)),
  deleteStore: async (call) => (await editorOf(call)).remove(),
  clearStore: async (call) => ({ deleted: await (await editorOf(call)).clear() }),
  getStoreSize: async (call) => storeSize(await readerOf(call)),
  setEntry: async (call) => toEntryRecord(await (await editorOf(call)).setEntry(call.body)),
  saveRow: async (call) => toEntryRecord(await (await editorOf(call)).saveRow(call.body)),
  deleteEntries: async (call) => ({ deleted: await (await editorOf(call)).deleteEntries(call.query) }),
  listRows: async (call) => withDocuments(call.app, await browseRows(await readerOf(call), call.query)),

  async listEntries(call) {
    const filter = { ...call.query, window: timeRange(call.query) };
    return withDocuments(call.app, await browseEntries(await readerOf(call), filter));
  },

  async listStoreUsers(call) {
    const { id, workspaceId } = await storeOf(call);
    return pageOf(await workflowsUsing(call.app.db.read, call.app.nodes, workspaceId, id), call.query);
  },

  async listValuePaths(call) {
    return { items: await sampleValuePaths(await readerOf(call), call.query.key), next: null };
  },

  async importEntries(call) {
    const { app, caller, query } = call;
    const store = await storeOf(call);
    const { importEntries } = await import('../../app/store-transfer/import.js');
    // Not kept with the documents, since it may hold sensitive values in clear.
    const folder = await mkdtemp(join(tmpdir(), 'sheaf-import-'));
    try {
      const file = { path: join(folder, 'upload') };
      await readFile(call.request, (_, bytes) =>
        pipeline(bytes, createWriteStream(file.path)).then(() => file),
      );
      return await importEntries(app, store, file, { ...query, by: caller });
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  },

  async exportEntries(call) {
    const { format } = call.query;
    const store = await storeOf(call);
    const { exportEntries } = await import('../../app/store-transfer/export.js');
    asAttachment(
      call.reply,
      `${store.slug}.${format}`,
      format === 'jsonl' ? 'application/jsonl' : mediaTypeOf(format),
    );
    return Readable.from(exportEntries(call.app, store, call.query), { objectMode: false });
  },
};

function toStoreRecord(store: Store): StoreRecord {
  const { id, slug, name, description, schema, retention } = store;
  const times = { createdAt: isoTime(store.createdAt), updatedAt: isoTime(store.updatedAt) };
  return { id, slug, name, description, schema, retention, ...times };
}

function toEntryRecord(entry: Entry, documentId: string | null = null): EntryRecord {
  return { ...entry, writtenAt: isoTime(entry.writtenAt), documentId };
}

async function withDocuments({ db }: App, { items, next }: Paged<Entry>): Promise<Paged<EntryRecord>> {
  const documents = await documentIdsOfRuns(
    db.read,
    items.flatMap(({ runId }) => runId ?? []),
  );
  return { items: items.map((entry) => toEntryRecord(entry, documents.get(entry.runId ?? ''))), next };
}
