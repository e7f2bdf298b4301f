import { z } from 'zod';
import type { Json } from '../../core/json.js';
import { jsonTemplate, objectOrTokenTemplate } from '../../definition/fields.js';
import { defineNode } from '../../engine/node.js';
import { requireDocument } from '../../engine/outside-context.js';
import { documentFile, multipart } from './http/attachment.js';
import {
  connectionField,
  headersField,
  requestFaults,
  timeoutField,
  urlField,
  WRITE_METHODS,
} from './http/fields.js';
import { type Rendered, readyToSend, renderRequest, resultOf, shownNotSent } from './http/request.js';

const config = z.strictObject({
  url: urlField,
  method: z
    .enum(['GET', 'HEAD', ...WRITE_METHODS])
    .optional()
    .meta({ title: 'Method', description: 'POST if there is a body or a document, and otherwise GET.' }),
  headers: headersField,
  query: objectOrTokenTemplate({
    title: 'Query',
    description: 'Parameters to add to the URL. A list repeats its name.',
  }).optional(),
  body: jsonTemplate({
    title: 'Body',
    description: 'Text is sent as it is, and other data as JSON, or as a form if Content-Type says so.',
  }).optional(),
  connection: connectionField,
  attachDocument: z.boolean().default(false).meta({
    title: 'Attach the document',
    description: 'Sends a multipart form: the document as "file", and each property of the body as a field.',
  }),
  timeoutSeconds: timeoutField,
});

type Config = z.output<typeof config>;

/** The hash and the pages are here so that other content makes another idempotency key. */
type Request = Rendered & { upload?: { sha256: string; pages: number[] | null; fields?: Json } };

export const httpNode = defineNode<Config, Request>({
  type: 'http',
  kind: 'outside',
  category: 'action',
  label: 'HTTP',
  description:
    "Calls an API and gives the reply's body. Every attempt sends the same request, with the same Idempotency-Key.",
  inDryRun: 'A GET is made. Any other request is shown and not made, and gives null.',
  config,
  *check(config) {
    yield* requestFaults(config);
    if ((config.method === 'GET' || config.method === 'HEAD') && (config.body || config.attachDocument)) {
      yield { path: ['method'], message: `cannot be ${config.method} with a body or a document. Use POST` };
    }
  },
  async prepare(context) {
    const { config, scope, run, pages = null } = context;
    const method = config.method ?? (config.body || config.attachDocument ? 'POST' : 'GET');
    if (!config.attachDocument) return renderRequest(config, context, method);
    const upload = { sha256: requireDocument(run).sha256, pages, fields: config.body?.render(scope) };
    return { ...(await renderRequest({ ...config, body: undefined }, context, method)), upload };
  },
  shortcut: (request, { run }) =>
    run.dryRun && request.method !== 'GET' ? shownNotSent(request) : undefined,
  async perform({ upload, ...rendered }, context) {
    const request = await readyToSend(rendered, context);
    if (upload) {
      const form = await multipart(
        upload.fields,
        await documentFile(context),
        `sheaf-${context.idempotencyKey}`,
      );
      request.body = form.body;
      request.headers['content-type'] = form.mediaType;
    }
    return resultOf(await context.services.network.request(request));
  },
});
