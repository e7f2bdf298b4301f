import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { expectAccessible, expectText, hasBrowser, signedIn } from '../support/browser.js';
import { ROOT } from '../support/cli.js';
import { chain, node, values } from '../support/flows.js';
import { formOf } from '../support/server.js';

const INVOICE = fs.readFileSync(path.join(ROOT, 'examples/documents/invoices/2026-01-12-alderbrook.pdf'));
const MARKUP = '<img src=x onerror=console.error(1)>';

describe.runIf(hasBrowser)('documents', () => {
  it('takes many files, keeps markup as text, and never shows a file as a page of the app', async () => {
    const { page } = await signedIn({ flows: [path.join(ROOT, 'examples/price-watch.yaml')] });
    await page.getByRole('link', { name: 'Documents', exact: true }).click();
    await page.getByText('Each starts a run of price-watch.').waitFor();
    await page.getByLabel('Drop files here').setInputFiles([
      { name: `${MARKUP}.pdf`, mimeType: 'application/pdf', buffer: INVOICE },
      {
        name: 'page.html',
        mimeType: 'text/html',
        buffer: Buffer.from(`<html><body>${MARKUP}</body></html>`),
      },
    ]);
    await page.getByText('2 of 2 files added').waitFor();
    await expectText(page.getByRole('row', { name: MARKUP }), 'Completed');
    await expectAccessible(page);

    await page.getByLabel('Search by name').fill('<img');
    await page.getByRole('link', { name: 'page.html' }).waitFor({ state: 'detached' });
    await page.getByRole('link', { name: MARKUP }).click();
    await page.getByRole('heading', { name: `${MARKUP}.pdf` }).waitFor();
    await page.getByRole('link', { name: 'Open the run' }).click();
    await page.getByRole('heading', { name: 'Output of the run' }).waitFor();
    await expectText(page.getByRole('heading', { level: 1 }), `${MARKUP}.pdf`);
    expect(await page.locator('img[src=x]').count()).toBe(0);

    await page.goto('/documents');
    await page.getByRole('link', { name: 'page.html' }).click();
    const address = await page.getByRole('link', { name: 'Download' }).getAttribute('href');
    await expect(page.goto(address)).rejects.toThrow('Download is starting');
  });

  it('shows what was read when the latest run read nothing', async () => {
    const { page, api } = await signedIn();
    const post = chain(
      { start: node('forward', {}, { after: undefined }), done: values({ posted: true }) },
      { name: 'post' },
    );
    const read = chain({
      read: node('extract', { schema: 'invoice' }),
      post: node('callWorkflow', { workflow: 'post' }),
    });
    for (const file of [post, read]) {
      await api.activateWorkflow({ params: await api.createWorkflow({ body: { file } }), body: {} });
    }
    const form = formOf('invoice.pdf', INVOICE);
    const run = await api.startRun({ params: { slug: 'test' }, query: { wait: 60 }, form });
    expect(run.status).toBe('completed');
    await page.goto(`/documents/${run.document.id}`);
    await expectText(page.getByRole('region', { name: 'Fields' }), 'AOS-20417');
  });

  it('takes files again after one "Try again", once the server is back', async () => {
    const { page, allowStatus } = await signedIn({ flows: [path.join(ROOT, 'examples/price-watch.yaml')] });
    allowStatus(502);
    await page.route(/api\/v1\/(documents|workflows)/, (route) => route.fulfill({ status: 502 }));
    await page.goto('/documents');
    await expectText(page.getByRole('alert'), 'status 502');
    await page.locator('[data-loading]').waitFor({ state: 'detached' });
    await page.unrouteAll();
    await page.getByRole('button', { name: 'Try again' }).click();
    await page.getByText('No documents yet').waitFor();
    await page.getByText('Each starts a run of price-watch.').waitFor();
  });
});
