import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import {
  eventually,
  expectAccessible,
  expectText,
  hasBrowser,
  screenshot,
  signedIn,
} from '../support/browser.js';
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
  it('keeps the nodes in sight when the window shrinks', async () => {
    const { page, button, node } = await opened();
    await page.setViewportSize({ width: 2560, height: 800 });
    await button('Fit View').click();
    const left = async () => (await node('hook').boundingBox())?.x;
    await eventually(left).toBeGreaterThan(1100);
    await page.setViewportSize({ width: 1000, height: 800 });
    await eventually(left).toBeLessThan(800);
  });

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
    await eventually(clipboard).toBe('{{ first.payload }}');
    await menu('first', 'Copy');
    await eventually(clipboard).toContain('hook.payload.total');
    await menu('first', 'Disable');
    await expectText(node('first'), 'Disabled');
    await menu('last', 'Duplicate');
    await node('last2').waitFor();
    await button('Undo').click();
    await node('last2').waitFor({ state: 'detached' });
    await button('Redo').click();
    await node('last2').waitFor();

    // A straight line has no width, so the click is forced. It then doesn't wait for the view to settle, and can miss.
    const onLine = (label: string, action: string) =>
      eventually(async () => {
        await page.getByLabel(label, { exact: true }).click({ force: true });
        await button(action).click({ timeout: 5000 });
        return true;
      }).toBe(true);
    await button('Fit View').click();
    await onLine('From hook to first', 'Insert a node here');
    await add('If', 'check');
    expect((await saved()).nodes).toMatchObject({
      check: { after: 'hook' },
      first: { after: 'check.true', disabled: true },
    });

    await button('Fit View').click();
    await onLine('From first to last', 'Remove the connection');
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
  });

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
  });

  it('shows the item that failed, however late in a long loop', async () => {
    const twice = { type: 'variable', config: { values: { twice: '{{ payload.item * 2 }}' } } };
    const each = { type: 'loop', after: 'hook', config: { source: 'payload.items' }, body: { twice } };
    const { page, panel, dialog, button, select } = await opened({ hook: NODES.hook, each });
    await button('Run').click();
    const items = [...Array(250).fill(1), 'many'];
    await dialog.getByRole('textbox', { name: 'Input' }).fill(JSON.stringify({ items }));
    await button('Start run').click();
    await expectText(page.getByRole('status', { name: 'Run' }), 'Item 250 failed');
    await select('twice');
    await expectText(panel, /In the last run: .*many/);
    await panel.getByRole('tab', { name: 'Output' }).click();
    await expectText(panel, 'item 250');
  });

  it('keeps the lines of a case whose new name is taken', async () => {
    const cases = ['small', 'large'].map((name) => ({ name, condition: 'true' }));
    const { panel, box, commit, select, saved } = await opened({
      hook: NODES.hook,
      size: { type: 'switch', after: 'hook', config: { cases } },
      keep: { type: 'merge', after: 'size.small' },
    });
    await select('size');
    await commit(box('Name').first(), 'large');
    await expectText(panel, 'This name is taken');
    await commit(box('Name').first(), 'little');
    expect((await saved()).nodes.keep.after).toBe('size.little');
  });

  it('follows a rename through a workflow of 200 nodes', async () => {
    const chain = Array.from({ length: 199 }, (_, at) => [
      `step${at}`,
      { ...NODES.first, after: at === 0 ? 'hook' : `step${Math.floor((at - 1) / 3)}` },
    ]);
    const { node, box, commit, saved } = await opened({ hook: NODES.hook, ...Object.fromEntries(chain) });
    await node('hook').press('Enter');
    await commit(box('Node name'), 'start');
    const { nodes } = await saved();
    expect(JSON.stringify(nodes).match(/start\.payload\.total/g)).toHaveLength(199);
  });

  it('imports a file, and reports what it could not bind', async () => {
    const { command, dialog, button, more } = await opened();
    const keep = { type: 'store', after: 'hook', config: { mode: 'get', store: 'prices', key: 'a' } };
    const name = command.file('other.json', { sheaf: 1, name: 'other', nodes: { hook: NODES.hook, keep } });
    await more('Import a workflow');
    await dialog.locator('input[type=file]').setInputFiles(`${command.folder}/${name}`);
    await button('Import', dialog).click();
    await expectText(dialog, /keep[\s\S]*prices|prices[\s\S]*keep/);
  });
});
