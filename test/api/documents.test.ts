import { describe, expect, it } from 'vitest';
import { chain, node } from '../support/flows.js';
import { makePdf, pageOfLines } from '../support/pdf.js';
import { DIALECTS } from '../support/sandbox.js';
import { formOf, refusal, served } from '../support/server.js';

describe.each(DIALECTS)('documents on %s', (dialect) => {
  it('lists them with their latest run, and finds them by name and status', async () => {
    const { api, box } = await served(dialect);
    await box.apply(chain({}));
    const start = (rest) => api.startRun({ params: { slug: 'test' }, ...rest });
    const first = await api.uploadDocument({ form: formOf('100%_a.txt', 'same') });
    const second = await api.uploadDocument({ form: formOf('b.txt', 'same') });
    await start({ query: { documentId: first.id } });
    const latest = await start({ query: { documentId: first.id } });
    await start({ query: { dryRun: true }, form: formOf('dry.txt', 'dry') });

    const ids = async (query) => (await api.listDocuments({ query })).items.map(({ id }) => id);
    expect(await ids({})).toEqual([second.id, first.id]);
    for (const query of [{ search: '%_A' }, { status: 'completed' }, { cursor: second.id }]) {
      expect(await ids(query)).toEqual([first.id]);
    }
    expect(second).toMatchObject({ duplicateOf: first.id, latestRun: null });
    expect((await api.getDocument({ params: first })).latestRun).toMatchObject({
      id: latest.id,
      workflow: 'test',
    });
    expect((await refusal(api.uploadDocument())).status).toBe(400);
  });

  it('shows a document as waiting while its run does, though a workflow that it called has ended', async () => {
    const { api, box } = await served(dialect);
    await box.apply({ sheaf: 1, name: 'child', nodes: { start: { type: 'forward' } } });
    const flow = chain({ call: node('callWorkflow', { workflow: 'child' }), look: node('review') });
    const started = await box.start(flow, {}, { file: { name: 'a.txt', bytes: 'text' } });
    await box.until(
      started,
      ({ status, steps }) => status === 'waiting' && steps.some(({ node }) => node === 'look'),
    );
    expect((await api.listDocuments({ query: { status: 'waiting' } })).items).toMatchObject([
      { latestRun: { id: started.id } },
    ]);
  });

  it("gives a page's words and an image of the same frame", async () => {
    const { api } = await served(dialect);
    const { id } = await api.uploadDocument({
      form: formOf('a.pdf', await makePdf([pageOfLines(['Total 12.50'])])),
    });
    const page = await api.getDocumentPage({ params: { id, page: 1 } });
    expect(page.words.map(({ text }) => text)).toEqual(['Total', '12.50']);
    const image = await api.getPageImage({ params: { id, page: 1 }, query: { width: 300 } });
    const png = Buffer.from(await image.arrayBuffer());
    expect(png.readUInt32BE(16)).toBe(300);
    expect(png.readUInt32BE(20) / 300).toBeCloseTo(page.height / page.width, 2);
    for (const call of [api.getDocumentPage, api.getPageImage]) {
      expect((await refusal(call({ params: { id, page: 2 } }))).status).toBe(404);
    }
  });
});

it.each([
  ['page.html', '<!doctype html><script>alert(1)</script>'],
  ["März'; x=.svg", '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>'],
])('never serves %s in a way that could run as a page of the app', async (name, text) => {
  const { api } = await served();
  const file = await api.getDocumentFile({ params: await api.uploadDocument({ form: formOf(name, text) }) });
  expect(await file.text()).toBe(text);
  expect(Object.fromEntries(file.headers)).toMatchObject({
    'content-disposition': expect.stringMatching(
      /^attachment; filename="[\w .]+"(; filename\*=UTF-8''[%\da-f]+)?$/,
    ),
    'content-security-policy': expect.stringContaining('sandbox'),
    'x-content-type-options': 'nosniff',
  });
});
