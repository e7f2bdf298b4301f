import { describe, expect, it } from 'vitest';
import { expectAccessible, expectText, hasBrowser, screenshot, signedIn } from '../support/browser.js';
import { makePdf, pageOfLines } from '../support/pdf.js';

async function pdfOf(name: string, ...texts: string[]) {
  const buffer = Buffer.from(await makePdf(texts.map((text) => pageOfLines([text]))));
  return { name, mimeType: 'application/pdf', buffer };
}

describe.runIf(hasBrowser)('the page nodes', () => {
  it('are set up in the editor, and their run shows its children and the pages that went nowhere', async () => {
    const { page, api } = await signedIn();
    const rules = [{ contains: 'overtime' }];
    const nodes = {
      upload: { type: 'upload' },
      sift: { type: 'filter', after: 'upload', config: { mode: 'keep', blank: true } },
      kind: { type: 'classify', after: 'sift', config: { classes: [{ name: 'hours', rules }] } },
      each: { type: 'split', after: 'kind.hours', config: { auto: true } },
      read: { type: 'parse', after: 'each' },
    };
    const form = new FormData();
    form.append('file', new File([(await pdfOf('', 'Holiday plan for the summer')).buffer], 'plan.pdf'));
    await api.uploadDocument({ form });
    await api.importWorkflow({ body: { source: JSON.stringify({ sheaf: 1, name: 'sort', nodes }) } });
    await page.goto('/workflows/sort');
    const panel = page.getByRole('complementary', { name: 'Selected node' });
    const button = (name: string) => page.getByRole('button', { name, exact: true });
    const select = async (name: string) => {
      await button('Fit View').click();
      await page.locator(`.react-flow__node[data-id="${name}"]`).click({ position: { x: 14, y: 14 } });
    };

    await select('sift');
    await panel.getByRole('combobox', { name: 'Mode' }).selectOption('drop');
    await panel.getByRole('textbox', { name: 'Pages', exact: true }).fill('2-last');
    await select('each');
    await panel.getByRole('textbox', { name: 'Every' }).fill('1');
    await select('kind');
    await button('Add sample').click();
    await panel
      .getByLabel('File for Sample 1')
      .setInputFiles(await pdfOf('hours.pdf', 'Weekly hours worked'));
    const sample = (at: number) => panel.getByPlaceholder('Search the documents').nth(at);
    await expect.poll(() => sample(0).inputValue(), { timeout: 30_000 }).toBe('hours.pdf');
    await button('Add sample').click();
    await sample(1).fill('plan');
    await page.getByRole('option', { name: 'plan.pdf' }).click();
    await expectAccessible(page);
    await screenshot(page, 'classify-form');

    await button('Run').click();
    const texts = ['Weekly hours worked', '', 'A letter', 'Holiday plan for the winter'];
    await page
      .getByRole('dialog')
      .locator('input[type=file]')
      .setInputFiles(await pdfOf('stack.pdf', ...texts));
    await button('Start run').click();
    await expectText(page.getByRole('status', { name: 'Run' }), 'Completed');
    const { items } = await api.listRuns({ query: {} });
    await page.goto(`/runs/${items.find(({ parentId }) => parentId === null).id}`);
    await expectText(page.getByRole('alert'), 'Page 3 reached the port "other" of "kind"');
    await expectText(page.getByRole('table', { name: 'Child runs' }), /stack \(page 4\).*stack \(page 1\)/s);
    await expectAccessible(page);
    await screenshot(page, 'split-run');
  }, 300_000);
});
