import { createReadStream } from 'node:fs';
import type { documentRoutes } from '../../api/routes/documents.js';
import type { App } from '../../app/app.js';
import { MINUTE } from '../../core/clock.js';
import { MB } from '../../core/limits.js';
import { documentListing, listDocuments } from '../../documents/catalog-list.js';
import type { Reading } from '../../documents/catalog-readings.js';
import { mediaTypeOf } from '../../documents/detect.js';
import type { Page } from '../../documents/model.js';
import type { Handlers } from '../call.js';
import { readFile } from '../forms.js';
import { asAttachment } from '../replies.js';

const PAGE_TASK = new URL('../page-task.js', import.meta.url);
const PAGE_LIMITS = { timeoutMs: MINUTE, memoryBytes: 1536 * MB, what: 'Reading the page', urgent: true };

export const documentHandlers: Handlers<typeof documentRoutes> = {
  async uploadDocument({ app, caller, request }) {
    const file = await readFile(request, (name, bytes) => app.documents.receive(name, bytes));
    const { id } = await app.db.transaction((tx) => app.documents.add(tx, caller.workspaceId, file));
    return documentListing(app.db.read, caller.workspaceId, id);
  },

  listDocuments: ({ app, caller, query }) => listDocuments(app.db.read, caller.workspaceId, query),

  getDocument: ({ app, caller, params }) => documentListing(app.db.read, caller.workspaceId, params.id),

  async getDocumentFile({ app, caller, params, reply }) {
    const document = await app.documents.get(app.db.read, caller.workspaceId, params.id);
    const { path, type } = await app.documents.locate(document);
    asAttachment(reply.header('content-length', document.size), document.name, mediaTypeOf(type));
    return createReadStream(path);
  },

  async getDocumentPage({ app, caller, params, query }) {
    const document = await app.documents.get(app.db.read, caller.workspaceId, params.id);
    const kept = query.reading ? await app.readings.kept(document, query.reading) : undefined;
    const page = await readPage(app, kept ?? (await app.readings.of(document)), params.page);
    const { number, width, height, source, words, grid } = page;
    return {
      number,
      width,
      height,
      source,
      words: words.map(({ text, box, confidence }) => ({ text, box, confidence })),
      grid,
    };
  },

  async getPageImage({ app, caller, params, query, reply }) {
    const document = await app.documents.get(app.db.read, caller.workspaceId, params.id);
    const { path, type } = await app.documents.locate(document);
    const kept = query.reading ? await app.readings.kept(document, query.reading) : undefined;
    const rotation = kept && ((await readPage(app, kept, params.page)).rotation ?? 0);
    const { png } = await app.reader.renderPage(path, type, params.page, { width: query.width, rotation });
    reply.type('image/png').header('cache-control', 'private, max-age=3600').header('vary', 'cookie');
    return png;
  },
};

function readPage({ pool }: App, reading: Reading, number: number): Promise<Page> {
  return pool.run<Page>({ module: PAGE_TASK, name: 'readPage', args: [reading.path, number] }, PAGE_LIMITS);
}
