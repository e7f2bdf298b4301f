import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  ADMIN,
  eventually,
  expectAccessible,
  expectText,
  hasBrowser,
  openPage,
  signedIn,
} from '../support/browser.js';
import { ROOT } from '../support/cli.js';
import { chain, node } from '../support/flows.js';
import { formOf } from '../support/server.js';

const MARKUP = '<img src=x onerror=console.error(1)>';
const JANUARY = 'invoices/2026-01-12-alderbrook.pdf';
const FEBRUARY = 'invoices/2026-02-09-alderbrook.pdf';
const read = node('extract', { schema: 'invoice' });

async function sheafWith(nodes) {
  const sheaf = await signedIn();
  const { api } = sheaf;
  const params = { slug: (await api.createWorkflow({ body: { file: chain(nodes) } })).slug };
  await api.activateWorkflow({ params, body: {} });
  const pending = async () => (await api.listReviews({ query: { status: 'pending' } })).items;

  /** Sends an example document or a payload. */
  function send(input) {
    if (typeof input !== 'string') return api.startRun({ params, body: input });
    const bytes = fs.readFileSync(path.join(ROOT, 'examples/documents', input));
    return api.startRun({ params, form: formOf(path.basename(input), bytes) });
  }

  async function reviewOf(input) {
    const { id } = await send(input);
    const find = async () => (await pending()).find(({ runId }) => runId === id);
    await eventually(find).toBeDefined();
    return find();
  }

  const outputOf = async ({ runId }) => {
    const run = () => api.getRun({ params: { id: runId } });
    await eventually(async () => (await run()).status).toBe('completed');
    return (await run()).output;
  };
  return { ...sheaf, pending, send, reviewOf, outputOf };
}

async function joined({ api, origin }, role) {
  const { link } = await api.invite({ body: { email: `${role}@example.com`, role } });
  const guest = await openPage(origin);
  await guest.page.goto(link);
  await guest.page.getByLabel('Your name').fill(role);
  await guest.page.getByLabel('Password', { exact: true }).fill(ADMIN.password);
  await guest.page.getByRole('button', { name: 'Join' }).click();
  await guest.page.getByRole('navigation', { name: 'Main' }).waitFor();
  return guest;
}

const field = (page, name) => page.locator('input, textarea').and(page.getByLabel(name, { exact: true }));
const expectValue = (input, value) => eventually(() => input.inputValue()).toBe(value);
const expectFocus = (input) =>
  eventually(() => input.evaluate((element) => element === document.activeElement)).toBe(true);

/** Where on the screen a field's box is drawn. */
async function boxOf(page, id) {
  const mark = page.locator(`[data-highlight="${id}"]`);
  await mark.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await mark.boundingBox();
  return { left: x + 3, right: x + width - 3, centre: x + width / 2, middle: y + height / 2 };
}

describe.runIf(hasBrowser)('reviews', () => {
  it('corrects an invoice from its page, keeps the edits through a reload, and goes on by keyboard', async () => {
    const look = node('review', { when: 'unverified', paths: ['total', 'lines[0].poNumber'] });
    const { page, reviewOf, outputOf } = await sheafWith({ read, look });
    const [first, second] = [await reviewOf(JANUARY), await reviewOf(FEBRUARY)];
    await page.getByRole('link', { name: /^Reviews/ }).click();
    await expectText(page.getByRole('row', { name: '2026-01-12' }), /AOS-20417.*1 doubtful field/s);
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Start reviewing' }).click();

    const doubtful = field(page, 'Line 1, PO number');
    await expectFocus(doubtful);
    await expectText(page.getByRole('region', { name: 'To check' }), 'It was not found on the document.');
    const number = await boxOf(page, 'invoiceNumber');
    await page.mouse.click(number.centre, number.middle);
    await expectValue(doubtful, 'AOS-20417');

    await field(page, 'Buyer name').click();
    await page.locator('[data-highlight="buyerName"][aria-pressed=true]').waitFor();
    const vendor = await boxOf(page, 'vendorName');
    await page.mouse.move(vendor.left, vendor.middle);
    await page.mouse.down();
    await page.mouse.move(vendor.right, vendor.middle, { steps: 3 });
    await page.mouse.up();
    await expectValue(field(page, 'Buyer name'), first.data.vendorName);
    await page.getByRole('button', { name: 'Undo Buyer name' }).click();

    await page.getByRole('button', { name: /^Empty fields/ }).click();
    await field(page, 'Due date').click();
    const date = await boxOf(page, 'invoiceDate');
    await page.mouse.click(date.centre, date.middle);
    await expectValue(field(page, 'Due date'), '2026-01-12');

    const sums = page.getByRole('status', { name: 'Sums' });
    await expectText(sums, 'equal to the subtotal');
    await field(page, 'Line 2, quantity').fill('3');
    await page.getByRole('button', { name: 'Make it the amount' }).click();
    await expectText(sums, '68.00 over the subtotal');
    await page.getByRole('button', { name: 'Undo Line 2, amount' }).click();
    await page.getByRole('button', { name: 'Undo Line 2, quantity' }).click();
    await page.getByRole('button', { name: 'Add row to Lines' }).click();
    const added = field(page, `Line ${first.data.lines.length + 1}, amount`);
    await added.fill('12,50');
    await expectText(sums, '12.50 over the subtotal');
    await page.getByText('Edits saved.').waitFor();
    await expectAccessible(page);

    await page.reload();
    await expectValue(added, '12.50');
    await added.fill('twelve');
    await page.keyboard.press('Control+Enter');
    await expectText(page.getByRole('table', { name: 'Lines' }), 'Enter a number');
    await page.getByRole('button', { name: `Remove row ${first.data.lines.length + 1} of Lines` }).click();
    await page.keyboard.press('Control+Enter');

    await page.getByRole('heading', { name: path.basename(FEBRUARY) }).waitFor();
    await expectFocus(doubtful);
    await page.keyboard.type('PO-7');
    await page.keyboard.press('Control+Enter');
    await page.getByText('Nothing is waiting for review').waitFor();
    const [line, ...lines] = first.data.lines;
    expect(await outputOf(first)).toEqual({
      ...first.data,
      dueDate: '2026-01-12',
      lines: [{ ...line, poNumber: 'AOS-20417' }, ...lines],
    });
    expect((await outputOf(second)).lines[0].poNumber).toBe('PO-7');
  });

  it('holds a reviewer to the locks, the options and the second approver, with no document', async () => {
    const approvers = ['reviewer', 'admin'];
    const options = [
      { value: 4000, label: 'Goods' },
      { value: 5000, label: `Freight ${MARKUP}` },
    ];
    const fields = [{ path: 'lines[*].account', options, required: true }];
    const sheaf = await sheafWith({
      first: node('review', { approvers, fields, editable: ['memo'], instructions: MARKUP }),
      second: node('review', { approvers, notBy: ['first'], editable: [] }),
    });
    const review = await sheaf.reviewOf({ vendor: MARKUP, lines: [{ amount: 4 }, { amount: 6 }] });
    const { page } = await joined(sheaf, 'reviewer');
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.goto(`/reviews/${review.id}`);
    await expectText(page.getByRole('region', { name: 'Why it needs review' }), MARKUP);
    await expectValue(field(page, 'Vendor'), MARKUP);
    expect(await field(page, 'Vendor').isEditable()).toBe(false);
    expect(await page.getByRole('button', { name: /row/ }).count()).toBe(0);

    await page.getByRole('button', { name: 'Approve' }).click();
    await page.getByText('Correct 2 fields before you approve.').waitFor();
    await expectAccessible(page);
    for (const [row, typed, label] of [
      [1, 'g', 'Goods'],
      [2, 'frei', options[1].label],
    ]) {
      await expectFocus(field(page, `Line ${row}, account`));
      await page.keyboard.type(typed);
      await page.locator('[role=option][data-combobox-selected]', { hasText: label }).waitFor();
      await page.keyboard.press('Enter');
      await expectValue(field(page, `Line ${row}, account`), label);
      await page.keyboard.press('Enter');
    }
    await field(page, 'Memo').fill('Seen');
    await page.keyboard.press('Control+Enter');

    await page.getByText('For someone else').waitFor();
    await page.getByRole('link', { name: 'test: Second' }).click();
    await page.getByText('someone else must decide this one').waitFor();
    expect(await page.getByRole('button', { name: 'Approve' }).count()).toBe(0);
    expect(await page.locator('img[src=x]').count()).toBe(0);

    await sheaf.page.goto(page.url());
    await sheaf.page.getByText('Nothing may be changed.').waitFor();
    await sheaf.page.getByRole('button', { name: 'Approve' }).click();
    expect(await sheaf.outputOf(review)).toEqual({
      vendor: MARKUP,
      memo: 'Seen',
      lines: [
        { amount: 4, account: 4000 },
        { amount: 6, account: 5000 },
      ],
    });
  });

  it('assigns, filters, rejects with a note, and tells of a decision made meanwhile', async () => {
    const { page, api, reviewOf, allowStatus } = await sheafWith({ look: node('review') });
    const [, taken] = [await reviewOf({ claim: 'one' }), await reviewOf({ claim: 'two' })];
    await page.goto('/reviews');
    await page.getByRole('row', { name: 'Claim: one' }).getByPlaceholder('Unassigned').click();
    await page.getByRole('option', { name: 'Admin (you)' }).click();
    await page.getByPlaceholder("Anyone's").click();
    await page.getByRole('option', { name: 'Assigned to me' }).click();
    await page.getByText('Claim: two').waitFor({ state: 'detached' });
    await page.getByText('Claim: one').click();

    await field(page, 'Claim').waitFor();
    await page.keyboard.press('Alt+r');
    await expectFocus(page.getByRole('dialog').getByLabel('Note'));
    await page.keyboard.type(`Not ours ${MARKUP}`);
    await page.keyboard.press('Control+Enter');
    await page.getByText('No review matches these filters').waitFor();
    await page.getByText('Rejected', { exact: true }).click();
    await expectText(page.getByRole('table', { name: 'Reviews' }), `Not ours ${MARKUP}`);

    allowStatus(409);
    await page.goto(`/reviews/${taken.id}`);
    await field(page, 'Claim').fill('mine');
    await page.getByText('Edits saved.').waitFor();
    await api.approveReview({ params: { id: taken.id }, body: { data: { claim: 'theirs' } } });
    await page.keyboard.press('Control+Enter');
    await expectText(page.getByRole('alert'), /Approved by.*while you were working.*two → theirs/s);
    await expectValue(field(page, 'Claim'), 'theirs');
    expect(await field(page, 'Claim').isEditable()).toBe(false);
    await expectAccessible(page);
  });

  it('asks before leaving edits that the server could not keep', async () => {
    const { page, reviewOf, outputOf, allowStatus } = await sheafWith({ look: node('review') });
    const review = await reviewOf({ claim: 'one' });
    allowStatus(503);
    await page.route('**/reviews/*/draft', (route) => route.fulfill({ status: 503 }));
    await page.goto(`/reviews/${review.id}`);
    await field(page, 'Claim').fill('mine');
    await page.getByText('Edits not saved.').waitFor();
    await page.getByRole('link', { name: 'Back to the queue' }).click();
    await page.getByRole('dialog', { name: 'Leave without saving?' }).getByText('Cancel').click();

    await page.getByRole('button', { name: 'Approve' }).click();
    await page.getByText('Nothing is waiting for review').waitFor();
    expect(await outputOf(review)).toEqual({ claim: 'mine' });
  });

  it('shows differences side by side, and the documents that were gathered', async () => {
    const { page, api, send, reviewOf } = await sheafWith({
      read,
      gather: node('correlate', {
        key: '{{payload.poNumber}}',
        role: '{{payload.documentType}}',
        roles: ['packing_slip', 'invoice'],
      }),
      compare: node('reconcile', {
        a: '{{gather.payload.invoice}}',
        b: '{{gather.payload.packing_slip}}',
        lines: { fields: [{ a: 'quantity' }] },
      }),
      look: node('review', { when: 'reconcileMismatch', data: '{{gather.payload}}' }),
    });
    await send('deliveries/1-slip-5501.pdf');
    const review = await reviewOf('deliveries/4-invoice.pdf');
    expect(review.evidenceAt).toBe('invoice');
    await page.goto(`/reviews/${review.id}`);
    const { a, b } = review.reasons.find(({ path }) => path.endsWith('quantity'));
    await expectText(
      page.getByRole('table', { name: 'Differences' }),
      new RegExp(`invoice.*slip.*quantity.*\\s${a}\\s+${b}\\s`, 'is'),
    );
    await field(page, 'Invoice number').click();
    await page.locator('[data-highlight="invoice.invoiceNumber"][aria-pressed=true]').waitFor();
    await expectAccessible(page);

    await page.getByRole('tab', { name: /Packing slip.*1-slip-5501/ }).click();
    const slip = (await api.listDocuments()).items.find(({ name }) => name.startsWith('1-slip'));
    await page.locator(`img[src*="${slip.id}"]`).waitFor();
    expect(await page.locator('[data-highlight]').count()).toBe(0);
  });
});
