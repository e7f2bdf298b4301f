import { describe, expect, it } from 'vitest';
import { ADMIN, expectText, hasBrowser, signedIn } from '../support/browser.js';
import { editorOn } from '../support/editor.js';

async function withUnsavedNode() {
  const sheaf = await signedIn();
  const file = { sheaf: 1, name: 'sums', nodes: { hook: { type: 'webhook' } } };
  await sheaf.api.createWorkflow({ body: { file } });
  await sheaf.page.goto('/workflows/sums');
  const editor = editorOn(sheaf);
  await editor.select('hook');
  await editor.add('Merge', 'mine');
  return { ...sheaf, ...editor };
}

describe.runIf(hasBrowser)("the editor's unsaved changes", () => {
  it('outlast a skip to the content, and a shortcut that is pressed in a dialog', async () => {
    const { page, dialog, button, node, saved } = await withUnsavedNode();
    await node('mine').hover();
    await button('Pin a mock').click();
    await dialog.getByRole('textbox', { name: 'Payload' }).fill('{ "total": 5 }');
    await page.keyboard.press('Control+Enter');
    await button('Pin').click();

    await button('Skip to the content').press('Enter');
    await page.locator('main:focus').waitFor();
    expect((await saved()).nodes.mine.mock).toEqual({ payload: { total: 5 } });
  });

  it('come back after a session that ended, and not after they were given up', async () => {
    const { page, allowStatus, dialog, button, node } = await withUnsavedNode();
    allowStatus(401);
    await page.context().clearCookies();
    await button('Save').click();
    await page.getByLabel('Email').fill(ADMIN.email);
    await page.getByLabel('Password', { exact: true }).fill(ADMIN.password);
    await button('Sign in').click();
    await node('mine').waitFor();
    await expectText(page.getByRole('status', { name: 'Saving' }), 'Unsaved changes');

    await page.getByRole('link', { name: 'Workflows' }).last().click();
    await button('Leave', dialog).click();
    await page.getByRole('link', { name: 'sums' }).click();
    await expectText(page.getByRole('status', { name: 'Saving' }), 'Version 1 saved');
    expect(await node('mine').count()).toBe(0);
  });
});
