import type { Locator, Page } from 'playwright-core';
import { expectText, type signedIn } from './browser.js';

/** The editor's parts, and what a user does with them. */
export function editorOn({ page, api }: Awaited<ReturnType<typeof signedIn>>) {
  const palette = page.getByRole('complementary', { name: 'Add a node' });
  const panel = page.getByRole('complementary', { name: 'Selected node' });
  const dialog = page.getByRole('dialog');
  const button = (name: string | RegExp, within: Pick<Page, 'getByRole'> = page) =>
    within.getByRole('button', { name, exact: true });
  const node = (name: string) => page.locator(`.react-flow__node[data-id="${name}"]`);
  const box = (name: string) => panel.getByRole('textbox', { name, exact: true });
  const choose = (name: string, label: string) =>
    panel.getByRole('combobox', { name, exact: true }).selectOption({ label });
  const commit = async (field, text: string) => {
    await field.fill(text);
    await field.press('Enter');
  };
  async function add(label: string, name: string, where?: string) {
    if (where) await palette.getByLabel('Where to add it').selectOption(where);
    await commit(palette.getByLabel('Search nodes'), label);
    await commit(box('Node name'), name);
    await node(name).waitFor();
  }
  async function select(name: string) {
    await button('Fit View').click();
    await node(name).click({ position: { x: 14, y: 14 } });
  }
  async function more(item: string) {
    await button('More').click();
    await page.getByRole('menuitem', { name: item }).click();
  }
  async function run(file: Parameters<Locator['setInputFiles']>[0], outcome: string) {
    await button('Run').click();
    await dialog.locator('input[type=file]').setInputFiles(file);
    await button('Start run').click();
    await dialog.waitFor({ state: 'hidden' });
    await expectText(page.getByRole('status', { name: 'Run' }), outcome);
  }
  /** The file as the server has it after a save. */
  async function saved() {
    await button('Save').click();
    await expectText(page.getByRole('status', { name: 'Saving' }), /Version \d+ saved/);
    await page.waitForURL((url) => !url.pathname.endsWith('~draft'));
    const slug = new URL(page.url()).pathname.split('/').at(-1);
    return (await api.getWorkflow({ params: { slug } })).file;
  }
  return { saved, palette, panel, dialog, button, node, box, choose, commit, add, select, more, run };
}
