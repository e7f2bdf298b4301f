import { isIP, Socket } from 'node:net';
import type { Transporter } from 'nodemailer';
import type { ConnectionSettings } from '../api/connections.js';
import { MINUTE, SECOND } from '../core/clock.js';
import { messageOf, SheafError } from '../core/errors.js';
import { networkFault } from '../net/faults.js';
import type { Network } from '../net/network.js';
import { withoutSecrets } from '../net/reply.js';
import type { Connections } from './connections.js';

export interface MailServices {
  connections: Connections;
  network: Network;
}

export type MailAttachment = { fileName: string; mediaType: string } & (
  | { bytes: Uint8Array }
  /** A file of Sheaf's own, which is streamed. */
  | { path: string }
);

export interface MailMessage {
  to: string[];
  cc?: string[] | undefined;
  subject: string;
  text?: string | undefined;
  html?: string | undefined;
  attachments?: MailAttachment[] | undefined;
  /** The same for every attempt, so that a mailbox can drop a repeat. Without an @, it gets the sender's domain. */
  messageId: string;
}

/** A mail counts as sent once one recipient is accepted: sending again would repeat it for that one. */
export type SentMail = { messageId: string; accepted: string[]; rejected: string[] };

type Smtp = ConnectionSettings<'smtp'>;

const CERTIFICATE_FAULT = /certificate/i;

/** A header is one line, whatever a value brings into it. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Control}\u2028\u2029]+/gu, ' ').trim();
}

function smtpFault(error: unknown, { host, password = '' }: Smtp): SheafError {
  const { responseCode, code } = error as { responseCode?: number; code?: string };
  const said = oneLine(withoutSecrets(messageOf(error), [password]));
  if (code === 'ESOCKET' && CERTIFICATE_FAULT.test(said)) return networkFault(host, { code: 'CERT_REFUSED' });
  if (responseCode === undefined && code !== 'EENVELOPE' && code !== 'EAUTH' && code !== 'EMESSAGE') {
    return networkFault(host, new Error(said));
  }
  const transient = responseCode !== undefined && responseCode < 500;
  return new SheafError('mail_refused', `The mail server ${host} refused: ${said}`, { transient });
}

/** Lends out a transport to the connection's server, and turns its failures into ours. */
export async function withMailServer<T>(
  network: Network,
  settings: Smtp,
  work: (transport: Transporter) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const { host, port, security, username, password } = settings;
  const address = await network.resolve(host, port);
  const { createTransport } = await import('nodemailer');
  const socket = new Socket();
  const abandon = () => socket.destroy();
  signal?.addEventListener('abort', abandon);
  const transport = createTransport({
    host: address,
    port,
    socket,
    secure: security === 'tls',
    requireTLS: security === 'starttls',
    ignoreTLS: security === 'none',
    tls: isIP(host) ? {} : { servername: host },
    auth: username ? { user: username, pass: password ?? '' } : undefined,
    connectionTimeout: 30 * SECOND,
    socketTimeout: 2 * MINUTE,
    disableUrlAccess: true,
  });
  try {
    return await work(transport);
  } catch (error) {
    throw smtpFault(error, settings);
  } finally {
    signal?.removeEventListener('abort', abandon);
    transport.close();
  }
}

function fullMessageId(given: string, from: string): string {
  const id = given.replace(/[^!-~]|[<>]/g, '');
  const domain = /@([\w.-]+)>?$/.exec(from)?.[1] ?? 'sheaf.invalid';
  return id.includes('@') ? `<${id}>` : `<${id}@${domain}>`;
}

function toAttachment(attachment: MailAttachment) {
  return {
    filename: oneLine(attachment.fileName),
    contentType: attachment.mediaType,
    contentDisposition: 'attachment' as const,
    // Any other encoding lets servers rewrite the line ends of a text file.
    contentTransferEncoding: 'base64' as const,
    ...('path' in attachment ? { path: attachment.path } : { content: Buffer.from(attachment.bytes) }),
  };
}

/** A 4xx answer and a network fault are transient, and a 5xx answer is permanent. */
export async function sendMail(
  { connections, network }: MailServices,
  workspaceId: string,
  connectionId: string,
  message: MailMessage,
  signal?: AbortSignal,
): Promise<SentMail> {
  const settings = await connections.open(workspaceId, connectionId, 'smtp');
  const messageId = fullMessageId(message.messageId, settings.from);
  const mail = {
    from: settings.from,
    to: message.to.map(oneLine),
    cc: message.cc?.map(oneLine),
    subject: oneLine(message.subject),
    text: message.text,
    html: message.html,
    attachments: message.attachments?.map(toAttachment),
    messageId,
    // Keeps out-of-office replies from coming back to a mailbox that starts runs.
    headers: { 'Auto-Submitted': 'auto-generated' },
  };
  const sent = await withMailServer(network, settings, (transport) => transport.sendMail(mail), signal);
  return { messageId, accepted: sent.accepted ?? [], rejected: sent.rejected ?? [] };
}
