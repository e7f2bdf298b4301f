import { describe, expect, it } from 'vitest';
import { DAY } from '../../src/core/clock.js';
import { MASK } from '../../src/stores/entry.js';
import { latestEntry } from '../../src/stores/series.js';
import { chain, set, withStore } from '../support/flows.js';
import { DIALECTS } from '../support/sandbox.js';
import { formOf, refusal, served } from '../support/server.js';

const params = { slug: 's' };
const schema = {
  type: 'object',
  properties: { n: { type: 'number' }, iban: { type: 'string', sensitive: true } },
};

async function withOneStore(dialect) {
  const site = await served(dialect);
  await site.api.createStore({ body: { name: 's', schema } });
  const put = (key, value, rest = {}) => site.api.setEntry({ params, body: { key, value, ...rest } });
  return { ...site, put };
}

describe.each(DIALECTS)('stores on %s', (dialect) => {
  it('sets, browses, searches, pages and deletes entries', async () => {
    const { api, box, put } = await withOneStore(dialect);
    const numbers = async (list, query) => (await list({ params, query })).items.map(({ value }) => value.n);
    await put('a/1', { n: '1' }, { entryId: 'x' });
    box.clock.advance(DAY);
    await put('a/1', { n: 2 });
    await put('b', { n: 3, lines: [{ price: 4.5 }] });
    expect(await numbers(api.listEntries, { key: 'a/1' })).toEqual([2, 1]);
    expect(await numbers(api.listEntries, { to: '2026-03-02' })).toEqual([1]);
    expect(await numbers(api.listEntries, { search: 'PRICE' })).toEqual([3]);
    const { next } = await api.listRows({ params, query: { limit: 1 } });
    expect(await numbers(api.listRows, { cursor: next })).toEqual([3]);
    expect((await api.listValuePaths({ params })).items).toEqual([
      { path: 'n', example: 3 },
      { path: 'lines[0].price', example: 4.5 },
    ]);

    expect((await refusal(put('a/1', { n: 5 }, { entryId: 'x', ifExists: 'fail' }))).status).toBe(409);
    expect(await refusal(put('a/1', { n: 'many' }))).toMatchObject({
      status: 422,
      detail: expect.stringContaining('"n"'),
    });
    expect((await refusal(api.deleteEntries({ params, query: { key: 'a/1', entryId: '' } }))).status).toBe(
      422,
    );
    expect(await api.getStoreSize({ params })).toEqual({ keys: 2, entries: 3 });
    expect(await api.deleteEntries({ params, query: { key: 'a/1', entryId: 'x' } })).toEqual({ deleted: 1 });
    expect(await api.clearStore({ params })).toEqual({ deleted: 2 });
  });

  it('masks a sensitive field, and leaves it as it is when the mask comes back', async () => {
    const { api, box, put } = await withOneStore(dialect);
    expect((await put('k', { n: 1, iban: 'DE89' }, { entryId: 'x' })).value).toEqual({ n: 1, iban: MASK });
    await api.saveRow({ params, body: { key: 'k', value: { n: 2, iban: MASK } } });
    await put('k', { n: 3, iban: MASK }, { entryId: 'x' });
    const stored = await latestEntry(box.app.stores.reader(await box.store()), 'k');
    expect(stored.value).toEqual({ n: 3, iban: 'DE89' });
    expect((await refusal(api.saveRow({ params, body: { key: 'new', value: { iban: MASK } } }))).code).toBe(
      'masked_value',
    );
    const shown = [
      await api.listEntries({ params }),
      await api.listAudit(),
      await (await api.exportEntries({ params })).text(),
    ];
    expect(JSON.stringify(shown)).not.toContain('DE89');
  });

  it('refuses a change to what has been written since it was read', async () => {
    const { api, box, put } = await withOneStore(dialect);
    const { writtenAt: baseWrittenAt } = await put('k', { n: 1 }, { entryId: 'x' });
    const { updatedAt: baseUpdatedAt } = await api.getStore({ params });
    await box.clock.advance(1);
    const changes = [
      (n) => api.setEntry({ params, body: { key: 'k', entryId: 'x', value: { n }, baseWrittenAt } }),
      (n) => api.updateStore({ params, body: { description: `Try ${n}`, baseUpdatedAt } }),
    ];
    for (const change of changes) {
      await change(2);
      expect(await refusal(change(3))).toMatchObject({ status: 409, code: 'version_conflict' });
    }
    const staleRow = api.saveRow({ params, body: { key: 'k', value: { n: 4 }, baseWrittenAt } });
    expect((await refusal(staleRow)).status).toBe(409);
    expect((await api.listRows({ params })).items).toMatchObject([{ value: { n: 2 } }]);
    expect((await api.getStore({ params })).description).toBe('Try 2');
  });

  it('imports a whole file or names its faults, and exports what imports again', async () => {
    const { api } = await withOneStore(dialect);
    const load = (text, query = {}) => api.importEntries({ params, query, form: formOf('a.csv', text) });
    expect(await refusal(load('key;n\na;1\nb;many\n'))).toMatchObject({ status: 422, faults: [{ line: 3 }] });
    expect(await load('sku;n\na;1,5\nb;2\n', { keyColumn: 'sku' })).toEqual({ imported: 2, skipped: 0 });
    const before = await api.listEntries({ params });
    const exported = await (await api.exportEntries({ params, query: { format: 'jsonl' } })).text();
    await api.clearStore({ params });
    await load(exported);
    expect(await api.listEntries({ params })).toEqual(before);
  });

  it('links an entry to its run and document, and names the workflows that use the store after a rename', async () => {
    const { api, box } = await served(dialect);
    const run = await box.run(
      chain({ save: set({ n: 1 }) }, withStore()),
      {},
      { file: { name: 'a.txt', bytes: 'a' } },
    );
    const renamed = await api.updateStore({ params, body: { name: 'Prices', retention: { maxAgeDays: 7 } } });
    expect(renamed).toMatchObject({ slug: 's', name: 'Prices', retention: { maxAgeDays: 7 } });
    expect((await api.listEntries({ params })).items).toMatchObject([
      { runId: run.id, documentId: run.document.id },
    ]);
    expect((await api.listStoreUsers({ params })).items).toMatchObject([{ slug: 'test', nodes: ['save'] }]);
    expect((await refusal(api.updateStore({ params, body: { schema: { type: 'array' } } }))).status).toBe(
      422,
    );
  });
});
