import { setTimeout as pause } from 'node:timers/promises';
import nodemailer from 'nodemailer';
import { expect, test } from 'vitest';
import { drawPapers } from '../../scripts/papers/draw.js';
import { createClient } from '../../src/api/client.js';
import { ACCOUNTING_SYSTEMS, accountingFake } from '../support/accounting/fakes.js';
import { exampleFlow } from '../support/examples.js';
import { GOODS, month, numberOf, postingOf, VENDORS } from '../support/month.js';
import { freePort } from '../support/programs.js';
import { API_KEY } from '../support/server.js';
import { installation, seededRandom } from '../support/services.js';

const KILLS_WHILE_SENDING = 4;
const KILLS_WHILE_POSTING = 4;

const keyOf = (text) => text.toLowerCase().replace(/[^a-z0-9]/g, '');
const byNumber = (list) => list.toSorted((a, b) => a.number.localeCompare(b.number));

/** A server that can be killed at any moment, and is then started again. */
async function unreliableServer(sheaf) {
  const smtpPort = await freePort();
  const start = () => sheaf.serve([], { args: ['--smtp-port', String(smtpPort)] });
  let running = start();
  await running;
  return {
    smtpPort,
    up: () => running,
    kill() {
      running = running.then((server) => server.kill()).then(start);
    },
  };
}

/** The books, bank details and coding of a company that has been at work for a while. */
async function furnish(api, books, orders) {
  await books.connect(api, 'accounting');
  for (const name of ['check-invoice', 'post-bill', 'three-way-match']) {
    const { slug } = await api.createWorkflow({ body: { file: exampleFlow(name, books.type) } });
    await api.activateWorkflow({ params: { slug }, body: { version: 1 } });
  }
  const keep = (slug, body) => api.setEntry({ params: { slug }, body });
  const items = [...GOODS.map(([sku]) => sku), 'Freight'];
  const ids = new Map(items.map((name, at) => [name, books.addAccount({ name, number: `500${at}` })]));
  for (const rate of [5, 20]) books.addTaxCode({ rate });
  for (const { vendor, iban } of VENDORS) {
    const vendorId = books.addVendor({ name: vendor.name.toUpperCase() });
    ids.set(vendor.name, vendorId);
    await keep('vendor-accounts', { key: keyOf(vendor.name), entryId: iban, value: { account: iban } });
    for (const item of items) {
      await keep('coding', {
        key: `${keyOf(vendor.name)}/${keyOf(item)}`,
        value: { accountId: ids.get(item) },
      });
    }
    for (const { number, items } of orders.filter((order) => order.vendor === vendor)) {
      const lines = items.map(([, description, quantity, cents]) => ({
        description,
        quantity,
        unitPrice: cents / 100,
      }));
      books.addOrder({ vendorId, number, lines });
    }
  }
  return ids;
}

/** As a mail server does: the same message again, until it is acknowledged. */
async function send(server, to, content, at) {
  const transport = nodemailer.createTransport({ host: '127.0.0.1', port: server.smtpPort });
  const attachments = [{ filename: `${at}.pdf`, content }];
  const mail = {
    from: 'post@example.com',
    to,
    messageId: `<${at}@example.com>`,
    date: new Date(0),
    attachments,
  };
  for (let tries = 0; ; tries++) {
    await server.up();
    try {
      return await transport.sendMail(mail);
    } catch (error) {
      if (tries > KILLS_WHILE_SENDING + KILLS_WHILE_POSTING) throw error;
    }
  }
}

/** Until every run has ended, but for those that wait for a person and their callers. */
async function settled(server, sheaf) {
  for (;;) {
    await server.up();
    const lists = Promise.all([sheaf.all('/runs'), sheaf.all('/reviews?status=pending')]);
    const [runs, reviews] = await lists.catch(() => []);
    const asking = runs?.filter(({ id }) => reviews.some(({ runId }) => runId === id));
    const mayWait = asking?.flatMap(({ id, parentId }) => [id, parentId]);
    expect(runs?.filter(({ error }) => error).map(({ error }) => error) ?? []).toEqual([]);
    if (runs?.every(({ id, status }) => status === 'completed' || mayWait.includes(id)))
      return { runs, reviews };
    await pause(500);
  }
}

test.each(ACCOUNTING_SYSTEMS)(
  'a month on %s: through kills and dropped replies, each good invoice is posted once and each bad one is in review',
  async (system) => {
    const random = seededRandom();
    const { orders, mails } = month(random);
    const files = await Promise.all(mails.map(async ({ paper }) => Buffer.from(await drawPapers(paper))));
    const books = await accountingFake(system, { currency: 'GBP' });
    const sheaf = await installation({ SHEAF_ALLOW_HOSTS: books.host });
    const server = await unreliableServer(sheaf);
    const api = createClient({ origin: sheaf.origin, headers: () => ({ 'x-api-key': API_KEY }) });
    const ids = await furnish(api, books, orders);
    const { address } = await api.getMailSetup({ params: { slug: 'three-way-match' } });

    const moments = (count, among) =>
      Array.from({ length: count }, (_, at) => Math.floor(((at + random()) * among) / count));
    const fatalMails = moments(KILLS_WHILE_SENDING, mails.length);
    const fatalWrites = moments(KILLS_WHILE_POSTING, 100);
    let [writes, dropped] = [0, 0];
    books.dropReply = () => {
      const isFatal = fatalWrites.includes(writes++);
      if (isFatal) server.kill();
      const drops = isFatal || random() < 0.08;
      dropped += Number(drops);
      return drops;
    };
    for (const [at, file] of files.entries()) {
      const killed = fatalMails.includes(at) && pause(random() * 150).then(server.kill);
      await Promise.all([send(server, address, file, at), killed]);
    }
    const { runs, reviews } = await settled(server, sheaf);

    const expected = (title) =>
      byNumber(
        mails
          .filter(({ paper, posted }) => posted && paper.title === title)
          .map(({ paper }) => ({ ...postingOf(paper, ids), attached: [numberOf(paper)] })),
      );
    const actual = (records) =>
      byNumber(records).map(({ number, vendorId, date, total, lines, attachments }) => ({
        number,
        vendorId,
        date,
        total,
        lines,
        attached: attachments.map(({ bytes }) =>
          numberOf(mails[files.findIndex((file) => file.equals(bytes))].paper),
        ),
      }));
    expect(actual(books.bills())).toEqual(expected('Invoice'));
    expect(actual(books.credits())).toEqual(expected('Credit Note'));
    expect(books.drafts()).toEqual([]);
    expect(orders.map(({ number }) => [number, books.isOrderClosed(number)])).toEqual(
      orders.map(({ number, closes }) => [number, closes]),
    );

    const held = reviews.map(({ data, reasons }) => ({
      number: data.invoiceNumber,
      reasons: reasons.map(({ message }) => message),
    }));
    const bad = mails.filter(({ reason }) => reason);
    expect(byNumber(held)).toEqual(
      byNumber(
        bad.map(({ paper, reason }) => ({
          number: numberOf(paper),
          reasons: [expect.stringMatching(reason)],
        })),
      ),
    );
    const received = runs
      .filter(({ workflow }) => workflow === 'three-way-match')
      .map(({ document }) => document.name);
    expect(received.sort()).toEqual(mails.map((_, at) => `${at}.pdf`).sort());
    expect(await sheaf.all('/stores/approved-invoices/entries')).toHaveLength(
      mails.filter(({ posted }) => posted).length,
    );
    expect(dropped).toBeGreaterThan(KILLS_WHILE_POSTING);
  },
  900_000,
);
