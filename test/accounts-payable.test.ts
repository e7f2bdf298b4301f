import { describe, expect, test } from 'vitest';
import { drawPapers } from '../scripts/papers/draw.js';
import { ALDERBROOK, invoice, TARNWICK } from '../scripts/papers/paper.js';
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
      await eventually(async () => (await pending()).length > 0);
      const [review] = await pending();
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
