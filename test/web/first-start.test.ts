import path from 'node:path';
import { describe, it } from 'vitest';
import {
  ADMIN,
  eventually,
  expectAccessible,
  expectText,
  freshSheaf,
  hasBrowser,
} from '../support/browser.js';
import { ROOT } from '../support/cli.js';

const INVOICE = path.join(ROOT, 'examples/documents/invoices/2026-01-12-alderbrook.pdf');

describe.runIf(hasBrowser)('the first start', () => {
  it("leads from the printed link to an invoice's fields on its page", async () => {
    const { page, setupLink } = await freshSheaf();
    await page.goto('/');
    await page.getByRole('heading', { name: 'Sheaf is not set up yet' }).waitFor();

    await page.goto(setupLink);
    await page.getByLabel('Your name').fill(ADMIN.name);
    await page.getByLabel('Email').fill(ADMIN.email);
    await page.getByLabel('Password', { exact: true }).fill(ADMIN.password);
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Create account' }).click();

    await page.getByRole('heading', { name: 'Read your first invoice' }).waitFor();
    await expectAccessible(page);
    await page.getByLabel('Drop an invoice here').setInputFiles(INVOICE);

    const fields = page.getByRole('region', { name: 'Fields' });
    await expectText(fields.getByRole('button', { name: /^Invoice number/ }), 'AOS-20417');
    await expectText(fields.getByRole('table', { name: 'Lines' }), 'Toner cartridge, black');
    const total = fields.getByRole('button', { name: /^Total/ });
    await expectText(total, '412.80');
    await page.locator('[data-highlight="total"]').click();
    await eventually(() => total.getAttribute('aria-pressed')).toBe('true');
    await expectAccessible(page);

    await page.getByRole('link', { name: 'Home' }).click();
    await expectText(page.getByRole('link', { name: /Needed no person/ }), /100%\s+Of completed runs/);
    await expectAccessible(page);
  });
});
