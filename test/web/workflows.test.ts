import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { expectAccessible, expectText, hasBrowser, signedIn } from '../support/browser.js';

describe.runIf(hasBrowser)('workflows', () => {
  it('runs an example, and moves it to a workspace where its store has another name', async () => {
    const { page, command } = await signedIn();
    await page.getByRole('link', { name: 'Gallery' }).click();
    await page.getByRole('article', { name: 'Watch prices' }).getByRole('button').click();
    await page.getByLabel('Run it on the samples now').waitFor();
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Add workflow' }).click();
    await expectText(page.getByRole('table', { name: 'Runs' }), /(Completed.*){5}/s);

    await page.getByRole('link', { name: 'Workflows', exact: true }).click();
    await page.getByRole('button', { name: 'Actions for price-watch' }).click();
    const downloading = page.waitForEvent('download');
    await page.getByRole('menuitem', { name: 'Export' }).click();
    const exported = path.join(command.folder, 'exported.yaml');
    await (await downloading).saveAs(exported);

    await page.getByRole('button', { name: /^Workspace:/ }).click();
    await page.getByRole('menuitem', { name: 'New workspace' }).click();
    await page.getByRole('textbox', { name: 'Name' }).fill('Subsidiary');
    await page.getByRole('button', { name: 'Create and switch to it' }).click();
    await expectText(page.getByRole('button', { name: /^Workspace:/ }), 'Subsidiary');
    await page.getByRole('link', { name: 'Workflows', exact: true }).click();
    await page.getByText('No workflows yet').waitFor();

    const costs = command.file('costs.json', {
      sheaf: 1,
      name: 'costs',
      stores: { costs: { schema: { type: 'object' } } },
      nodes: { start: { type: 'webhook' } },
    });
    const dialog = page.getByRole('dialog');
    await page.getByRole('button', { name: 'Import' }).click();
    await dialog.getByLabel('Drop a workflow file').setInputFiles(path.join(command.folder, costs));
    await dialog.getByLabel('Create the stores').check();
    await dialog.getByRole('button', { name: 'Import' }).click();
    await expectText(dialog, 'The store "costs" was created');
    await dialog.getByRole('button', { name: 'Close' }).click();
    await dialog.waitFor({ state: 'detached' });

    await page.getByRole('button', { name: 'Import' }).click();
    await dialog.getByLabel('Drop a workflow file').setInputFiles(exported);
    await dialog.getByRole('button', { name: 'Import' }).click();
    await expectText(dialog, /2 references could not be bound.*Used by last, remember/s);
    await expectAccessible(page);
    await dialog.getByPlaceholder('Choose a store').click();
    await page.getByRole('option', { name: 'costs' }).click();
    await dialog.getByRole('button', { name: 'Open in the editor' }).click();
    await page.waitForURL('/workflows/price-watch');

    await page.goto('/workflows');
    await page.getByRole('button', { name: 'Actions for price-watch' }).click();
    await page.getByRole('menuitem', { name: 'Activate version 2' }).click();
    await expectText(page.getByRole('row', { name: /price-watch/ }), 'Active');
    expect(await page.getByRole('row').count()).toBe(3);
    await expectAccessible(page);
  });
});
