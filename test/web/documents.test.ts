import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { expectAccessible, expectText, hasBrowser, signedIn } from '../support/browser.js';
import { ROOT } from '../support/cli.js';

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
});
