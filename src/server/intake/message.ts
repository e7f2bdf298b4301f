import type { App } from '../../app/app.js';
import type { StoredBlob } from '../../blobs/blobs.js';
import { SheafError } from '../../core/errors.js';
import type { JsonObject } from '../../core/json.js';
import { LIMITS, MB } from '../../core/limits.js';
import { cleanName, type ReceivedFile } from '../../documents/catalog.js';
import type { Mail } from '../../documents/mail.js';
import type { MailSummary } from './mail-log.js';

/** A mail may be a document, so it has a file's limit. */
export const MESSAGE_BYTES = LIMITS.fileBytes;
export const TOO_LARGE = `The message is larger than the limit of ${MESSAGE_BYTES / MB} MB.`;

/** Every run of a message carries its text, which must stay well below the limit of a payload. */
const LONGEST_TEXT = 1_000_000;
const LONGEST_SUBJECT = 1000;

/** A message whose documents are on disk. */
export interface Message {
  summary: MailSummary;
  payload: JsonObject;
  textTruncated: boolean;
  documents: ReceivedFile[];
}

export interface Arrival {
  via: MailSummary['via'];
  /** The sender as the transport knows it, for a message that names none. */
  sender: string | null;
}

export async function receiveMessage(
  app: App,
  bytes: AsyncIterable<Uint8Array>,
  arrival: Arrival,
): Promise<Message> {
  const raw = await app.blobs.put(withinLimit(bytes));
  const path = await app.blobs.pathOf(raw.sha256);
  const { mail, readable } = await read(app, path);
  const from = mail.from ?? arrival.sender?.toLowerCase() ?? null;
  const subject = mail.subject.slice(0, LONGEST_SUBJECT);
  const documents: ReceivedFile[] = [];
  for (const { name, bytes } of mail.attachments) documents.push(await app.documents.receive(name, bytes));
  const fingerprint = app.vault.digest(`mail:${readable ? contentOf(mail, documents) : raw.sha256}`);
  if (documents.length === 0) documents.push(await asDocument(app, raw, path, subject));
  return {
    summary: {
      fingerprint,
      via: arrival.via,
      messageId: mail.messageId,
      from,
      subject,
      skipped: mail.skipped,
    },
    payload: { from, to: mail.to, subject, text: mail.text.slice(0, LONGEST_TEXT), date: mail.date },
    textTruncated: mail.text.length > LONGEST_TEXT,
    documents,
  };
}

/**
 * What makes two deliveries the same message. The raw bytes would not do, since each server on the way adds
 * headers, and neither would the Message-ID alone: some senders give none, and some scanners reuse one.
 */
function contentOf({ messageId, from, to, subject, date, text }: Mail, attachments: ReceivedFile[]): string {
  const hashes = attachments.map(({ sha256 }) => sha256);
  return JSON.stringify([messageId, from, to, subject, date, text, hashes]);
}

/** A message that cannot be taken apart is kept whole as a run's document, where someone will see it. */
async function read(app: App, path: string): Promise<{ mail: Mail; readable: boolean }> {
  try {
    return { mail: await app.reader.readMail(path), readable: true };
  } catch (error) {
    if (!(error instanceof SheafError) || error.transient) throw error;
    const skipped = [{ name: 'all parts', reason: error.message }];
    const mail = { messageId: null, from: null, to: [], subject: '', text: '', date: null };
    return { mail: { ...mail, attachments: [], skipped }, readable: false };
  }
}

async function asDocument(app: App, raw: StoredBlob, path: string, subject: string): Promise<ReceivedFile> {
  const name = cleanName(`${subject.replace(/[\\/]/g, '-').trim() || 'message'}.eml`);
  return { name, type: 'eml', ...raw, pages: await app.reader.countPages(path, 'eml') };
}

async function* withinLimit(bytes: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  let size = 0;
  for await (const chunk of bytes) {
    size += chunk.length;
    if (size > MESSAGE_BYTES) throw new SheafError('message_too_large', TOO_LARGE);
    yield chunk;
  }
}

export function isTooLarge(error: unknown): boolean {
  return error instanceof SheafError && error.code === 'message_too_large';
}
