import { once } from 'node:events';
import net from 'node:net';
import { Readable } from 'node:stream';
import nodemailer from 'nodemailer';
import sharp from 'sharp';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { makePdf, pageOfLines } from '../../../test/support/pdf.js';
import { DIALECTS, sandbox } from '../../../test/support/sandbox.js';
import { MB } from '../../core/limits.js';
import { DatabaseError } from '../../db/database.js';
import { query } from '../../db/query.js';
import { updateWorkflowRow } from '../../workflows/saving.js';
import { mailAddressOf } from './addresses.js';
import { startIntake } from './intake.js';
import { listMail } from './mail-log.js';

const flow = (config = {}, rest = {}) => ({
  sheaf: 1,
  name: 'Invoices',
  nodes: { mail: { type: 'email', config } },
  ...rest,
});
const pdf = async (text: string) => Buffer.from(await makePdf([pageOfLines([text])]));
const [ONE, TWO] = [await pdf('Invoice 1'), await pdf('Invoice 2')];
const BOTH = [
  { filename: 'one.pdf', content: ONE },
  { filename: 'two.pdf', content: TWO },
];

async function listening(box) {
  const intake = await startIntake(box.app, { host: '127.0.0.1', smtpPort: 0 });
  onTestFinished(() => intake.stop());
  return {
    port: intake.smtpPort,
    transport: nodemailer.createTransport({ host: '127.0.0.1', port: intake.smtpPort }),
  };
}

async function setUp(dialect = 'sqlite', file = flow()) {
  const box = await sandbox(dialect);
  const workflow = await box.apply(file);
  const address = mailAddressOf(box.app, workflow);
  const { port, transport } = await listening(box);
  const usual = { from: 'Ann <Ann@vendor.example>', to: address, subject: 'March', text: 'See attached.' };
  const send = (mail = {}, via = transport) =>
    via.sendMail({
      ...usual,
      messageId: '<1@vendor.example>',
      date: new Date('2026-03-01T08:00:00Z'),
      ...mail,
    });
  const sendRaw = (raw) => transport.sendMail({ envelope: { from: 'ann@vendor.example', to: address }, raw });
  const runs = async () => {
    const rows = await box.app.db.read.all(query((db) => db.selectFrom('runs').select('id').orderBy('id')));
    return Promise.all(rows.map((row) => box.ended(row)));
  };
  const log = async () => (await listMail(box.app, box.workspaceId, { limit: 100 })).items;
  return { box, workflow, address, port, send, sendRaw, runs, log };
}

describe.each(DIALECTS)('mail by SMTP on %s', (dialect) => {
  it('starts one run per attachment, recorded by the time of the reply', async () => {
    const { address, send, runs, log } = await setUp(dialect);
    await send({ attachments: BOTH });
    const [entry] = await log();
    const started = await runs();
    expect(started.map(({ document, status }) => [document.name, document.type, status])).toEqual([
      ['one.pdf', 'pdf', 'completed'],
      ['two.pdf', 'pdf', 'completed'],
    ]);
    expect(started[0].output).toEqual({
      from: 'ann@vendor.example',
      to: [address],
      subject: 'March',
      text: 'See attached.',
      date: '2026-03-01T08:00:00.000Z',
    });
    expect(entry).toMatchObject({ status: 'accepted', via: 'smtp', runs: started.map(({ id }) => ({ id })) });
  });

  it('starts nothing new for the same message, though it reaches two servers at once by different routes', async () => {
    const { box, send, runs, log } = await setUp(dialect);
    const { transport } = await listening(await box.another());
    const mail = (hop) => ({ attachments: [BOTH[0]], headers: { Received: `from ${hop}.example` } });
    await Promise.all([
      send(mail('a')),
      send(mail('b'), transport),
      send(mail('c')),
      send(mail('d'), transport),
    ]);
    expect(await runs()).toHaveLength(1);
    expect(await log()).toMatchObject([{ deliveries: 4 }]);
  });

  it('leaves the message with its sender when the database fails midway, and takes it whole next time', async () => {
    const { box, send, runs, log } = await setUp(dialect);
    const { intake } = box.app.engine;
    vi.spyOn(intake, 'enqueue')
      .mockImplementationOnce(Object.getPrototypeOf(intake).enqueue.bind(intake))
      .mockRejectedValueOnce(new DatabaseError({ code: 'SQLITE_FULL' }));
    await expect(send({ attachments: BOTH })).rejects.toMatchObject({ responseCode: 451 });
    expect([await runs(), await log()]).toEqual([[], []]);
    await send({ attachments: BOTH });
    expect(await runs()).toHaveLength(2);
  });

  it('defers while the workspace has all the queued runs that it may have', async () => {
    const box = await sandbox(dialect, { queuedRuns: 1 });
    const nodes = { mail: { type: 'email' }, hold: { type: 'wait', after: 'mail', config: { seconds: 60 } } };
    const workflow = await box.apply(flow({}, { nodes, concurrency: { limit: 1, holdWhileWaiting: true } }));
    const { transport } = await listening(box);
    const mail = { from: 'ann@example.com', to: mailAddressOf(box.app, workflow) };
    await transport.sendMail({ ...mail, attachments: BOTH });
    await box.clock.advance(1000);
    await expect(transport.sendMail({ ...mail, text: 'One more' })).rejects.toMatchObject({
      responseCode: 451,
    });
    const [last] = (await listMail(box.app, box.workspaceId, { limit: 9 })).items;
    expect(last).toMatchObject({ status: 'deferred', reason: expect.stringContaining('queued runs') });
  });

  it('defers for a workflow that cannot start, and does not repeat it for the other recipient', async () => {
    const { box, workflow, address, send, runs } = await setUp(dialect);
    const broken = await box.apply(
      flow({}, { name: 'other', concurrency: { key: '{{payload.vendor}}', limit: 1 } }),
    );
    const mail = { to: [mailAddressOf(box.app, broken), address] };
    const logOf = async ({ id }) =>
      (await listMail(box.app, box.workspaceId, { limit: 9, workflowId: id })).items;
    await expect(send(mail)).rejects.toMatchObject({ responseCode: 451 });
    expect(await logOf(broken)).toMatchObject([
      { status: 'deferred', reason: expect.stringContaining('payload.vendor') },
    ]);
    await box.apply(flow({}, { name: 'other' }));
    await send(mail);
    expect((await runs()).map((run) => run.workflow)).toEqual([workflow.slug, 'other']);
    expect(await logOf(broken)).toMatchObject([{ status: 'accepted', reason: null }]);
  });
});

describe('mail by SMTP', () => {
  it('knows a message with no Message-ID again, and keeps two messages that share one', async () => {
    const { send, sendRaw, runs } = await setUp();
    const bare = (text) => `From: ann@vendor.example\r\nSubject: Order\r\n\r\n${text}\r\n`;
    for (const raw of [bare('5 bolts'), `Received: from b\r\n${bare('5 bolts')}`, bare('6 nuts')])
      await sendRaw(raw);
    for (const content of [ONE, TWO]) await send({ attachments: [{ filename: 'scan.pdf', content }] });
    expect((await runs()).map(({ document }) => document.name)).toEqual([
      'Order.eml',
      'Order.eml',
      'scan.pdf',
      'scan.pdf',
    ]);
  });

  it('finds PDFs that are inline, untyped, preceded by stray bytes or forwarded, and passes over a logo', async () => {
    const { send, runs, log } = await setUp();
    const logo = await sharp({ create: { width: 120, height: 40, channels: 3, background: 'red' } })
      .png()
      .toBuffer();
    const inner = await nodemailer.createTransport({ streamTransport: true, buffer: true }).sendMail({
      from: 'a@b.example',
      text: 'Hello',
      attachments: [{ filename: 'inner.pdf', content: await pdf('4') }],
    });
    await send({
      html: '<img src="cid:logo">',
      attachments: [
        { filename: 'inline.pdf', content: ONE, contentDisposition: 'inline' },
        { filename: 'untyped', content: TWO, contentType: 'application/octet-stream' },
        { filename: 'stray.pdf', content: Buffer.concat([Buffer.from('\r\n\0junk'), await pdf('3')]) },
        { filename: 'forwarded.eml', content: inner.message, contentType: 'message/rfc822' },
        { filename: 'logo.png', content: logo, cid: 'logo' },
      ],
    });
    const started = await runs();
    expect(started.map(({ document }) => `${document.name} ${document.type}`)).toEqual([
      'inline.pdf pdf',
      'untyped pdf',
      'stray.pdf pdf',
      'inner.pdf pdf',
    ]);
    const skipped = [{ name: 'logo.png', reason: expect.stringContaining('logo') }];
    expect(await log()).toMatchObject([{ skipped }]);
    expect(started[0].steps[0].metadata.email).toMatchObject({ skipped, documents: 4 });
  });

  it('makes a mail with no attachment the document', async () => {
    const { send, runs } = await setUp();
    await send({ subject: 'Order 12/2026' });
    expect(await runs()).toMatchObject([{ document: { name: 'Order 12-2026.eml', type: 'eml', pages: 1 } }]);
  });

  it('keeps a message that cannot be taken apart as the document of a run', async () => {
    const { sendRaw, runs, log } = await setUp();
    const level = (at) => `Content-Type: multipart/mixed; boundary=b${at}x\r\n\r\n--b${at}x\r\n`;
    await sendRaw(
      `From: ann@vendor.example\r\n${Array.from({ length: 400 }, (_, at) => level(at)).join('')}\r\nHi\r\n`,
    );
    expect(await runs()).toMatchObject([
      { document: { name: 'message.eml' }, output: { from: 'ann@vendor.example' } },
    ]);
    expect(await log()).toMatchObject([{ skipped: [{ name: 'all parts' }] }]);
  });

  it('refuses a sender who is not allowed, says why, and takes the message once they are', async () => {
    const { box, send, runs, log } = await setUp(
      'sqlite',
      flow({ allowedSenders: ['bob@vendor.example', '@Contoso.example'] }),
    );
    for (const from of ['ann@vendor.example', 'x@notcontoso.example', '"bob@vendor.example" <x@y.example>']) {
      await expect(send({ from })).rejects.toMatchObject({ responseCode: 550 });
    }
    expect((await log()).at(-1)).toMatchObject({
      status: 'refused',
      reason: expect.stringMatching(/ann@.*allowed senders/),
    });
    await send({ from: 'BOB@vendor.example' });
    await send({ from: 'any@contoso.example' });
    await box.apply(flow({ allowedSenders: ['vendor.example'] }));
    await send();
    expect(await runs()).toHaveLength(3);
  });

  it('takes its address in any letter case, and no other address', async () => {
    const { box, address, send, runs } = await setUp();
    const noTrigger = await box.apply({ sheaf: 1, name: 'hook', nodes: { hook: { type: 'webhook' } } });
    for (const to of ['someone@elsewhere.example', 'invoices@localhost', mailAddressOf(box.app, noTrigger)]) {
      await expect(send({ to })).rejects.toMatchObject({ responseCode: 550 });
    }
    const sent = await send({ to: [address.toUpperCase(), 'someone@elsewhere.example'] });
    expect(sent.rejected).toEqual(['someone@elsewhere.example']);
    expect(await runs()).toHaveLength(1);
  });

  it('puts mail off while the workflow is paused, and refuses it once that is deleted', async () => {
    const { box, workflow, send } = await setUp();
    await box.app.db.transaction((tx) => updateWorkflowRow(tx, workflow, { paused: 1 }));
    await expect(send()).rejects.toMatchObject({ responseCode: 450 });
    await box.app.db.transaction((tx) => updateWorkflowRow(tx, workflow, { deleted_at: 1 }));
    await expect(send()).rejects.toMatchObject({ responseCode: 550 });
  });

  it('refuses a message past the size limit, and records that', async () => {
    const { sendRaw, runs, log } = await setUp();
    const megabyte = Buffer.alloc(MB, `${'x'.repeat(1022)}\r\n`);
    const raw = Readable.from([Buffer.from('Subject: big\r\n\r\n'), ...Array(102).fill(megabyte)]);
    await expect(sendRaw(raw)).rejects.toMatchObject({ responseCode: 552 });
    expect(await log()).toMatchObject([{ status: 'refused', reason: expect.stringContaining('100 MB') }]);
    expect(await runs()).toEqual([]);
  }, 60_000);

  it('starts nothing for a message that is cut off', async () => {
    const { box, address, port, runs } = await setUp();
    const socket = net.connect(port, '127.0.0.1');
    for (const line of [
      'HELO a',
      'MAIL FROM:<a@b.example>',
      `RCPT TO:<${address}>`,
      'DATA',
      'Subject: half\r\n\r\nof it',
    ]) {
      await once(socket, 'data');
      socket.write(`${line}\r\n`);
    }
    socket.end();
    await vi.waitFor(
      () => expect(box.logged.map(({ message }) => message).join()).toMatch(/not taken in/),
      10_000,
    );
    expect(await runs()).toEqual([]);
  });

  it('pages the log, newest first, within one workspace', async () => {
    const { box, send } = await setUp();
    for (const subject of ['a', 'b', 'c']) await send({ subject });
    const first = await listMail(box.app, box.workspaceId, { limit: 2 });
    const rest = await listMail(box.app, box.workspaceId, { limit: 2, cursor: first.next });
    expect([...first.items, ...rest.items].map(({ subject }) => subject)).toEqual(['c', 'b', 'a']);
    expect(rest.next).toBeNull();
    expect((await listMail(box.app, 'another', { limit: 2 })).items).toEqual([]);
  });

  it('names a port that is taken', async () => {
    const { box, port } = await setUp();
    await expect(startIntake(box.app, { host: '127.0.0.1', smtpPort: port })).rejects.toThrow(
      /another --smtp-port/,
    );
  });

  it.each([
    [{}, 'localhost'],
    [{ SHEAF_PUBLIC_URL: 'https://sheaf.example:8443/app' }, 'sheaf.example'],
    [{ SHEAF_PUBLIC_URL: 'https://sheaf.example', SHEAF_MAIL_DOMAIN: 'In.Example' }, 'in.example'],
  ])('makes an address that fits, with the settings %j', async (env, domain) => {
    const box = await sandbox('sqlite', { env });
    const workflow = await box.apply(flow({}, { name: 'A long name '.repeat(6).trim() }));
    const [localPart, found] = mailAddressOf(box.app, workflow).split('@');
    expect(localPart).toMatch(/^[a-z-]{1,39}[0-9a-f]{24}$/);
    expect(found).toBe(domain);
  });
});
