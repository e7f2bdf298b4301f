import { describe, expect, it } from 'vitest';
import { EXAMPLE } from '../../src/workflows/drafting/briefing.js';
import { expectAccessible, expectText, hasBrowser, screenshot, signedIn } from '../support/browser.js';
import { allowing } from '../support/http-fake.js';
import { modelFake, refuses, writes } from '../support/models.js';

describe.runIf(hasBrowser)('describing a workflow', () => {
  it('opens the repaired draft in the editor, and keeps it only when it is saved', async () => {
    const answers = [
      refuses('Not today.'),
      writes(EXAMPLE.replace('after: read', 'after: reed')),
      writes(EXAMPLE),
    ];
    const fake = await modelFake((_, count) => answers[count - 1]);
    const { page, api, allowStatus } = await signedIn({ env: allowing(fake) });
    const dialog = page.getByRole('dialog');
    await page.goto('/workflows');
    await page.getByRole('button', { name: 'Describe' }).click();
    await expectText(dialog, 'this workspace has none yet');

    await api.createConnection({ body: { name: 'Local', type: 'model', settings: fake.settings } });
    await page.reload();
    await page.getByRole('button', { name: 'Describe' }).click();
    await dialog.getByLabel('What should it do?').fill('Keep the totals of large invoices.');
    await expectAccessible(page);
    allowStatus(422);
    await dialog.getByRole('button', { name: 'Draft it' }).click();
    await expectText(dialog.getByRole('alert'), 'The model refused');
    await screenshot(page, 'describe');

    await dialog.getByRole('button', { name: 'Draft it' }).click();
    await page.waitForURL('**/workflows/~draft');
    await page.getByText('refused', { exact: true }).waitFor();
    await screenshot(page, 'describe-draft');
    expect(fake.questions[1].text).toBe('Keep the totals of large invoices.');
    expect((await api.listWorkflows()).items).toEqual([]);

    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await page.waitForURL('**/workflows/keep-invoice-totals');
    expect((await api.listWorkflows()).items).toMatchObject([{ valid: true }]);
  });
});
