import { z } from 'zod';
import { oneLine, sendMail } from '../../connections/mail.js';
import { SheafError } from '../../core/errors.js';
import { jsonTemplate, resource, textTemplate } from '../../definition/fields.js';
import { defineNode } from '../../engine/node.js';
import { markupEscaped } from '../data/http/body.js';
import { attachmentField, makeAttachment, planAttachment } from './email-output/attachments.js';
import { renderRecipients } from './email-output/recipients.js';

const RECIPIENTS = 'Addresses with commas between them, or a list. A token may give several.';

export const emailOutputNode = defineNode({
  type: 'emailOutput',
  kind: 'outside',
  category: 'output',
  label: 'Email',
  description:
    'Sends a mail, and gives {messageId, accepted, rejected}. Every attempt has the same Message-ID.',
  inDryRun: 'The mail is shown and not sent.',
  config: z.strictObject({
    connection: resource('connection', {
      title: 'Connection',
      description: 'The mail server, and the sender.',
      connectionTypes: ['smtp'],
    }),
    to: jsonTemplate({ title: 'To', description: RECIPIENTS }),
    cc: jsonTemplate({ title: 'Cc', description: RECIPIENTS }).optional(),
    subject: textTemplate({ title: 'Subject', description: 'One line.' }),
    text: textTemplate({ title: 'Text', description: 'The plain body.', multiline: true }).optional(),
    html: textTemplate({
      title: 'HTML',
      description: 'Values in it are escaped.',
      multiline: true,
    }).optional(),
    attachments: z.array(attachmentField).default([]).meta({
      title: 'Attachments',
      description: 'Each is "document", for the pages that reach this step, or a file made from data.',
    }),
  }),
  ports: () => [],
  *check(config) {
    for (const field of ['to', 'cc'] as const) {
      const sources = [config[field]?.source ?? []].flat();
      if (sources.some((source) => typeof source !== 'string')) {
        yield { path: [field], message: 'must be text, or a list of text' };
      }
    }
  },
  prepare(context) {
    const { config, scope } = context;
    const to = renderRecipients(config.to, scope, 'to');
    if (to.length === 0) throw new SheafError('missing_identity', 'The field "to" names no recipient.');
    return {
      to,
      cc: renderRecipients(config.cc, scope, 'cc'),
      subject: oneLine(config.subject.renderText(scope)),
      text: config.text?.renderText(scope) ?? '',
      html: config.html?.renderText(scope, markupEscaped) ?? '',
      attachments: config.attachments.map((given) => planAttachment(given, context)),
    };
  },
  shortcut({ attachments, ...mail }, { run }) {
    if (!run.dryRun) return undefined;
    const fileNames = attachments.map(({ fileName }) => fileName);
    return { payload: null, metadata: { dryRun: true, ...mail, attachments: fileNames } };
  },
  async perform(mail, context) {
    const { services, run, config, idempotencyKey, signal } = context;
    const attachments = await Promise.all(
      mail.attachments.map((planned) => makeAttachment(planned, context)),
    );
    const message = { ...mail, attachments, messageId: idempotencyKey };
    const sent = await sendMail(services, run.workspaceId, config.connection, message, signal);
    const { to, cc, subject } = mail;
    const fileNames = attachments.map(({ fileName }) => fileName);
    return { payload: sent, metadata: { ...sent, to, cc, subject, attachments: fileNames } };
  },
});
