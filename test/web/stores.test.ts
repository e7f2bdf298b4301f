import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { eventually, expectAccessible, expectText, hasBrowser, signedIn } from '../support/browser.js';

const MARKUP = '<img src=x onerror=alert(1)>';
const SUPPLIERS = {
  type: 'object',
  properties: { limit: { type: 'number' }, iban: { type: 'string', sensitive: true } },
};

const csv = (text) => ({ name: 'limits.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });

async function chooseFromMenu(page, row, item) {
  await row.getByRole('button', { name: /^Actions for/ }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

describe.runIf(hasBrowser)('stores', () => {
  it('creates a store, and adds, finds, edits and deletes entries', async () => {
    const { page, allowStatus } = await signedIn();
    const dialog = page.getByRole('dialog');
    await page.getByRole('link', { name: 'Stores' }).click();
    await page.getByText('No stores yet').waitFor();
    await page.getByRole('button', { name: 'New store' }).click();
    await dialog.getByRole('textbox', { name: 'Name' }).fill(`Suppliers ${MARKUP}`);
    for (const name of ['limit', 'iban', 'note']) {
      await dialog.getByRole('button', { name: 'Add field' }).click();
      await dialog.getByLabel('Field name').last().fill(name);
      await page.keyboard.press('Enter');
    }
    await dialog.getByRole('group', { name: 'Field limit' }).getByLabel('Type').selectOption('Number');
    await dialog.getByRole('group', { name: 'Field iban' }).getByLabel('Sensitive').check();
    await dialog.getByLabel('Most entries per key').fill('1000');
    await expectAccessible(page);
    await dialog.getByRole('button', { name: 'Create store' }).click();
    await page.getByText('Nothing is stored yet').waitFor();

    const key = `../a/b?c#${MARKUP}`;
    await page.getByRole('button', { name: 'Add entry' }).click();
    await dialog.getByRole('textbox', { name: 'Key' }).fill(key);
    await dialog.getByLabel('limit').fill('12,50');
    await dialog.getByLabel('iban').fill('GB33BUKB20201555555555');
    await dialog.getByLabel('note').fill(MARKUP);
    allowStatus(422);
    await dialog.getByRole('button', { name: 'Save entry' }).click();
    await expectText(dialog.getByRole('alert'), /"limit" must be.*number.*12,50/);
    await expectAccessible(page);
    await dialog.getByLabel('limit').fill('12.5');
    await dialog.getByRole('button', { name: 'Save entry' }).click();
    const row = page.getByRole('row', { name: /a\/b/ });
    await expectText(row, key);
    await expectText(row, `12.5\t********\t${MARKUP}`);

    await chooseFromMenu(page, row, 'View or edit');
    await dialog.getByLabel('limit').fill('1300');
    await dialog.getByRole('button', { name: 'Save entry' }).click();
    await expectText(row, '1,300');
    await page.getByLabel('Search keys and values').fill('GB33');
    await page.getByText('Sensitive fields are not searched').waitFor();
    await page.getByLabel('Search keys and values').fill('ONERROR');
    await row.waitFor();
    await expectAccessible(page);

    // Taking the mark off shows that the edit kept the value behind the mask.
    await page.getByRole('tab', { name: 'Settings' }).click();
    expect(await page.getByLabel('Most entries per key').inputValue()).toBe('1000');
    await page.getByRole('group', { name: 'Field iban' }).getByLabel('Sensitive').uncheck();
    await page.getByLabel('Days to keep an entry').fill('30');
    await page.getByRole('button', { name: 'Save changes' }).click();
    await expectText(dialog, /"iban" will be decrypted.*older than 30 days/s);
    await dialog.getByRole('button', { name: 'Save' }).click();
    await page.getByText('The store is saved').waitFor();
    await expectAccessible(page);
    await page.getByRole('tab', { name: 'All entries' }).click();
    await expectText(row, 'GB33BUKB20201555555555');

    await row.getByRole('link').click();
    await expectText(page.getByRole('heading', { level: 1 }), key);
    await chooseFromMenu(page, page.getByRole('table', { name: 'History' }), 'Delete the whole key');
    await dialog.getByRole('button', { name: 'Delete' }).click();
    await page.getByText('Nothing is stored under this key').waitFor();
    expect(await page.locator('img[src=x]').count()).toBe(0);
  });

  it("charts a key's history, links it to runs and documents, and warns before a delete", async () => {
    const { page } = await signedIn();
    await page.getByRole('link', { name: 'Gallery' }).click();
    await page.getByRole('article', { name: 'Watch prices' }).getByRole('button').click();
    await page.getByRole('button', { name: 'Add workflow' }).click();
    await expectText(page.getByRole('table', { name: 'Runs' }), /(Completed.*){5}/s);
    await page.getByRole('link', { name: 'Stores' }).click();
    await page.getByRole('link', { name: 'prices' }).click();
    await page
      .getByRole('link', { name: /^alderbrook/ })
      .first()
      .click();

    const history = page.getByRole('table', { name: 'History' });
    const chart = page.getByRole('region', { name: 'Chart' });
    await expectText(chart, 'unitPrice over time');
    await eventually(() => chart.locator('.recharts-line-dot').count()).toBe(3);
    await expectAccessible(page);
    await history.getByRole('link', { name: 'Open its document' }).first().click();
    await expectText(page.getByRole('heading', { level: 1 }), '2026-03-09-alderbrook.pdf');
    await page.goBack();
    await history.getByRole('link', { name: 'Open its run' }).last().click();
    await page.waitForURL(/\/runs\/./);
    await expectText(page.getByRole('main'), '2026-01-12-alderbrook.pdf');

    await page.goto('/stores/prices?tab=workflows');
    await expectText(page.getByRole('table'), 'price-watch\tlast, remember');
    await page.getByRole('tab', { name: 'Settings' }).click();
    await page.getByRole('button', { name: 'Delete the store' }).click();
    await expectText(
      page.getByRole('dialog'),
      /1 workflow will stop running.*price-watch \(last, remember\)/s,
    );
    await expectAccessible(page);
    await page.getByRole('dialog').getByRole('button', { name: 'Delete the store' }).click();
    await page.getByText('No stores yet').waitFor();
  });

  it('tries a file before importing it, exports, and empties a store', async () => {
    const { page, api, allowStatus } = await signedIn();
    await api.createStore({ body: { name: 'limits', schema: SUPPLIERS } });
    const dialog = page.getByRole('dialog');
    await page.goto('/stores/limits');
    await page.getByRole('button', { name: 'Import' }).click();
    await dialog.getByLabel('Drop a file').setInputFiles(csv('supplier,limit\nalder,5\nbirch,lots\n'));
    await dialog.getByLabel('Column that holds the key').fill('supplier');
    allowStatus(422);
    await dialog.getByRole('button', { name: 'Check the file' }).click();
    await expectText(dialog.getByRole('alert'), /Nothing was imported.*Line 3/s);

    const lines = Array.from({ length: 60 }, (_, index) => `s${100 + index},${index},secret`);
    await dialog.locator('input[type=file]').setInputFiles(csv(['supplier,limit,iban', ...lines].join('\n')));
    await dialog.getByRole('button', { name: 'Check the file' }).click();
    await expectText(dialog.getByRole('alert'), '60 lines will be imported');
    expect(await api.getStoreSize({ params: { slug: 'limits' } })).toEqual({ keys: 0, entries: 0 });
    await expectAccessible(page);
    await dialog.getByRole('button', { name: 'Import 60 lines' }).click();
    await page.getByText('60 entries under 60 keys').waitFor();
    await page.getByRole('button', { name: 'Show more' }).click();
    await page.getByRole('link', { name: 's159' }).waitFor();
    await page.getByLabel('Key starts with').fill('s15');
    await eventually(() => page.getByRole('row').count()).toBe(11);

    await page.getByRole('button', { name: 'Export' }).click();
    const downloading = page.waitForEvent('download');
    await page.getByRole('menuitem', { name: 'All entries as CSV' }).click();
    const exported = fs.readFileSync(await (await downloading).path(), 'utf8');
    expect(exported.trim().split('\n')).toHaveLength(61);
    expect(exported).not.toContain('secret');

    await page.getByRole('tab', { name: 'Settings' }).click();
    await page.getByRole('button', { name: 'Delete all entries' }).click();
    await dialog.getByRole('button', { name: 'Delete all entries' }).click();
    await page.getByText('0 entries under 0 keys').waitFor();
  });

  it('neither rewrites history nor overwrites what was written while an entry was open', async () => {
    const { page, api, allowStatus } = await signedIn();
    allowStatus(409);
    const params = { slug: 'limits' };
    await api.createStore({ body: { name: 'limits', schema: SUPPLIERS } });
    const write = (limit, entryId?) =>
      api.setEntry({ params, body: { key: 'alder', entryId, value: { limit } } });
    await write(101, 'first');
    await write(202);
    await write(303);
    const dialog = page.getByRole('dialog');
    const rowOf = (limit) => page.getByRole('row', { name: new RegExp(`\\b${limit}\\b`) });
    await page.goto('/stores/limits?key=alder');
    await chooseFromMenu(page, rowOf(202), 'View or edit');
    await expectText(dialog, "part of the key's history");
    await dialog.getByRole('button', { name: 'Close' }).click();

    await chooseFromMenu(page, rowOf(303), 'View or edit');
    await dialog.getByLabel('limit').fill('999');
    await write(404);
    await dialog.getByRole('button', { name: 'Save entry' }).click();
    await expectText(dialog.getByRole('alert'), 'has been changed since you opened it');
    await dialog.getByRole('button', { name: 'Cancel' }).click();

    await chooseFromMenu(page, rowOf(101), 'View or edit');
    await dialog.getByLabel('limit').fill('999');
    await write(111, 'first');
    await dialog.getByRole('button', { name: 'Save entry' }).click();
    await expectText(dialog.getByRole('alert'), 'has been changed since you opened it');
    await dialog.getByRole('button', { name: 'Cancel' }).click();

    await chooseFromMenu(page, rowOf(111), 'View or edit');
    await dialog.getByRole('button', { name: 'Edit as JSON' }).click();
    await dialog.getByRole('textbox', { name: 'JSON' }).fill('{ "limit": 505 }');
    await dialog.getByRole('button', { name: 'Save entry' }).click();
    await rowOf(505).waitFor();
    const { items } = await api.listEntries({ params });
    expect(items.map(({ value }) => value.limit)).toEqual([505, 404, 303, 202]);
  });

  it('shows what came in between, and saves over it only when told to', async () => {
    const { page, api, allowStatus } = await signedIn();
    allowStatus(409);
    const params = { slug: 'limits' };
    await api.createStore({ body: { name: 'limits', schema: SUPPLIERS } });
    const write = (limit) => api.setEntry({ params, body: { key: 'alder', entryId: 'a', value: { limit } } });
    const limits = async () => (await api.listEntries({ params })).items.map(({ value }) => value.limit);
    const storedNow = page.getByRole('region', { name: 'Stored now' });
    const saveMine = page.getByRole('button', { name: 'Save mine instead' });
    async function edit(from, to, meanwhile) {
      await page.goto('/stores/limits?key=alder');
      await chooseFromMenu(
        page,
        page.getByRole('row', { name: new RegExp(`\\b${from}\\b`) }),
        'View or edit',
      );
      await page.getByRole('dialog').getByLabel('limit').fill(to);
      await meanwhile();
      await page.getByRole('button', { name: 'Save entry' }).click();
    }

    await write(101);
    await edit(101, '999', () => write(202));
    await expectText(storedNow, '202');
    await saveMine.click();
    await eventually(limits).toEqual([999]);

    await edit(999, '777', () => api.deleteEntries({ params, query: { key: 'alder' } }));
    await expectText(page.getByRole('dialog').getByRole('alert'), 'has been deleted since');
    await saveMine.click();
    await eventually(limits).toEqual([777]);

    await page.goto('/stores/limits?tab=settings');
    await page.getByRole('textbox', { name: 'Description' }).first().fill('Mine');
    await api.updateStore({ params, body: { description: 'From another tab' } });
    await page.getByRole('button', { name: 'Save changes' }).click();
    await expectText(storedNow, 'From another tab');
    await saveMine.click();
    await eventually(async () => (await api.getStore({ params })).description).toBe('Mine');
    const [latest] = (await api.listAudit()).items;
    expect(latest.details).toEqual({ changed: ['description'] });
  });
});
