import { describe, expect, it } from 'vitest';
import {
  ADMIN,
  eventually,
  expectAccessible,
  expectText,
  hasBrowser,
  openPage,
  signedIn,
} from '../support/browser.js';
import { allowing, httpFake } from '../support/http-fake.js';

describe.runIf(hasBrowser)('settings', () => {
  it("keeps a connection's secret through an edit, and never shows it", async () => {
    const ledger = await httpFake();
    const { page, api } = await signedIn({ env: allowing(ledger) });
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.goto('/settings/connections');
    await page.getByRole('button', { name: 'New connection' }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel(/^Name/).fill('Ledger');
    await dialog.getByLabel('Base URL').fill(ledger.url);
    await dialog.getByLabel(/^Token/).fill('a-secret-token');
    await expectAccessible(page);
    await dialog.getByRole('button', { name: 'Save' }).click();
    await dialog.waitFor({ state: 'detached' });

    await page.getByRole('button', { name: 'Actions for Ledger' }).click();
    await page.getByRole('menuitem', { name: 'Edit' }).click();
    expect(await dialog.getByLabel(/^Token/).inputValue()).toBe('');
    await dialog.getByLabel(/^Name/).fill('Books');
    await dialog.getByRole('button', { name: 'Save' }).click();
    await page.getByRole('button', { name: 'Test Books' }).click();
    await expectText(page.getByRole('row', { name: 'Books' }).getByRole('status'), /\w/);
    expect(ledger.requests).toMatchObject([{ headers: { authorization: 'Bearer a-secret-token' } }]);
    expect((await api.listConnections()).items).toMatchObject([{ name: 'Books', secrets: ['token'] }]);

    await page.getByRole('tab', { name: 'Audit log' }).click();
    await expectText(page.getByRole('table', { name: 'Audit log' }), /Connection: update\s+Books/);
    await expectAccessible(page);
  });

  it('makes and revokes an API key, and rotates the signing secret', async () => {
    const { page, origin } = await signedIn();
    const dialog = page.getByRole('dialog');
    await page.goto('/settings/keys');
    await page.getByRole('button', { name: 'New key' }).click();
    await dialog.getByLabel(/^Name/).fill('Scanner');
    await dialog.getByRole('button', { name: 'Create' }).click();
    const key = await dialog.getByLabel('API key').inputValue();
    const isRefused = async () =>
      (await fetch(`${origin}/api/v1/workflows`, { headers: { 'x-api-key': key } })).status === 401;
    expect(await isRefused()).toBe(false);
    await dialog.getByRole('button', { name: 'Done' }).click();
    await page.getByRole('button', { name: 'Revoke Scanner' }).click();
    await dialog.getByRole('button', { name: 'Revoke', exact: true }).click();
    await eventually(isRefused).toBe(true);

    await page.getByRole('tab', { name: 'Signing keys' }).click();
    const first = await page.getByLabel('Current secret').inputValue();
    await page.getByRole('button', { name: 'Rotate' }).click();
    await dialog.getByRole('button', { name: 'Rotate' }).click();
    expect(await page.getByLabel('Former secret').inputValue()).toBe(first);
    expect(await page.getByLabel('Current secret').inputValue()).not.toBe(first);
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
    expect(await guest.getByRole('tab').allInnerTexts()).toEqual(['Members', 'Mail', 'Learned', 'Password']);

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
