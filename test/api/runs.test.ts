import { describe, expect, it } from 'vitest';
import { SECOND } from '../../src/core/clock.js';
import { chain, loop, node, set, step, values, withStore } from '../support/flows.js';
import { DIALECTS } from '../support/sandbox.js';
import { formOf, refusal, served } from '../support/server.js';

const params = { slug: 'test' };
const RUNS = '/workflows/test/runs';
const held = chain({ hold: node('wait', { webhook: true }) });
const keyed = chain({ save: set({ n: 1 }, { key: '{{payload.id}}' }) }, withStore());
const waiting = (box, run) => box.until(run, ({ status }) => status === 'waiting');

describe.each(DIALECTS)('runs on %s', (dialect) => {
  it('answers 202 while a run waits, and ends a long poll when it is resumed', async () => {
    const { api, box, send } = await served(dialect);
    await box.apply(held);
    const { status, body: run } = await send('POST', RUNS, {});
    expect([status, run.status]).toEqual([202, 'waiting']);
    const poll = api.getRun({ params: run, query: { wait: 60 } });
    await api.resumeRun({ params: { id: run.id, node: 'hold' }, body: { paid: true } });
    expect(await poll).toMatchObject({ status: 'completed', output: { paid: true } });
  });

  it('a signed link acts once, on POST alone, and its token is never logged', async () => {
    const { box, send } = await served(dialect, { logRequests: true });
    const run = await box.run(
      chain({ link: values({ url: '{{run.resumeUrls.hold}}' }), hold: node('wait', { webhook: true }) }),
    );
    const path = step(run, 'link').payload.url.split('/api/v1')[1];
    const open = (method, address, body?) => send(method, address, body, { 'x-api-key': undefined });
    expect((await open('GET', path)).status).toBe(405);
    expect((await open('POST', `${path}x`, {})).status).toBe(404);
    expect((await box.record(run)).status).toBe('waiting');
    expect((await open('POST', path, new URLSearchParams({ answer: 'yes' }))).status).toBe(200);
    expect((await open('POST', path, {})).status).toBe(409);
    expect((await box.ended(run)).output).toEqual({ answer: 'yes' });
    expect(box.logged).toContainEqual(expect.objectContaining({ operation: 'resumeByLink', status: 200 }));
    expect(JSON.stringify(box.logged)).not.toContain(path.split('.').at(-1));
  });

  it('gives the first run for a repeated Idempotency-Key, quoted or bare, and 422 for another body', async () => {
    const { box, send } = await served(dialect);
    await box.apply(keyed);
    const post = (key, body) => send('POST', RUNS, body, { 'idempotency-key': key });
    const replies = await Promise.all(['"a b"', 'a b', 'a b'].map((key) => post(key, { id: 1 })));
    expect(new Set(replies.map(({ body }) => body.id)).size).toBe(1);
    expect(await box.entries()).toHaveLength(1);
    expect((await post('a b', { id: 2 })).status).toBe(422);
    await post('file', formOf('a.txt', 'one', { id: '1' }));
    expect((await post('file', formOf('a.txt', 'one', { id: '1' }))).status).toBe(200);
    expect((await post('file', formOf('a.txt', 'two', { id: '1' }))).status).toBe(422);
  });

  it('sends a file to the upload trigger and data to the webhook, and reuses a document', async () => {
    const { api, box } = await served(dialect);
    await box.apply({
      sheaf: 1,
      name: 'test',
      nodes: { hook: { type: 'webhook' }, drop: { type: 'upload' } },
    });
    expect((await api.startRun({ params })).trigger).toBe('hook');
    const run = await api.startRun({ params, form: formOf('Rechnung März.txt', 'text', { po: '7' }) });
    expect(run).toMatchObject({
      trigger: 'drop',
      output: { po: '7' },
      document: { name: 'Rechnung März.txt' },
    });
    const again = await api.startRun({ params, query: { documentId: run.document.id, trigger: 'hook' } });
    expect(again).toMatchObject({ trigger: 'hook', document: run.document });
  });

  it('uses mocks only when asked, and a trigger-only key may not ask', async () => {
    const { api, box, as } = await served(dialect);
    await box.apply(chain({ out: values({ n: 1 }, { mock: { payload: { n: 2 } } }) }));
    expect((await api.startRun({ params, query: { mocks: true } })).output).toEqual({ n: 2 });
    const hook = await as('trigger');
    expect(await hook.startRun({ params })).toMatchObject({ output: { n: 1 }, steps: [] });
    for (const query of [
      { mocks: true },
      { dryRun: true },
      { version: 1 },
      { documentId: 'a' },
      { trigger: 'out' },
    ]) {
      expect((await refusal(hook.startRun({ params, query }))).status).toBe(403);
    }
  });

  it('filters, searches and pages runs, and retries one with corrected input or many at once', async () => {
    const { api, box } = await served(dialect);
    const [good, bad, worse] = [await box.run(keyed, { id: 1 }), await box.run(keyed), await box.run(keyed)];
    const ids = async (query) => (await api.listRuns({ query })).items.map(({ id }) => id);
    expect(await ids({ status: 'failed', workflow: 'test' })).toEqual([worse.id, bad.id]);
    expect(await ids({ search: 'PAYLOAD.ID', limit: 1, cursor: worse.id })).toEqual([bad.id]);
    expect(await ids({ from: '2026-03-02', to: '2026-03-02' })).toHaveLength(3);
    expect(await ids({ to: '2026-03-01' })).toEqual([]);

    const fixed = await api.retryRun({ params: bad, query: { wait: 30 }, body: { input: { id: 2 } } });
    expect(fixed).toMatchObject({ status: 'completed', retryOf: bad.id });
    await box.apply(chain({ save: set({ n: 1 }) }, withStore()));
    const { items } = await api.retryRuns({
      body: { ids: [worse.id, good.id, 'gone'], useActiveVersion: true },
    });
    expect(items.map(({ error }) => error?.code)).toEqual([undefined, 'run_not_failed', 'run_not_found']);
    expect(await box.ended({ id: items[0].retryId })).toMatchObject({ status: 'completed', version: 2 });
    const retried = (await api.listRuns()).items.filter(({ retried }) => retried);
    expect(retried.map(({ id }) => id).sort()).toEqual([bad.id, worse.id].sort());
  });

  it('streams each change of a run, up to its cancellation', async () => {
    const { api, box } = await served(dialect);
    const run = await box.run(held);
    const stream = await api.watchRun({ params: run });
    expect((await api.cancelRun({ params: run })).status).toBe('cancelled');
    const text = await stream.text();
    const records = [...text.matchAll(/^event: run\ndata: (.*)$/gm)].map(([, data]) => JSON.parse(data));
    expect([records[0].status, records.at(-1).status]).toEqual(['waiting', 'cancelled']);
    expect(text).toMatch(/event: end\n.*\n\n$/);
    expect((await refusal(api.cancelRun({ params: run }))).status).toBe(409);
  });

  it('pages the steps of loop items, and serves downloads', async () => {
    const { api, box } = await served(dialect);
    const each = loop('payload.items', { twice: values({ n: '{{payload.item * 2}}' }) });
    const run = await box.run(chain({ each, keep: node('download', { fileName: 'sums.json' }) }), {
      items: [1, 2, 3],
    });
    const { items } = await api.listItemSteps({ params: run, query: { position: '1', nodes: 'twice' } });
    expect(items).toMatchObject([{ position: [1], payload: { n: 4 } }]);
    const [download] = (await api.listDownloads({ params: run })).items;
    const file = await api.getDownload({ params: { id: run.id, downloadId: download.id } });
    expect(file.headers.get('content-disposition')).toBe('attachment; filename="sums.json"');
    expect(await file.json()).toMatchObject({ count: 3 });
  });

  it('keeps a sensitive run, its error, steps, downloads, events and reviews from viewers', async () => {
    const { api, box, as } = await served(dialect);
    const flow = chain(
      { save: set({ iban: 'x' }), keep: node('download'), look: node('review', {}, { after: 'save' }) },
      withStore({ iban: { type: 'string', sensitive: true } }),
    );
    const run = await box.run(flow);
    const [review] = (await api.listReviews()).items;
    await api.rejectReview({ params: review, body: { note: 'no' } });
    expect((await box.ended(run)).error).not.toBeNull();
    const [download] = (await api.listDownloads({ params: run })).items;

    const [viewer, reviewer] = [await as('viewer'), await as('reviewer')];
    for (const name of ['getRun', 'watchRun', 'listItemSteps', 'listDownloads', 'getDownload']) {
      const input = { params: { id: run.id, downloadId: download.id } };
      expect((await refusal(viewer[name](input))).status).toBe(403);
      await reviewer[name](input);
    }
    expect((await viewer.listRuns()).items).toMatchObject([
      { status: 'failed', sensitive: true, error: null },
    ]);
    expect((await viewer.listReviews()).items).toEqual([]);
    expect((await refusal(viewer.getReview({ params: review }))).status).toBe(403);
  });

  it('answers 429 past the limit of queued runs, until there is room again', async () => {
    const { api, box, send } = await served(dialect, { queuedRuns: 2 });
    await box.apply({ ...held, concurrency: { limit: 1, holdWhileWaiting: true } });
    await waiting(box, await api.startRun({ params }));
    const queued = [await api.startRun({ params }), await api.startRun({ params })];
    for (const step of [0, SECOND]) {
      box.clock.advance(step);
      const { status, headers } = await send('POST', RUNS, {});
      expect([status, headers.get('retry-after')]).toEqual([429, '30']);
    }
    await api.cancelRun({ params: queued[0] });
    box.clock.advance(SECOND);
    expect((await send('POST', RUNS, {})).status).toBe(202);
  });

  it("lets only a listed site's page call a webhook", async () => {
    const { box, send } = await served(dialect);
    const start = node('webhook', { allowedOrigins: ['https://Portal.example.com/'] });
    await box.apply({ sheaf: 1, name: 'test', nodes: { start } });
    const from = async (method, origin) => {
      const { status, headers } = await send(method, RUNS, undefined, { origin });
      return [status, headers.get('access-control-allow-origin')];
    };
    const [portal, other] = ['https://portal.example.com', 'https://other.example.com'];
    expect([await from('OPTIONS', portal), await from('POST', portal)]).toEqual([
      [204, portal],
      [200, portal],
    ]);
    expect([await from('OPTIONS', other), await from('POST', other)]).toEqual([
      [204, null],
      [403, null],
    ]);
  });

  it('ends long polls and streams when the server stops', async () => {
    const { api, box, server } = await served(dialect);
    await box.apply(held);
    const started = new Promise((resolve) => box.app.engine.watchers.onCommit(({ run }) => resolve(run.id)));
    const poll = api.startRun({ params, query: { wait: 600 } });
    const stream = await api.watchRun({ params: { id: await started } });
    await server.stop(60_000);
    expect((await poll).status).toBe('waiting');
    expect(await stream.text()).not.toContain('event: end');
  });
});
