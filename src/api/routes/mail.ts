import { bySlug, listOf, pageQuery, reference } from '../common.js';
import { mailRecord, mailSetup } from '../mail.js';
import type { Routes } from '../route.js';

export const mailRoutes = {
  getMailSetup: {
    method: 'GET',
    path: '/workflows/{slug}/mail',
    role: 'member',
    summary: "Get a workflow's mail address, and the state of its IMAP mailboxes",
    params: bySlug,
    reply: mailSetup,
  },
  listMail: {
    method: 'GET',
    path: '/mail',
    role: 'reviewer',
    summary: 'List the messages received, with what was skipped and why',
    query: pageQuery.extend({ workflow: reference.optional() }),
    reply: listOf(mailRecord),
  },
} as const satisfies Routes;
