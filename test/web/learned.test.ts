import { describe, expect, it, vi } from 'vitest';
import { expectAccessible, expectText, hasBrowser, signedIn } from '../support/browser.js';
import { chain, node } from '../support/flows.js';
import { makePdf, pageOfLines } from '../support/pdf.js';
import { formOf } from '../support/server.js';

const FLOW = chain({ read: node('extract', { schema: 'invoice' }), look: node('review', {}) });
const INVOICE = ['', 'Invoice no. 17', 'Our file: 88-120', 'Total 5.00'];

describe.runIf(hasBrowser)('what was learned', () => {
  it('is listed by supplier, and can be forgotten', async () => {
    const { page, api } = await signedIn();
    const params = await api.createWorkflow({ body: { file: FLOW } });
    await api.activateWorkflow({ params, body: {} });
    for (const supplier of [
      ['Alder Timber Ltd', 'VAT no. GB980780684'],
      ['Birch Freight Ltd', 'VAT no. GB999999973'],
    ]) {
      const form = formOf('invoice.pdf', await makePdf([pageOfLines([...supplier, ...INVOICE])]));
      const run = await api.startRun({ params, body: null, form });
      const opened = async () => (await api.listReviews()).items.find(({ runId }) => runId === run.id);
      const review = await vi.waitUntil(opened, { timeout: 30_000 });
      await api.approveReview({ params: review, body: { data: { ...review.data, poNumber: '88-120' } } });
    }

    await page.getByRole('link', { name: 'Settings' }).click();
    await page.getByRole('tab', { name: 'Learned' }).click();
    const alder = page.getByRole('table', { name: 'Learned about Alder Timber Ltd' });
    await expectText(alder, /poNumber.*our file/is);
    await expectAccessible(page);
    await alder.getByRole('button', { name: 'Forget poNumber' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Forget' }).click();
    await alder.waitFor({ state: 'detached' });
    expect((await api.listSuppliers()).items).toMatchObject([{ name: 'Birch Freight Ltd' }]);

    await page.getByRole('button', { name: 'Forget all about Birch Freight Ltd' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Forget all' }).click();
    await page.getByText('Nothing has been learned yet').waitFor();
  });
});
