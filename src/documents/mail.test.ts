import sharp from 'sharp';
import { expect, it } from 'vitest';
import { makePdf, pageOfLines } from '../../test/support/pdf.js';
import { mailText, parseMail } from './mail.js';

const PDF = Buffer.from(await makePdf([pageOfLines(['Invoice'])]));
const HEADERS =
  'From: "Billing" <Billing@Example.com>\r\nTo: Team: ap@example.org;\r\nMessage-ID: <1@example.com>\r\n';

function part(headers: string, bytes: Uint8Array): string {
  return `${headers}\r\nContent-Transfer-Encoding: base64\r\n\r\n${Buffer.from(bytes).toString('base64')}`;
}

function message(parts: string[], boundary = 'outer'): string {
  const body = ['Content-Type: text/plain\r\n\r\nSee attached.', ...parts].map(
    (text) => `--${boundary}\r\n${text}\r\n`,
  );
  return `${HEADERS}Content-Type: multipart/mixed; boundary=${boundary}\r\n\r\n${body.join('')}--${boundary}--\r\n`;
}

const read = (text: string) => parseMail(Buffer.from(text, 'latin1'));
const picture = (width: number, height: number) =>
  sharp({ create: { width, height, channels: 3, background: 'navy' } })
    .png()
    .toBuffer();
const attached = part('Content-Type: application/pdf; name="a.pdf"', PDF);

it('gives the headers and the text', async () => {
  const mail = await read(
    `Subject: =?iso-8859-1?Q?M\xe4rz?=\r\nDate: Tue, 3 Mar 2026 10:00:00 +0100\r\n${message([])}`,
  );
  expect(mail).toEqual({
    messageId: '<1@example.com>',
    from: 'billing@example.com',
    to: ['ap@example.org'],
    subject: 'März',
    text: 'See attached.',
    date: '2026-03-03T09:00:00.000Z',
    attachments: [],
    skipped: [],
  });
});

it.each([
  [
    'inline',
    part('Content-Type: application/pdf\r\nContent-Disposition: inline; filename="a.pdf"', PDF),
    'a.pdf',
  ],
  ['without a type', part('Content-Disposition: inline; filename="a.pdf"', PDF), 'a.pdf'],
  ['without a name', part('Content-Type: application/octet-stream', PDF), 'attachment-1.pdf'],
  ['named as a path', part('Content-Type: application/pdf; name="../../a.pdf"', PDF), 'a.pdf'],
  ['in a forwarded message', `Content-Type: message/rfc822\r\n\r\n${message([attached], 'inner')}`, 'a.pdf'],
])('finds a PDF %s', async (_, source, name) => {
  expect((await read(message([source]))).attachments).toEqual([{ name, bytes: new Uint8Array(PDF) }]);
});

it('takes a forwarded message with no attachment for the document', async () => {
  const mail = await read(message([`Content-Type: message/rfc822\r\n\r\n${message([], 'inner')}`]));
  expect(mail.attachments.map(({ name }) => name)).toEqual(['attachment-1.eml']);
});

it('passes over logos, signatures and repeats with a reason, and keeps a pasted photo', async () => {
  const inline = (name: string) => `Content-Type: image/png\r\nContent-Disposition: inline; filename=${name}`;
  const mail = await read(
    message([
      part(inline('logo.png'), await picture(700, 160)),
      part(inline('photo.png'), await picture(600, 1200)),
      part('Content-Type: application/pkcs7-signature; name=smime.p7s', Buffer.from('signed')),
      attached,
      attached,
    ]),
  );
  expect(mail.attachments.map(({ name }) => name)).toEqual(['photo.png', 'a.pdf']);
  expect(mail.skipped).toEqual([
    { name: 'logo.png', reason: expect.stringContaining('700 × 160') },
    { name: 'smime.p7s', reason: expect.stringContaining('signature') },
    { name: 'a.pdf', reason: expect.stringContaining('twice') },
  ]);
});

it('takes a named text file for an attachment, although it is inline', async () => {
  const headers = 'Content-Type: text/plain\r\nContent-Disposition: inline;\r\n filename="order.txt"';
  const mail = await read(message([part(headers, Buffer.from('Order 17'))]));
  expect([mail.text, mail.attachments.map(({ name }) => name)]).toEqual(['See attached.', ['order.txt']]);
});

it("prints a message with the sender's own day, and with the message that it forwards", async () => {
  const forwarded = 'Content-Type: message/rfc822\r\n\r\nSubject: Order\r\n\r\nTwo pumps, please.';
  const text = await mailText(Buffer.from(`Date: Tue, 3 Mar 2026 23:30:00 -0500\r\n${message([forwarded])}`));
  expect(text).toContain('Date: 2026-03-03\n\nSee attached.\n\nSubject: Order\n\nTwo pumps, please.');
});
