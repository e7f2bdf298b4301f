import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { expectAccessible, expectText, hasBrowser, screenshot, signedIn } from '../support/browser.js';
import { editorOn } from '../support/editor.js';

const NODES = {
  hook: { type: 'webhook' },
  first: { type: 'variable', after: 'hook', config: { values: { total: '{{ hook.payload.total }}' } } },
  last: { type: 'variable', after: 'first', config: { values: { twice: '{{ first.payload.total * 2 }}' } } },
};

async function opened(nodes: object = NODES) {
  const sheaf = await signedIn();
  await sheaf.api.createWorkflow({ body: { file: { sheaf: 1, name: 'sums', nodes } } });
  await sheaf.page.goto('/workflows/sums');
  return { ...sheaf, ...editorOn(sheaf) };
}

describe.runIf(hasBrowser)("the editor's canvas", () => {
  it('follows the pointer: the node menu, lines, the list and loops', async () => {
    const { page, palette, button, node, add, saved } = await opened();
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    const menu = async (name: string, item: string) => {
      await button('Fit View').click();
      await node(name).click({ button: 'right', position: { x: 14, y: 14 } });
      await page.getByRole('menuitem', { name: item, exact: true }).click();
    };
    const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
    await menu('first', 'Copy reference');
    await expect.poll(clipboard).toBe('{{ first.payload }}');
    await menu('first', 'Copy');
    await expect.poll(clipboard).toContain('hook.payload.total');
    await menu('first', 'Disable');
    await expectText(node('first'), 'Disabled');
    await menu('last', 'Duplicate');
    await node('last2').waitFor();
    await button('Undo').click();
    await node('last2').waitFor({ state: 'detached' });
    await button('Redo').click();
    await node('last2').waitFor();

    // A straight line has no width, so it never counts as visible.
    const line = (label: string) => page.getByLabel(label, { exact: true }).click({ force: true });
    await button('Fit View').click();
    await line('From hook to first');
    await button('Insert a node here').click();
    await add('If', 'check');
    expect((await saved()).nodes).toMatchObject({
      check: { after: 'hook' },
      first: { after: 'check.true', disabled: true },
    });

    await button('Fit View').click();
    await line('From first to last');
    await button('Remove the connection').click();
    await palette
      .locator('[data-type=loop]')
      .dragTo(page.locator('.react-flow__pane'), { targetPosition: { x: 150, y: 120 } });
    await button('Lay out automatically').click();
    await node('last2').dragTo(node('loop'), { steps: 5 });
    const { nodes } = await saved();
    expect(nodes.last.after).toBeUndefined();
    expect(Object.keys(nodes.loop.body)).toEqual(['last2']);
    await menu('last2', 'Move out of the loop');
    expect((await saved()).nodes.last2).toBeDefined();
  }, 600_000);

  it('shows a failed step on its form, and turns a run into a test that passes', async () => {
    const { page, command, panel, dialog, button, node, select, more } = await opened();
    const run = async (input: object, outcome: string) => {
      await button('Run').click();
      await dialog.getByRole('textbox', { name: 'Input' }).fill(JSON.stringify(input));
      await button('Start run').click();
      await dialog.waitFor({ state: 'hidden' });
      await expectText(page.getByRole('status', { name: 'Run' }), outcome);
    };
    const download = async (act: () => Promise<void>) => {
      const [file] = await Promise.all([page.waitForEvent('download'), act()]);
      return command.file(file.suggestedFilename(), fs.readFileSync(await file.path()));
    };
    await run({ total: 'many' }, 'Failed');
    expect(await node('last').getAttribute('aria-label')).toContain('failed');
    await select('last');
    await expectText(panel, /In the last run: .*many/);
    await expectAccessible(page);
    await screenshot(page, 'editor-failed');

    await run({ total: 21 }, '{"twice":42}');
    expect(await download(() => more('Export as YAML'))).toBe('sums.yaml');
    await page.getByRole('link', { name: 'Open the run' }).click();
    const test = await download(() => button('Save as test').click());
    expect(command.read(test)).toContain('twice: 42');
    expect(await command.run('test', test)).toMatchObject({ code: 0 });
  }, 600_000);

  it('imports a file, and reports what it could not bind', async () => {
    const { command, dialog, button, more } = await opened();
    const keep = { type: 'store', after: 'hook', config: { mode: 'get', store: 'prices', key: 'a' } };
    const name = command.file('other.json', { sheaf: 1, name: 'other', nodes: { hook: NODES.hook, keep } });
    await more('Import a workflow');
    await dialog.locator('input[type=file]').setInputFiles(`${command.folder}/${name}`);
    await button('Import', dialog).click();
    await expectText(dialog, /keep[\s\S]*prices|prices[\s\S]*keep/);
  }, 600_000);
});
