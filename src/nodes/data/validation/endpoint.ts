import type { z } from 'zod';
import { SheafError } from '../../../core/errors.js';
import { isObject } from '../../../core/json.js';
import { jsonTemplate } from '../../../definition/fields.js';
import { statusFault } from '../../../net/faults.js';
import { connectionField, headersField, requestFaults, timeoutField, urlField } from '../http/fields.js';
import { type Rendered, readyToSend, renderRequest } from '../http/request.js';
import { findingsIn, type Mode, modeConfig } from './mode.js';

export const endpointConfig = modeConfig(
  'endpoint',
  { title: 'Endpoint', description: 'Posts the input to an API, which answers {valid, errors}.' },
  {
    url: urlField,
    headers: headersField,
    body: jsonTemplate({ title: 'Body', description: 'The input, unless given.' }).optional(),
    connection: connectionField,
    timeoutSeconds: timeoutField,
  },
);

export const endpointMode: Mode<z.output<typeof endpointConfig>, Rendered> = {
  check: requestFaults,
  prepare: (context) => renderRequest(context.config, context, 'POST', context.input),
  shownInDryRun: (request) => ({ request }),
  async perform(request, context) {
    const reply = await context.services.network.send(await readyToSend(request, context));
    const { status } = reply;
    const answer = reply.body();
    const errors = isObject(answer) ? findingsIn(answer) : undefined;
    const saysInvalid = (status === 400 || status === 422) && errors !== undefined && errors.length > 0;
    if (!reply.ok && !saysInvalid) throw statusFault(reply);
    if (errors) return { errors, metadata: { status } };
    const message = `${reply.url.host} must answer with JSON that has "valid": true or false, and it did not.`;
    throw new SheafError('invalid_verdict', message);
  },
};
