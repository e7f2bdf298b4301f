import { createHash } from 'node:crypto';
import PostalMime, { type Address, type Attachment, type Email } from 'postal-mime';
import { MINUTE } from '../core/clock.js';
import { detectTypeOfBytes } from './detect.js';
import { damaged } from './errors.js';

export interface Mail {
  messageId: string | null;
  /** The sender's address alone, in lower case. */
  from: string | null;
  to: string[];
  subject: string;
  text: string;
  /** ISO 8601. */
  date: string | null;
  attachments: { name: string; bytes: Uint8Array }[];
  skipped: { name: string; reason: string }[];
}

type Found = Pick<Mail, 'attachments' | 'skipped'> & { hashes: Set<string> };

const DEEPEST_FORWARD = 10;
/** No page can be read at fewer pixels than these. A picture in the text must be larger to count: banners are wide. */
const SMALLEST_ATTACHED_PAGE = { short: 150, long: 300 };
const SMALLEST_INLINE_PAGE = { short: 300, long: 640 };
const NO_DOCUMENT: [RegExp, string][] = [
  [/(pkcs7|pgp)-signature|pgp-keys/, "It is the message's digital signature."],
  [/watch-html|amp-html/, "It is another form of the message's text."],
  [/vcard/, 'It is a contact card.'],
  [/calendar|\/ics$/, 'It is a calendar entry.'],
];
/** An inline part that is text, or has no Content-Type, would become part of the message's own text. */
const INLINE_FILE = /^(content-disposition:\s*)inline(?=;\s*filename[^\r\n]*\.(?:pdf|txt|csv|xml))/gim;

const QUOTED_WORD = /=\?[\w-]+\?q\?[^?\r\n]*\?=/gi;

/** Some mail programs leave bytes unescaped in an encoded header. The parser would read them as UTF-8. */
function escapeBytes(word: string): string {
  return word.replace(/[\x80-\xff]/g, (byte) => `=${byte.charCodeAt(0).toString(16)}`);
}

async function parse(bytes: Uint8Array): Promise<Email> {
  const raw = Buffer.from(bytes).toString('latin1');
  const source = raw.replace(INLINE_FILE, '$1attachment').replace(QUOTED_WORD, escapeBytes);
  try {
    return await PostalMime.parse(Buffer.from(source, 'latin1'), { forceRfc822Attachments: true });
  } catch (cause) {
    throw damaged('e-mail', cause);
  }
}

function addressesOf(list: Address[]): string[] {
  return list
    .flatMap((entry) => entry.group ?? [entry])
    .flatMap(({ address }) => address?.toLowerCase() || []);
}

async function bodyOf(email: Email): Promise<string> {
  if (email.text?.trim() || !email.html) return email.text?.trim() ?? '';
  return (await import('./formats/html.js')).htmlToText(email.html).trim();
}

/** The name is the sender's, and may be a path or hold line breaks. */
function nameOf(part: Attachment, type: string, position: number): string {
  const given = part.filename
    ?.split(/[/\\]/)
    .at(-1)
    ?.replace(/\p{Cc}/gu, '');
  const extension = type === 'unknown' ? '' : `.${type.replace('text', 'txt')}`;
  return given?.trim() || `attachment-${position}${extension}`;
}

async function logoReason(part: Attachment, bytes: Uint8Array): Promise<string | undefined> {
  const { imageSize } = await import('./formats/picture.js');
  const size = await imageSize(bytes).catch(() => undefined);
  if (!size) return undefined;
  const inline = part.related || part.disposition === 'inline' || (part.contentId && !part.disposition);
  const { short, long } = inline ? SMALLEST_INLINE_PAGE : SMALLEST_ATTACHED_PAGE;
  if (Math.min(size.width, size.height) >= short && Math.max(size.width, size.height) >= long)
    return undefined;
  return `It is a logo or an icon: ${size.width} × ${size.height} pixels is too small for a page.`;
}

/** A file that Sheaf cannot read is not passed over: its run fails, so that someone sees it. */
async function reasonToSkip(part: Attachment, bytes: Uint8Array, type: string): Promise<string | undefined> {
  if (bytes.length === 0) return 'It is empty.';
  const known = NO_DOCUMENT.find(([mediaType]) => mediaType.test(part.mimeType));
  if (known) return known[1];
  const isImage =
    ['png', 'jpeg', 'webp'].includes(type) || Buffer.from(bytes.subarray(0, 4)).toString() === 'GIF8';
  return isImage ? logoReason(part, bytes) : undefined;
}

async function collect(email: Email, found: Found, depth: number): Promise<void> {
  for (const part of email.attachments) {
    const bytes = new Uint8Array(part.content as ArrayBuffer);
    const type = part.mimeType === 'message/rfc822' ? 'eml' : await detectTypeOfBytes(bytes);
    const name = nameOf(part, type, found.attachments.length + found.skipped.length + 1);
    const hash = createHash('sha256').update(bytes).digest('hex');
    const repeated = found.hashes.has(hash) ? 'The same file is attached twice.' : undefined;
    const reason = (await reasonToSkip(part, bytes, type)) ?? repeated;
    found.hashes.add(hash);
    if (reason) found.skipped.push({ name, reason });
    else if (type !== 'eml' || !(await collectForwarded(bytes, found, depth)))
      found.attachments.push({ name, bytes });
  }
}

/** False if the forwarded message carries no document, and so is one itself. */
async function collectForwarded(bytes: Uint8Array, found: Found, depth: number): Promise<boolean> {
  const email = depth < DEEPEST_FORWARD ? await parse(bytes).catch(() => undefined) : undefined;
  const before = found.attachments.length;
  if (email) await collect(email, found, depth + 1);
  return found.attachments.length > before;
}

export async function parseMail(bytes: Uint8Array): Promise<Mail> {
  const email = await parse(bytes);
  const found: Found = { attachments: [], skipped: [], hashes: new Set() };
  await collect(email, found, 0);
  return {
    messageId: email.messageId ?? null,
    from: addressesOf(email.from ? [email.from] : [])[0] ?? null,
    to: addressesOf(email.to ?? []),
    subject: email.subject ?? '',
    text: await bodyOf(email),
    date: email.date && /^\d{4}-\d\d-\d\dT/.test(email.date) ? email.date : null,
    attachments: found.attachments,
    skipped: found.skipped,
  };
}

/** The day on the sender's calendar, which in UTC may be another. */
function dayOf(email: Email): string | undefined {
  const written = email.headers.find(({ key }) => key === 'date')?.value ?? '';
  const [, sign, hours, minutes] = /\s([+-])(\d\d)(\d\d)\b/.exec(written) ?? [];
  const offset = sign ? Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) : 0;
  const day = new Date(Date.parse(email.date ?? '') + offset * MINUTE);
  return Number.isNaN(day.getTime()) ? email.date : day.toISOString().slice(0, 10);
}

/** HTML comes first, since it keeps the tables. */
async function printed(email: Email, depth: number): Promise<string> {
  const { name = '', address = '' } = email.from ?? {};
  const headers = { From: `${name} ${address}`.trim(), Date: dayOf(email), Subject: email.subject };
  const lines = Object.entries(headers).flatMap(([label, value]) => (value ? `${label}: ${value}` : []));
  const body = await bodyOf(email.html?.includes('<table') ? { ...email, text: '' } : email);
  const texts = [lines.join('\n'), body];
  for (const part of email.attachments) {
    if (part.mimeType !== 'message/rfc822' || depth >= DEEPEST_FORWARD) continue;
    const forwarded = await parse(new Uint8Array(part.content as ArrayBuffer)).catch(() => undefined);
    if (forwarded) texts.push(await printed(forwarded, depth + 1));
  }
  return texts.join('\n\n');
}

/** The message as a document: what a mail program would print, with the messages that it forwards. */
export async function mailText(bytes: Uint8Array): Promise<string> {
  return printed(await parse(bytes), 0);
}
