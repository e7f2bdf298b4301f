import { describe, expect, test } from 'vitest';
import { drawPapers } from '../scripts/papers/draw.js';
import { ALDERBROOK, invoice, order, slip, TARNWICK } from '../scripts/papers/paper.js';
import { hasEnded } from '../src/api/runs.js';
import { DAY } from '../src/core/clock.js';
import { readXlsx } from '../src/documents/tabular/xlsx.js';
import { startIntake } from '../src/server/intake/intake.js';
import { ACCOUNTING_SYSTEMS, accountingFake } from './support/accounting/fakes.js';
import { exampleFile, exampleFlow } from './support/examples.js';
import { eventually } from './support/outside.js';
import { refusal, served } from './support/server.js';
import { smtpSink } from './support/smtp-sink.js';

/** A server with these examples, whose last one takes the files. `connect` makes the connection that they name. */
async function office(names, { host = '', type = undefined, connect = async () => {} } = {}) {
  const site = await served('sqlite', { env: { SHEAF_ALLOW_HOSTS: host } });
  const { api, box } = site;
  await connect(api, 'accounting');
  for (const name of names.slice(0, -1)) await box.apply(exampleFlow(name, type));
  const workflow = await box.apply(exampleFlow(names.at(-1), type));
  const pending = async () => (await api.listReviews({ query: { status: 'pending' } })).items;
  return {
    ...site,
    pending,
    send: (file) => box.run(workflow, {}, { file: typeof file === 'string' ? exampleFile(file) : file }),
    async nextReview() {
      const allEnded = async () => (await api.listRuns({ query: {} })).items.every(hasEnded);
      await eventually(async () => (await pending()).length > 0 || allEnded());
      const [review] = await pending();
      expect(review, 'Every run ended, and nobody was asked').toBeDefined();
      return {
        ...review,
        params: { id: review.id },
        why: review.reasons.map(({ message }) => message).join(' '),
      };
    },
  };
}

async function officeWithMail(names) {
  const { host, settings, mails } = await smtpSink();
  const connect = (api) => api.createConnection({ body: { name: 'mail', type: 'smtp', settings } });
  return { ...(await office(names, { host, connect })), mails };
}

async function officeWithBooks(system, name) {
  const books = await accountingFake(system, { currency: 'GBP' });
  const accountId = books.addAccount({ name: 'Materials', number: '5000' });
  books.addTaxCode({ rate: 20 });
  const site = await office(['check-invoice', 'post-bill', name], {
    host: books.host,
    type: system,
    connect: (api, connection) => books.connect(api, connection),
  });
  const coded = (data) => ({ ...data, lines: data.lines.map((line) => ({ ...line, accountId })) });
  return { ...site, books, accountId, coded };
}

const TYRES = ['TYR-700', 'Road tyre', 10, 1840];
const DATE = '2 March 2026';
const ON_ORDER = { facts: { 'Purchase order': 'PO-1' } };
const tyresBilled = (number, item = TYRES) => invoice(TARNWICK, number, DATE, [item], ON_ORDER);

/** An office that knows the vendor and the account for tyres. */
async function tyreShop(system, name) {
  const site = await officeWithBooks(system, name);
  const { api, box, books, accountId, nextReview } = site;
  const vendorId = books.addVendor({ name: TARNWICK.name });
  await api.setEntry({
    params: { slug: 'coding' },
    body: { key: 'tarnwickfastenersltd/tyr700', value: { accountId } },
  });
  return {
    ...site,
    vendorId,
    post: async (paper) => site.send({ name: 'paper.pdf', bytes: await drawPapers(paper) }),
    outputOf: async (run) => (await box.ended(run)).output,
    async decide(decision, reason, change = (data) => data) {
      const { params, why, data } = await nextReview();
      expect(why).toMatch(reason);
      await api[`${decision}Review`]({ params, body: decision === 'approve' ? { data: change(data) } : {} });
    },
  };
}

async function shopWithDelivery() {
  const shop = await tyreShop('quickbooks', 'three-way-match');
  await shop.post(order(TARNWICK, 'PO-1', DATE, [TYRES]));
  await shop.post(slip(TARNWICK, 'PS-1', DATE, [TYRES], ON_ORDER));
  return shop;
}

/** Ten tyres as an e-invoice, whose figures are all taken as verified. */
function tyresInXml({ price, per, amount }) {
  const xml = `<Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ID>TF-1</ID><IssueDate>2026-03-02</IssueDate><InvoiceTypeCode>380</InvoiceTypeCode>
    <DocumentCurrencyCode>GBP</DocumentCurrencyCode><OrderReference><ID>PO-1</ID></OrderReference>
    <AccountingSupplierParty><Party><PartyName><Name>${TARNWICK.name}</Name></PartyName></Party></AccountingSupplierParty>
    <LegalMonetaryTotal><TaxInclusiveAmount>${amount}</TaxInclusiveAmount></LegalMonetaryTotal>
    <InvoiceLine><InvoicedQuantity>10</InvoicedQuantity><LineExtensionAmount>${amount}</LineExtensionAmount>
      <Item><Name>Road tyre</Name><SellersItemIdentification><ID>TYR-700</ID></SellersItemIdentification></Item>
      <Price><PriceAmount>${price}</PriceAmount><BaseQuantity>${per}</BaseQuantity></Price></InvoiceLine></Invoice>`;
  return { name: 'invoice.xml', bytes: xml };
}

test('check-invoice stops a first bank account, a second copy and a changed account, but not the next invoice', async () => {
  const { api, box, send, nextReview } = await office(['check-invoice']);
  const decide = async (file, reason, decision) => {
    const run = await send(file);
    const { params, why } = await nextReview();
    expect(why).toMatch(reason);
    await api[decision]({ params, body: {} });
    return (await box.ended(run)).output.approved;
  };
  expect(await decide('checks/1-invoice.pdf', /^No bank details are on record/, 'approveReview')).toBe(true);
  expect(await decide('checks/2-sent-again.pdf', /duplicate.*1-invoice.pdf\.$/, 'rejectReview')).toBe(false);
  expect(await decide('checks/3-other-bank.pdf', /^The bank details have changed/, 'rejectReview')).toBe(
    false,
  );
  expect(await decide('deliveries/1-slip-5501.pdf', /not look like an invoice/, 'rejectReview')).toBe(false);
  expect(await box.values('vendor-accounts')).toMatchObject([{ account: 'GB48ZZZZ00000041180233' }]);
  expect((await send('invoices/2026-03-09-alderbrook.pdf')).output.approved).toBe(true);
});

describe.each(ACCOUNTING_SYSTEMS)('on %s', (system) => {
  test("mailbox-to-bill remembers the reviewer's vendor and accounts, and a large bill needs two people", async () => {
    const { api, box, books, send, nextReview, coded, accountId, person } = await officeWithBooks(
      system,
      'mailbox-to-bill',
    );
    const vendorId = books.addVendor({ name: 'AOS (stationery)' });
    const first = await send('invoices/2026-01-12-alderbrook.pdf');
    const coding = await nextReview();
    expect(coding.why).toMatch(/No single vendor.*not been coded/);
    await api.approveReview({ params: coding.params, body: { data: { ...coded(coding.data), vendorId } } });
    expect((await box.ended(first)).output).toMatchObject({ invoice: 'AOS-20417', posted: true });
    expect((await box.ended(await send('invoices/2026-02-09-alderbrook.pdf'))).output.posted).toBe(true);

    const paper = invoice(ALDERBROOK, 'AOS-9', '1 March 2026', [
      ['TNR-410K', 'Toner cartridge, black', 80, 6800],
    ]);
    const large = await send({ name: 'large.pdf', bytes: await drawPapers(paper) });
    const clerk = (await person('reviewer')).api;
    await clerk.approveReview({ params: (await nextReview()).params, body: {} });
    const second = { params: (await nextReview()).params, body: {} };
    expect(await refusal(clerk.approveReview(second))).toMatchObject({ status: 403 });
    expect(books.bills()).toHaveLength(2);
    await api.approveReview(second);
    await box.ended(large);

    expect(books.bills()).toMatchObject([
      {
        vendorId,
        number: 'AOS-20417',
        tax: 68.8,
        total: 412.8,
        attachments: [{ fileName: '2026-01-12-alderbrook.pdf' }],
      },
      { number: 'AOS-20655', total: 290.4, lines: [{ accountId }, { accountId }] },
      { number: 'AOS-9', total: 6528 },
    ]);
  });

  test('a bill whose document could not be attached stays posted, and a person is told', async () => {
    const { books, post, decide, outputOf } = await tyreShop(system, 'mailbox-to-bill');
    const badFile = [400, { error: { code: 'BadRequest', message: 'Bad file' } }];
    books.intercept = ({ path }) => (/(upload|attachments)$/.test(path) ? badFile : undefined);
    const run = await post(tyresBilled('TF-1'));
    await decide('reject', /TF-1 is posted, but its document could not be attached/);
    expect((await outputOf(run)).posted).toBe(true);
    expect(books.bills()).toMatchObject([{ number: 'TF-1', attachments: [] }]);
  });

  test('a different invoice under a number that is on the books is not passed off as posted', async () => {
    const { books, post, decide, outputOf } = await tyreShop(system, 'mailbox-to-bill');
    await outputOf(await post(tyresBilled('TF-1')));
    const other = await post(tyresBilled('TF-1', TYRES.with(2, 4)));
    await decide('approve', /Possible duplicate/);
    await decide('approve', /already have TF-1.*220.8.*88.32/, (data) => ({
      ...data,
      invoiceNumber: 'TF-1B',
    }));
    expect((await outputOf(other)).posted).toBe(true);
    expect(books.bills()).toMatchObject([
      { number: 'TF-1', total: 220.8 },
      { number: 'TF-1B', total: 88.32 },
    ]);
  });

  test('three-way-match holds an invoice until its goods have come, posts it and closes the order', async () => {
    const { api, box, books, send, nextReview, coded } = await officeWithBooks(system, 'three-way-match');
    const vendorId = books.addVendor({ name: TARNWICK.name });
    books.addOrder({
      vendorId,
      number: 'PO-7731',
      lines: [{ description: 'Bolts', quantity: 600, unitPrice: 0.42 }],
    });
    const run = await send('deliveries/4-invoice.pdf');
    for (const name of ['deliveries/1-slip-5501', 'orders/po-7731', 'deliveries/2-slip-5502'])
      await send(`${name}.pdf`);
    const { params, data, why } = await nextReview();
    expect(why).toBe('Some lines have not been coded before.');
    await api.approveReview({ params, body: { data: coded(data) } });
    expect((await box.ended(run)).output).toEqual({
      type: 'invoice',
      order: 'PO-7731',
      posted: true,
      closed: true,
    });
    expect(books.bills()).toMatchObject([{ number: 'TF-30984', total: 421.2 }]);
    expect(books.isOrderClosed('PO-7731')).toBe(true);
  });
});

test('three-way-match asks a person after two weeks without the goods, and a rejected invoice claims nothing', async () => {
  const { api, box, books, send, nextReview } = await officeWithBooks('quickbooks', 'three-way-match');
  for (const name of ['orders/po-7731', 'deliveries/1-slip-5501']) await send(`${name}.pdf`);
  const run = await send('deliveries/4-invoice.pdf');
  await box.until(run, ({ steps }) =>
    steps.some(({ node, status }) => node === 'gather' && status === 'waiting'),
  );
  box.clock.advance(14 * DAY);
  const { params, reasons } = await nextReview();
  expect(reasons.map(({ a, b }) => [a, b])).toEqual([
    [600, 400],
    [550, 200],
  ]);
  await api.rejectReview({ params, body: {} });
  expect((await box.ended(run)).output.posted).toBe(false);
  expect([books.bills(), await box.values('billed-lines')]).toEqual([[], []]);
});

test('a copy of an invoice that was left as a draft is not passed off as posted', async () => {
  const { books, box, post, decide, outputOf } = await tyreShop('businessCentral', 'mailbox-to-bill');
  const error = { code: 'Application_DialogException', message: 'Posting Date is not allowed.' };
  books.intercept = ({ path }) => (path.endsWith('.post') ? [400, { error }] : undefined);
  const failed = await box.ended(await post(tyresBilled('TF-1')));
  books.intercept = () => undefined;
  const copy = await post(tyresBilled('TF-1'));
  await decide('approve', /Possible duplicate/);
  await decide('reject', /already have TF-1.*draft/);
  expect((await outputOf(copy)).posted).toBe(false);
  expect((await outputOf(await box.retry(failed))).posted).toBe(true);
  expect([books.bills().length, books.drafts()]).toEqual([1, []]);
});

test("post-bill keeps to the reviewer's vendor, and asks again when a choice has left the books", async () => {
  const { books, post, decide, outputOf, coded } = await tyreShop('quickbooks', 'mailbox-to-bill');
  const vendorId = books.addVendor({ name: 'Tarnwick (factored)' });
  const accountId = books.addAccount({ name: 'Tubes', number: '5001' });
  const tubes = (number) => post(tyresBilled(number, ['TUB-1', 'Tube', 2, 500]));
  const first = await tubes('TF-1');
  await decide('approve', /not been coded/, (data) => ({
    ...data,
    vendorId,
    lines: [{ ...data.lines[0], accountId }],
  }));
  await outputOf(first);
  await outputOf(await tubes('TF-2'));
  expect(books.bills()).toMatchObject([{ vendorId }, { vendorId, lines: [{ accountId }] }]);

  for (const id of [vendorId, accountId]) books.edit(id, { Active: false });
  const third = await tubes('TF-3');
  await decide('approve', /not been coded/, coded);
  expect((await outputOf(third)).posted).toBe(true);
});

test('three-way-match goes by what a piece costs, whatever price is printed', async () => {
  const { books, send, decide, outputOf } = await shopWithDelivery();
  const inflated = await send(tyresInXml({ price: 18.4, per: 1, amount: 1840 }));
  await decide('reject', /unitPrice.*184 differs from 18.4/);
  await outputOf(inflated);
  const perHundred = tyresInXml({ price: 1840, per: 100, amount: 184 });
  const corrected = await send(perHundred);
  await decide('approve', /Possible duplicate/);
  await outputOf(corrected);
  expect(books.bills()).toMatchObject([{ total: 184 }]);
});

test('a rejected copy does not free the delivery that its original was paid for', async () => {
  const { books, box, post, decide, outputOf } = await shopWithDelivery();
  await outputOf(await post(tyresBilled('TF-1')));
  const dearer = await post(tyresBilled('TF-1', TYRES.with(3, 2500)));
  await decide('approve', /Possible duplicate/);
  await decide('reject', /unitPrice/);
  await outputOf(dearer);
  const again = await post(tyresBilled('TF-2'));
  await decide('reject', /quantity.*10 is more than 0/);
  await outputOf(again);
  expect([books.bills().length, (await box.values('billed-lines')).length]).toEqual([1, 1]);
});

test('an invoice that is approved though its order never came is posted, and closes nothing', async () => {
  const { box, post, decide, outputOf } = await tyreShop('quickbooks', 'three-way-match');
  const run = await post(tyresBilled('TF-1'));
  await box.until(run, ({ steps }) => steps.some(({ node }) => node === 'gather'));
  box.clock.advance(14 * DAY);
  await decide('approve', /Side b is missing/);
  expect(await outputOf(run)).toMatchObject({ posted: true, closed: false });
});

test('price-alert mails the prices that moved, with the invoice', async () => {
  const { box, send, mails } = await officeWithMail(['price-watch', 'price-alert']);
  for (const day of ['01-12', '02-09', '03-09'])
    await box.ended(await send(`invoices/2026-${day}-alderbrook.pdf`));
  expect(mails).toMatchObject([
    {
      subject: 'Prices changed on AOS-20902 from Alderbrook Office Supply Ltd',
      text: expect.stringMatching(/Copy paper.* 21.5 +23.65 +10 .*\nToner/),
      attachments: [{ filename: '2026-03-09-alderbrook.pdf' }],
    },
  ]);
});

test("monthly-report mails, on the 1st, a spreadsheet of last month's 2,000 invoices and no others", async () => {
  const { api, box, mails } = await officeWithMail(['monthly-report']);
  const line = (number, writtenAt) =>
    JSON.stringify({
      key: 'acme',
      entryId: number,
      writtenAt,
      value: { vendor: '=Acme', number, total: 10.5 },
    });
  const march = Array.from({ length: 2000 }, (_, at) => line(`00${at}`, '2026-03-01T00:00:00Z'));
  const form = new FormData();
  form.set('file', new Blob([[line('old', '2026-02-28T23:59:59Z'), ...march].join('\n')]), 'a.jsonl');
  await api.importEntries({ params: { slug: 'approved-invoices' }, form });
  box.clock.advance(Date.parse('2026-04-01T06:00:00Z') - box.clock.now());
  const intake = await startIntake(box.app, { host: '127.0.0.1' });
  box.clock.advance(1000);
  await eventually(() => mails.length > 0);
  await intake.stop();

  const [{ subject, attachments }] = mails;
  expect([subject, attachments[0].filename]).toEqual([
    'Approved invoices, March 2026',
    'invoices-2026-03.xlsx',
  ]);
  const [{ rows }] = await readXlsx(new Uint8Array(attachments[0].content));
  expect(rows).toHaveLength(2001);
  expect(rows[1].filter((cell) => cell !== null)).toEqual(['=Acme', '000', 10.5]);
});
