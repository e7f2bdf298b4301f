import fs from 'node:fs';
import path from 'node:path';
import { describe, it } from 'vitest';
import { eventually, expectAccessible, hasBrowser, screenshot, signedIn } from '../support/browser.js';
import { ROOT } from '../support/cli.js';
import { formOf } from '../support/server.js';

const INVOICE = fs.readFileSync('examples/documents/invoices/2026-01-12-alderbrook.pdf');
const LISTS = ['', 'documents', 'reviews', 'waiting', 'workflows', 'runs', 'stores', 'gallery'];
const SETTINGS = ['workspace', 'members', 'connections', 'keys', 'signing-keys', 'mail', 'learned', 'audit'];

describe.runIf(hasBrowser)('every screen', () => {
  it('is accessible and logs no error, light and dark', async () => {
    const { page, api } = await signedIn({ flows: [path.join(ROOT, 'examples/price-watch.yaml')] });
    const form = formOf('invoice.pdf', INVOICE);
    const run = await api.startRun({ params: { slug: 'price-watch' }, query: { wait: 60 }, form });
    const details = [
      'workflows/price-watch',
      'stores/prices',
      `runs/${run.id}`,
      `documents/${run.document.id}`,
    ];
    const settings = [...SETTINGS, 'password', 'new-workspace'].map((section) => `settings/${section}`);

    for (const address of [...LISTS, ...details, ...settings, 'sign-in', 'nowhere']) {
      await page.goto(`/${address}`);
      await page.getByRole('heading', { level: 1 }).waitFor();
      await eventually(() => page.getByRole('status', { name: 'Loading' }).count()).toBe(0);
      for (const colorScheme of ['light', 'dark']) {
        await page.emulateMedia({ colorScheme });
        await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
        await screenshot(page, `screen-${address.replace('/', '-')}-${colorScheme}`);
        await expectAccessible(page);
      }
    }
  });
});
