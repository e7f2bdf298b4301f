import { z } from 'zod';
import { time } from './common.js';

export const mailRecord = z.object({
  id: z.string(),
  workflowId: z.string(),
  status: z.enum(['accepted', 'refused', 'deferred']).describe('A deferred message will be tried again.'),
  reason: z.string().nullable().describe('Why it was refused or deferred.'),
  receivedAt: time,
  deliveries: z.number().describe('How often the message came. It starts runs only once.'),
  via: z.enum(['smtp', 'imap']),
  messageId: z.string().nullable(),
  from: z.string().nullable(),
  subject: z.string(),
  runs: z.array(z.object({ id: z.string(), document: z.string() })),
  skipped: z.array(z.object({ name: z.string(), reason: z.string() })),
});

export const mailSetup = z.object({
  address: z.string().describe('Its address on the built-in SMTP listener. Whoever knows it can send to it.'),
  smtpPort: z.int().nullable().describe('Null if this server does not listen for mail.'),
  mailboxes: z.array(
    z.object({
      node: z.string(),
      folder: z.string(),
      checkedAt: time.nullable(),
      problem: z.string().nullable().describe('Why the last look failed.'),
    }),
  ),
});

export type MailRecord = z.infer<typeof mailRecord>;
