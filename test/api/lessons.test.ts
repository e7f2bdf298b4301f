import { describe, expect, it } from 'vitest';
import { chain, node } from '../support/flows.js';
import { makePdf, pageOfLines } from '../support/pdf.js';
import { DIALECTS } from '../support/sandbox.js';
import { refusal, served } from '../support/server.js';

const ALDER = ['Alder Timber Ltd', 'VAT no. GB980780684'];
const BIRCH = ['Birch Freight Ltd', 'VAT no. GB999999973'];

async function site(dialect, review = {}) {
  const { api, box, ...rest } = await served(dialect);
  const flow = chain({ read: node('extract', { schema: 'invoice' }), look: node('review', review) });
  async function receive(supplier, number, lines) {
    const bytes = await makePdf([pageOfLines([...supplier, '', `Invoice no. ${number}`, ...lines])]);
    const run = await box.run(flow, {}, { file: { name: 'invoice.pdf', bytes } });
    return (await api.listReviews()).items.find(({ runId }) => runId === run.id);
  }
  const approve = (params, data) => api.approveReview({ params, body: { data } });
  return { api, box, receive, approve, ...rest };
}

describe.each(DIALECTS)('learning from review on %s', (dialect) => {
  it("gets a corrected field right on that supplier's next document, until it is forgotten", async () => {
    const { api, receive, approve } = await site(dialect);
    const first = await receive(ALDER, 17, ['Our file: 88-120', 'Total 5.00']);
    expect(first.data.poNumber).toBeNull();
    await approve(first, { ...first.data, poNumber: '88-120' });

    const moved = ['Total 7.00', '', '', 'Our file: 88-377'];
    const second = await receive(ALDER, 18, moved);
    expect([second.data.poNumber, second.evidence.poNumber.verified]).toEqual(['88-377', true]);
    expect((await receive(BIRCH, 19, moved)).data.poNumber).toBeNull();
    expect((await receive([ALDER[0], BIRCH[1]], 20, moved)).data.poNumber).toBeNull();

    const { items } = await api.listSuppliers();
    expect(items).toMatchObject([
      { name: 'Alder Timber Ltd', schema: 'invoice', lessons: [{ path: 'poNumber', reviewId: first.id }] },
    ]);
    const params = { id: items[0].id, lessonId: items[0].lessons[0].id };
    await api.forgetLesson({ params });
    expect((await api.listSuppliers()).items).toEqual([]);
    expect((await receive(ALDER, 21, moved)).data.poNumber).toBeNull();
    expect(await refusal(api.forgetLesson({ params }))).toMatchObject({ status: 404 });
  });

  it('does not vouch for a name that it knows only by the look of the page', async () => {
    const { receive, approve } = await site(dialect);
    const first = await receive([], 17, ['Total 5.00']);
    await approve(first, { ...first.data, vendorName: 'Alder Timber Ltd' });
    const { data, evidence } = await receive([], 18, ['Total 7.00']);
    expect([data.vendorName, evidence.vendorName.verified]).toEqual(['Alder Timber Ltd', false]);
  });

  it('lets a later correction replace an earlier one, and keeps it from other workspaces', async () => {
    const { api, receive, approve, withKey } = await site(dialect);
    const lines = (n) => [`Our file: 88-${n}`, `Your job: 51-${n}`, 'Total 5.00'];
    const first = await receive(ALDER, 17, lines(100));
    await approve(first, { ...first.data, poNumber: '88-100' });
    const second = await receive(ALDER, 18, lines(200));
    await approve(second, { ...second.data, poNumber: '51-200' });
    expect((await receive(ALDER, 19, lines(300))).data.poNumber).toBe('51-300');

    const [params] = (await api.listSuppliers()).items;
    expect(params.lessons).toHaveLength(1);
    const stranger = withKey((await api.createWorkspace({ body: { name: 'Other' } })).key);
    expect((await stranger.listSuppliers()).items).toEqual([]);
    expect(await refusal(stranger.forgetSupplier({ params }))).toMatchObject({ status: 404 });
    await api.forgetSupplier({ params });
    expect((await api.listSuppliers()).items).toEqual([]);
  });

  it('learns from data that is shown under a name, and not from what the workflow made up', async () => {
    const data = { invoice: '{{read.payload}}', order: { poNumber: null, total: 9, vendorName: 'Other' } };
    const { api, receive, approve } = await site(dialect, { data });
    const first = await receive(ALDER, 17, ['Our file: 88-120', 'Total 5.00']);
    await approve(first, { ...first.data, order: { ...first.data.order, poNumber: '88-120' } });
    expect((await api.listSuppliers()).items).toEqual([]);

    const second = await receive(ALDER, 18, ['Our file: 88-121', 'Total 5.00']);
    await approve(second, { ...second.data, invoice: { ...second.data.invoice, poNumber: '88-121' } });
    expect((await receive(ALDER, 19, ['Our file: 88-122', 'Total 5.00'])).data.invoice.poNumber).toBe(
      '88-122',
    );
  });
});
