import { z } from 'zod';
import { jsonTemplate } from '../../definition/fields.js';
import { defineNode } from '../../engine/node.js';
import type { OutsideContext } from '../../engine/outside-context.js';
import { headersField, requestFaults, timeoutField, urlField, WRITE_METHODS } from '../data/http/fields.js';
import { readyToSend, renderRequest, resultOf, shownNotSent } from '../data/http/request.js';

/** Standard Webhooks: the id is the same for every attempt, and the time and the signatures are this attempt's. */
async function signatureHeaders(body: string, { services, run, idempotencyKey }: OutsideContext<unknown>) {
  const { Webhook } = await import('standardwebhooks');
  const secrets = await services.signingKeys.active(run.workspaceId);
  const id = `msg_${idempotencyKey}`;
  const now = services.clock.now();
  return {
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(now / 1000)),
    'webhook-signature': secrets.map((secret) => new Webhook(secret).sign(id, new Date(now), body)).join(' '),
  };
}

export const callbackNode = defineNode({
  type: 'callback',
  kind: 'outside',
  category: 'output',
  label: 'Callback',
  description:
    'Sends data to a URL, signed as Standard Webhooks. The payload is the reply, and the path may go on.',
  inDryRun: 'The request is shown and not made, and gives null.',
  config: z.strictObject({
    url: urlField,
    method: z.enum(WRITE_METHODS).default('POST').meta({ title: 'Method', description: 'Usually POST.' }),
    headers: headersField,
    body: jsonTemplate({ title: 'Body', description: 'The input, unless given.' }).optional(),
    timeoutSeconds: timeoutField,
  }),
  check: requestFaults,
  prepare: (context) => renderRequest(context.config, context, context.config.method, context.input),
  shortcut: (request, { run }) => (run.dryRun ? shownNotSent(request) : undefined),
  async perform(rendered, context) {
    const request = await readyToSend(rendered, context);
    const headers = { ...request.headers, ...(await signatureHeaders(rendered.body ?? '', context)) };
    return resultOf(await context.services.network.request({ ...request, headers, redirect: 'manual' }));
  },
});
