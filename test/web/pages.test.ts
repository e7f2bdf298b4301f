import { describe, it } from 'vitest';
import {
  eventually,
  expectAccessible,
  expectText,
  hasBrowser,
  screenshot,
  signedIn,
} from '../support/browser.js';
import { editorOn } from '../support/editor.js';
import { makePdf, pageOfLines } from '../support/pdf.js';

async function pdfOf(name: string, ...texts: string[]) {
  const buffer = Buffer.from(await makePdf(texts.map((text) => pageOfLines([text]))));
  return { name, mimeType: 'application/pdf', buffer };
}

describe.runIf(hasBrowser)('the page nodes', () => {
  it('are set up in the editor, and their run shows its children and the pages that went nowhere', async () => {
    const sheaf = await signedIn();
    const { page, api } = sheaf;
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
    const { panel, button, select, run } = editorOn(sheaf);

    await select('sift');
    await panel.getByRole('combobox', { name: 'Mode' }).selectOption('drop');
    await panel.getByRole('textbox', { name: 'Pages', exact: true }).fill('2-last');
    await select('each');
    await panel.getByRole('textbox', { name: 'Every' }).fill('1');
    await select('kind');
    await button('Add sample').click();
    await panel.locator('input[type=file]').setInputFiles(await pdfOf('hours.pdf', 'Weekly hours worked'));
    const sample = (at: number) => panel.getByPlaceholder('Search documents').nth(at);
    await eventually(() => sample(0).inputValue()).toBe('hours.pdf');
    await button('Add sample').click();
    await sample(1).fill('plan');
    await page.getByRole('option', { name: 'plan.pdf' }).click();
    await expectAccessible(page);
    await screenshot(page, 'classify-form');

    const texts = ['Weekly hours worked', '', 'A letter', 'Holiday plan for the winter'];
    await run(await pdfOf('stack.pdf', ...texts), 'Completed');
    const { items } = await api.listRuns({ query: {} });
    await page.goto(`/runs/${items.find(({ parentId }) => parentId === null).id}`);
    await expectText(page.getByRole('alert'), 'Page 3 reached the port "other" of "kind"');
    await expectText(page.getByRole('table', { name: 'Child runs' }), /stack \(page 4\).*stack \(page 1\)/s);
    await expectAccessible(page);
    await screenshot(page, 'split-run');
  });
});
