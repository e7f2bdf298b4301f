import { describe, expect, it } from 'vitest';
import { eventually, expectAccessible, expectText, hasBrowser, signedIn } from '../support/browser.js';
import { chain, node } from '../support/flows.js';

const MARKUP = '<img src=x onerror=alert(1)>';
const ROLES = {
  key: '{{payload.po}}',
  role: '{{payload.role}}',
  id: '{{payload.id}}',
  roles: ['order', 'slip', 'invoice'],
};

describe.runIf(hasBrowser)('what waits for its counterpart', () => {
  it('shows what has arrived and what is missing, and discards a deposit', async () => {
    const { page, api } = await signedIn();
    await page.getByRole('link', { name: 'Waiting' }).click();
    await page.getByText('Nothing is waiting').waitFor();

    const params = await api.createWorkflow({ body: { file: chain({ meet: node('correlate', ROLES) }) } });
    await api.activateWorkflow({ params, body: {} });
    await api.startRun({ params, query: { wait: 30 }, body: { po: MARKUP, role: 'order', id: 'O-1' } });
    const lead = await api.startRun({ params, body: { po: MARKUP, role: 'invoice', id: 'I-1' } });
    await eventually(async () => (await api.listCorrelations()).items).toHaveLength(2);
    await page.reload();
    const invoice = page.getByRole('row', { name: /invoice I-1/ });
    await expectText(invoice, /<img src=x.*order arrived.*slip missing/s);
    expect(await invoice.getByRole('button').count()).toBe(0);
    await expectAccessible(page);

    await page.getByRole('button', { name: 'Discard order O-1' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Discard' }).click();
    await expectText(invoice, /order missing.*slip missing/s);
    await invoice.getByRole('link').click();
    await page.waitForURL(`/runs/${lead.id}`);
    await page.getByRole('link', { name: 'See what has arrived' }).click();
    await invoice.waitFor();
  });
});
