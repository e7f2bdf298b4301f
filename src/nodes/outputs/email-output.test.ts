import { createHash } from 'node:crypto';
import { PDF } from '@libpdf/core';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { chain, node, step } from '../../../test/support/flows.js';
import { allowing, httpFake } from '../../../test/support/http-fake.js';
import { sandbox } from '../../../test/support/sandbox.js';
import { smtpSink } from '../../../test/support/smtp-sink.js';
import { httpNode } from '../data/http.js';
import { emailOutputNode } from './email-output.js';

const secondPage = {
  type: 'secondPage',
  kind: 'local',
  category: 'action',
  config: z.strictObject({}),
  run: ({ input }) => ({ payload: input, pages: [2] }),
};

const mail = (config) =>
  node('emailOutput', { connection: 'Mail', to: 'ap@example.com', subject: 'Hello', ...config });

async function setUp(options) {
  const [sink, erp] = [await smtpSink(options), await httpFake()];
  const box = await sandbox('sqlite', {
    nodes: [emailOutputNode, httpNode, secondPage],
    env: allowing(sink, erp),
  });
  const connection = { name: 'Mail', type: 'smtp', settings: sink.settings };
  await box.app.db.transaction((tx) => box.app.connections.create(tx, box.workspaceId, connection));
  const send = (config, input, request) => box.run(chain({ send: mail(config) }), input, request);
  return { box, erp, send, mails: sink.mails };
}

async function threePages() {
  const pdf = PDF.create();
  for (const text of ['one', 'two', 'three']) pdf.addPage().drawText(text, { x: 50, y: 700 });
  return { name: 'bill.pdf', bytes: await pdf.save() };
}

test('values add no header, recipient or markup', async () => {
  const { send, mails } = await setUp();
  const text = 'x@other.example, "<b>&\r\nBcc: y@other.example';
  const config = {
    to: '{{payload.text}} <ap@example.com>',
    subject: 'Re {{payload.text}}',
    html: '<p>{{payload.text}}</p>',
  };
  await send(config, { text });
  expect(mails).toMatchObject([
    { recipients: ['ap@example.com'], subject: 'Re x@other.example, "<b>& Bcc: y@other.example' },
  ]);
  expect(mails[0].headers.map(({ key }) => key)).not.toContain('bcc');
  expect(mails[0].html).toContain('<p>x@other.example, &quot;&lt;b&gt;&amp;');
});

test('recipients are read as people write them', async () => {
  const { send, mails } = await setUp();
  const input = {
    list: ['a@example.com', '"Doe, Jo" <b@example.com>'],
    text: ' c@example.com; d@example.com;',
    user: 'e',
  };
  await send({ to: '{{payload.list}}, {{payload.text}}', cc: ['{{payload.user}}@example.com'] }, input);
  expect(mails[0].recipients).toEqual([...'abcde'].map((name) => `${name}@example.com`));
  expect(mails[0].to[1].name).toBe('Doe, Jo');
});

test.each([
  [
    'ap-{{payload.x}}@example.com',
    undefined,
    '"to" needs text or a number, but {{payload.x}} did not resolve',
  ],
  ['{{payload.x}}', [], 'names no recipient'],
  ['{{payload.x}}', ['a@example.com', null], 'is null'],
  ['{{payload.x}}', 'a@example.com\nBcc: b@example.com', 'is not one'],
  ['{{payload.x}}@example.com', 'a@other.example, b', 'is not one'],
])('the recipient %s with %j fails the step', async (to, x, message) => {
  const { send, mails } = await setUp();
  expect((await send({ to }, { x })).error.message).toContain(message);
  expect(mails).toEqual([]);
});

test('every attempt and a retry by hand have one Message-ID, and another run has its own', async () => {
  const { box, send, mails } = await setUp({ refuse: (_, count) => [451, 554][count - 1] });
  const failed = await box.fastForward(await send({}));
  expect(step(failed, 'send')).toMatchObject({ status: 'failed', attempts: 2 });
  const { messageId } = step(await box.retry(failed), 'send').metadata.emailOutput;
  await send({});
  expect(mails.map((sent) => sent.messageId === messageId)).toEqual([true, true, true, false]);
});

test('the document is still the uploaded bytes after an HTTP step and inside a child workflow', async () => {
  const { box, erp, mails } = await setUp();
  const send = mail({ attachments: ['document'] });
  await box.apply({
    sheaf: 1,
    name: 'child',
    nodes: { start: { type: 'forward' }, send: { ...send, after: 'start' } },
  });
  const parent = chain({
    call: node('http', { url: erp.url }),
    child: node('callWorkflow', { workflow: 'child' }),
  });
  const file = await threePages();
  await box.ended(await box.start(parent, {}, { file }));
  const hash = (bytes) => createHash('sha256').update(new Uint8Array(bytes)).digest('hex');
  expect(mails[0].attachments).toMatchObject([{ filename: 'bill.pdf', mimeType: 'application/pdf' }]);
  expect(hash(mails[0].attachments[0].content)).toBe(hash(file.bytes));
});

test('attachments are the pages that reach the step, and files made from data', async () => {
  const { box, mails } = await setUp();
  const csv = { fileName: '{{payload.po}}', format: 'csv', data: '{{payload.lines}}', columns: ['sku'] };
  const flow = chain({ narrow: node('secondPage'), send: mail({ attachments: ['document', csv] }) });
  await box.run(flow, { po: 'PO/1', lines: [{ sku: 'A', price: 1 }] }, { file: await threePages() });
  const [pages, table] = mails[0].attachments;
  expect((await PDF.load(new Uint8Array(pages.content))).getPageCount()).toBe(1);
  expect([table.filename, Buffer.from(table.content).toString()]).toEqual(['PO-1.csv', 'sku\r\nA\r\n']);
});

test('a dry run shows the mail and sends nothing', async () => {
  const { send, mails } = await setUp();
  const run = await send({ text: 'Total {{payload.total}}' }, { total: 5 }, { dryRun: true });
  expect(step(run, 'send').metadata.emailOutput).toMatchObject({
    dryRun: true,
    to: ['ap@example.com'],
    text: 'Total 5',
  });
  expect(mails).toEqual([]);
});
