import { z } from 'zod';
import { literalText, resource } from '../../definition/fields.js';
import { defineNode } from '../../engine/node.js';
import { passInput } from './file-rules.js';

const SENDER = /^(?:(?:\*|[^\s@*<>,;]*)@)?[^\s@*<>,;]+$/;

export const emailConfig = z.strictObject({
  allowedSenders: z
    .array(z.string().trim().regex(SENDER, 'must be one address (ap@example.com) or domain (example.com)'))
    .optional()
    .meta({
      title: 'Allowed senders',
      description: 'The addresses and domains whose mail starts runs. Anyone, unless given.',
    }),
  connection: resource('connection', {
    title: 'Mailbox',
    description: "An IMAP connection to read, besides the workflow's own address.",
    connectionTypes: ['imap'],
  }).optional(),
  folder: literalText({
    title: 'Folder',
    description: 'The folder of the mailbox to read. INBOX, unless given.',
    shownWith: 'connection',
  }).optional(),
});

export type EmailConfig = z.infer<typeof emailConfig>;

export function allowsSender({ allowedSenders = [] }: EmailConfig, sender: string | null): boolean {
  if (allowedSenders.length === 0) return true;
  if (!sender?.includes('@')) return false;
  const address = sender.toLowerCase();
  const domain = address.slice(address.lastIndexOf('@') + 1);
  return allowedSenders.some((entry) => {
    const allowed = entry.toLowerCase().replace(/^\*?@/, '');
    return allowed === address || allowed === domain;
  });
}

export const emailNode = defineNode({
  type: 'email',
  kind: 'local',
  category: 'trigger',
  label: 'Email',
  description:
    "Starts a run for each attachment of a mail to the workflow's address or in an IMAP mailbox. A mail with no attachment is itself the document. The payload is from, to, subject, text and date.",
  config: emailConfig,
  *check({ connection, folder }) {
    if (folder !== undefined && connection === undefined) {
      yield { path: ['folder'], message: 'needs a connection, which says whose mailbox the folder is in' };
    }
  },
  run: passInput,
});
