import { z } from 'zod';
import { isObject } from '../../../core/json.js';
import type { ConfigFault } from '../../../definition/descriptor.js';
import { objectTemplate, resource, textTemplate } from '../../../definition/fields.js';
import type { Template } from '../../../expressions/template.js';
import { DEFAULT_TIMEOUT_SECONDS } from '../../../net/network.js';

export const WRITE_METHODS = ['POST', 'PUT', 'PATCH', 'DELETE'] as const;

/** What the nodes that make a request have in common. */
export interface RequestConfig {
  url: Template;
  headers?: Template | undefined;
  query?: Template | undefined;
  body?: Template | undefined;
  connection?: string | undefined;
  timeoutSeconds: number;
}

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const SET_BY_HTTP = /^(host|content-length|transfer-encoding|connection|keep-alive|upgrade|expect)$/i;
const WEB_OR_TOKEN = /^\s*(https?:\/\/|\{\{)/i;

export const urlField = textTemplate({
  title: 'URL',
  description: 'Values in it are escaped, but for a token that begins it.',
});

export const headersField = objectTemplate({
  title: 'Headers',
  description: 'A template for each name. Credentials belong in a connection.',
}).optional();

export const connectionField = resource('connection', {
  title: 'Connection',
  description: 'Adds its credentials. The URL may then be a path below its base URL.',
  connectionTypes: ['http'],
}).optional();

export const timeoutField = z
  .number()
  .positive()
  .max(900)
  .default(DEFAULT_TIMEOUT_SECONDS)
  .meta({ title: 'Timeout', description: 'Seconds for one attempt, until the end of the reply.' });

export function* requestFaults({ url, headers, connection }: RequestConfig): Iterable<ConfigFault> {
  if (!connection && !WEB_OR_TOKEN.test(String(url.source))) {
    yield { path: ['url'], message: 'must start with https://, http:// or a {{token}}' };
  }
  for (const name of Object.keys(isObject(headers?.source) ? headers.source : {})) {
    const path = ['headers', name];
    if (!HEADER_NAME.test(name))
      yield { path, message: 'is not a header name: it may hold no space or colon' };
    else if (SET_BY_HTTP.test(name)) yield { path, message: 'is set by Sheaf. Remove it' };
  }
}
