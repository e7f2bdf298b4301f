import { describe, expect, it } from 'vitest';
import { ADMIN, expectAccessible, expectText, hasBrowser, openPage, signedIn } from '../support/browser.js';

describe.runIf(hasBrowser)('settings', () => {
  it("keeps a connection's secret through an edit, and never shows it", async () => {
    const { page, api } = await signedIn();
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.goto('/settings/connections');
    await page.getByRole('button', { name: 'New connection' }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel(/^Name/).fill('Ledger');
    await dialog.getByLabel('Base URL').fill('https://ledger.example.com');
    await dialog.getByLabel(/^Token/).fill('a-secret-token');
    await expectAccessible(page);
    await dialog.getByRole('button', { name: 'Save' }).click();
    await dialog.waitFor({ state: 'detached' });

    await page.getByRole('button', { name: 'Actions for Ledger' }).click();
    await page.getByRole('menuitem', { name: 'Edit' }).click();
    expect(await dialog.getByLabel(/^Token/).inputValue()).toBe('');
    await dialog.getByLabel(/^Name/).fill('Books');
    await dialog.getByRole('button', { name: 'Save' }).click();
    await page.getByRole('button', { name: 'Test Books' }).waitFor();
    expect((await api.listConnections()).items).toMatchObject([{ name: 'Books', secrets: ['token'] }]);

    await page.getByRole('tab', { name: 'Audit log' }).click();
    await expectText(page.getByRole('table', { name: 'Audit log' }), /Connection: update\s+Books/);
    await expectAccessible(page);
  });

  it('lets an invited reviewer in with fewer controls, and back in after signing out', async () => {
    const { page, origin } = await signedIn();
    await page.goto('/settings/members');
    await page.getByRole('button', { name: 'Invite someone' }).click();
    await page.getByRole('dialog').getByLabel('Email').fill('reviewer@example.com');
    await page.getByRole('button', { name: 'Make the link' }).click();
    const link = await page.getByLabel('Invitation link').inputValue();

    const { page: guest, allowStatus } = await openPage(origin);
    await guest.goto(link);
    await guest.getByLabel('Your name').fill('Reviewer');
    await guest.getByLabel('Password', { exact: true }).fill(ADMIN.password);
    await guest.getByRole('button', { name: 'Join' }).click();
    await guest.getByRole('link', { name: 'Settings' }).click();
    await guest.getByRole('table', { name: 'Members' }).waitFor();
    expect(await guest.getByRole('tab').allInnerTexts()).toEqual(['Members', 'Mail', 'Password']);

    await guest.getByRole('button', { name: /^Account:/ }).click();
    await guest.getByRole('menuitem', { name: 'Sign out' }).click();
    await guest.getByRole('heading', { name: 'Sign in' }).waitFor();
    await guest.goto('/workflows');
    allowStatus(401);
    await guest.getByLabel('Email').fill('reviewer@example.com');
    await guest.getByLabel('Password', { exact: true }).fill('not the password');
    await guest.getByRole('button', { name: 'Sign in' }).click();
    await guest.getByRole('alert').waitFor();
    await guest.getByLabel('Password', { exact: true }).fill(ADMIN.password);
    await guest.getByRole('button', { name: 'Sign in' }).click();
    await guest.getByText('No workflows yet').waitFor();
    expect(await guest.getByRole('button', { name: 'New workflow' }).count()).toBe(0);
  });
});
