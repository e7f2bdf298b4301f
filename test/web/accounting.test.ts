import { describe, expect, it } from 'vitest';
import { accountingFake } from '../support/accounting/fakes.js';
import { expectAccessible, expectText, hasBrowser, signedIn } from '../support/browser.js';
import { allowing } from '../support/http-fake.js';

describe.runIf(hasBrowser)('accounting', () => {
  it('signs in to QuickBooks from the settings', async () => {
    const books = await accountingFake('quickbooks');
    const { page, api, allowOrigin } = await signedIn({ env: allowing(books) });
    await api.createConnection({ body: { name: 'Books', type: 'quickbooks', settings: books.settings } });
    await page.goto('/settings/connections');
    await page.getByRole('button', { name: 'Connect Books' }).click();
    await expectText(page.getByRole('dialog'), 'redirect URIs');
    await expectAccessible(page);
    allowOrigin(books.url);
    await page.getByRole('link', { name: 'Continue to Intuit' }).click();
    await page.getByText('QuickBooks is connected.').waitFor();
    await page.getByRole('button', { name: 'Test Books' }).click();
    await expectText(page.getByRole('row', { name: 'Books' }).getByRole('status'), 'Harbor Works');
    expect(page.url()).not.toContain('code=');
  });

  it('adds the three-way match from the gallery, ready to run on Business Central', async () => {
    const books = await accountingFake('businessCentral');
    const { page, api } = await signedIn({ env: allowing(books) });
    await books.connect(api);
    await page.goto('/gallery');
    await page.getByRole('article', { name: 'Match order, slips and invoice' }).getByRole('button').click();
    await page.getByRole('button', { name: /^Add (workflow|\d workflows)$/ }).click();
    await page.getByText('Version 1 active').waitFor();
    await page.locator('.react-flow__node', { hasText: 'Business Central' }).first().waitFor();
    expect(await page.locator('.react-flow__node', { hasText: 'QuickBooks' }).count()).toBe(0);
    expect((await api.listWorkflows()).items.filter(({ valid }) => !valid)).toEqual([]);

    await page.goto('/gallery');
    await page.getByRole('article', { name: 'Stop duplicates' }).getByRole('button').click();
    await expectText(page.getByRole('dialog'), 'has check-invoice already');
    await expectAccessible(page);
  });
});
