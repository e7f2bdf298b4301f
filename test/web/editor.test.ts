import { describe, expect, it } from 'vitest';
import { expectAccessible, expectText, hasBrowser, screenshot, signedIn } from '../support/browser.js';
import { editorOn } from '../support/editor.js';

const DELIVERIES = 'examples/documents/deliveries';

describe.runIf(hasBrowser)('the editor', () => {
  it('builds the packing-slip workflow from an empty canvas, and runs it', async () => {
    const sheaf = await signedIn();
    const { page, api } = sheaf;
    const { panel, dialog, button, node, box, choose, commit, add, select, more, run } = editorOn(sheaf);
    const order = '{{ read.payload.poNumber | normalize }}';
    const addStore = async (name: string, mode: string, where?: string) => {
      await add('Store', name, where);
      await panel.getByRole('radiogroup', { name: 'Mode' }).getByText(mode).click();
      await choose('Store', 'slips');
      await box('Key').fill(order);
    };
    await page.goto('/workflows/~draft');
    await page.getByText('Start with a trigger').waitFor();
    await screenshot(page, 'editor-empty');

    await button('Upload').click();
    await add('Extract', 'read');
    await choose('Schema', 'Packing slip');
    await add('Switch', 'kind');
    await button('Add case').click();
    for (const [index, [name, type]] of [
      ['slip', 'packing_slip'],
      ['invoice', 'invoice'],
    ].entries()) {
      await commit(box('Name').nth(index), name);
      await box('Condition').nth(index).fill(`payload.documentType == "${type}"`);
    }
    await screenshot(page, 'editor-cases');

    await add('Store', 'keepSlip', 'After kind.slip');
    await expectText(panel, 'This workspace has no store yet');
    await expectText(panel, 'Key is required');
    await screenshot(page, 'editor-errors');
    await button('Create a store').click();
    await dialog.getByLabel('Name', { exact: true }).fill('slips');
    await button('Add field', dialog).click();
    await commit(dialog.getByLabel('Field name'), 'quantity');
    await dialog.getByLabel('Type').selectOption('Number');
    await button('Create store').click();
    await button('quantity').click();
    await box('Key').fill(order);
    await box('Entry ID').fill('{{ read.payload.deliveryNumber }}');
    await box('quantity').pressSequentially('{{ read.payload.totalQ');
    await page.getByRole('option', { name: 'totalQuantity' }).click();
    await box('quantity').pressSequentially(' }}');

    await select('kind');
    await addStore('delivered', 'Get', 'After kind.invoice');
    await choose('Operation', 'Aggregate');
    await choose('Aggregate function', 'Total');
    await box('Value path').fill('quantity');
    await add('If', 'agrees');
    await box('Condition').fill('delivered.payload == (read.payload.lines | sumBy: "quantity")');
    await addStore('close', 'Delete', 'After agrees.true');
    await choose('Target', 'All entries');
    await add('Variable', 'checked');
    await button('Add field').click();
    await commit(box('Field name'), 'closed');
    await box('closed').fill('{{ close.success == true }}');
    await button('Lay out automatically').click();
    await node('agrees').getByText('false').dragTo(node('checked'));

    await run(`${DELIVERIES}/1-slip-5501.pdf`, 'Completed');
    await run(`${DELIVERIES}/2-slip-5502.pdf`, 'Completed');
    await run(`${DELIVERIES}/3-slip-5502-corrected.pdf`, 'Completed');
    await select('delivered');
    await expectText(panel, /In stored entries:\s*quantity/);
    await expectText(panel, /Last run: "PO/i);
    await run(`${DELIVERIES}/4-invoice.pdf`, '{"closed":true}');
    await expectAccessible(page);
    expect(await node('keepSlip').getAttribute('aria-label')).toContain('skipped');
    expect((await api.listEntries({ params: { slug: 'slips' } })).items).toEqual([]);

    await button('Untitled workflow').click();
    await dialog.getByLabel('Name').fill('Packing slips');
    await button('Close', dialog).click();
    await button('Activate').click();
    await page.getByText('Version 1 active').waitFor();
    const { file } = await api.getWorkflow({ params: { slug: 'untitled-workflow' } });
    expect(file.nodes.checked.after).toEqual(['close', 'agrees.false']);
    await button('Lay out automatically').click();
    await button('Save').click();
    await page.getByText('Version 1 saved').waitFor();
    await screenshot(page, 'editor-full');

    await node('read').click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Rename' }).click();
    await commit(page.getByLabel('New name'), 'paper');
    await button('Save').click();
    await page.getByText('Version 2 saved').waitFor();
    await more('Versions');
    await expectText(dialog, /\+ +key: .\{\{ paper\.payload\.poNumber/);
    await screenshot(page, 'editor-versions');
    await button(/^Version 1/, dialog).click();
    await button('Restore version 1').click();
    await node('read').waitFor();

    await api.deleteStore({ params: { slug: 'slips' } });
    await page.reload();
    await select('close');
    await expectText(panel, 'Store not found');
    await expectText(panel, 'no longer exists in this workspace');
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.setViewportSize({ width: 1920, height: 1080 });
    await expectAccessible(page);
    await screenshot(page, 'editor-dark');
  });

  it('nests loops, pins a mock, pastes, undoes, and warns before leaving', async () => {
    const sheaf = await signedIn();
    const { page } = sheaf;
    const { panel, dialog, button, node, box, add, select } = editorOn(sheaf);
    await page.goto('/workflows/~draft');
    await add('Webhook', 'hook');
    await node('hook').hover();
    await button('Pin a mock').click();
    await dialog.getByRole('textbox', { name: 'Payload' }).fill('{ "orders": [["<b>a</b>"], ["b", "c"]] }');
    await button('Pin').click();
    await add('Loop', 'orders');
    await box('List').fill('payload.orders');
    await add('Loop', 'lines');
    await box('List').fill('payload.item');
    await add('Variable', 'line');
    await button('Add field').click();
    await box('field').fill('{{ payload.item }}');
    await expectText(panel, 'Last run: "<b>a</b>"');
    await button('Dry run').click();
    await button('Start dry run').click();
    await expectText(page.getByRole('status', { name: 'Run' }), '{"field":"c"}');
    await screenshot(page, 'editor-loops');

    await select('orders');
    await page.keyboard.press('Control+c');
    await page.keyboard.press('Control+v');
    await node('line2').waitFor();
    await page.keyboard.press('Control+z');
    await node('line2').waitFor({ state: 'detached' });
    await page.getByText('Version 1 saved').waitFor();
    await page.keyboard.press('Control+Shift+z');
    await node('line2').waitFor();

    await expectAccessible(page);
    await page.getByRole('link', { name: 'Workflows' }).last().click();
    await expectText(dialog, 'Leave without saving?');
  });
});
