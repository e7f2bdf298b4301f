import { baseOf, credentialsFor } from '../../../connections/http-auth.js';
import { oneLine } from '../../../connections/mail.js';
import { SECOND } from '../../../core/clock.js';
import { isObject, type Json, type JsonObject } from '../../../core/json.js';
import type { Result } from '../../../engine/node.js';
import type { OutsideContext } from '../../../engine/outside-context.js';
import type { StepContext } from '../../../engine/step-context.js';
import type { Scope } from '../../../expressions/scope.js';
import { type Template, textOf } from '../../../expressions/template.js';
import type { HttpRequest } from '../../../net/network.js';
import type { Reply } from '../../../net/reply.js';
import { bodyOf, renderBody } from './body.js';
import type { RequestConfig } from './fields.js';
import { percentEncoded, renderUrl } from './url.js';

/** A request as the journal keeps it: all rendered, and with no credentials. Header names are in lower case. */
export type Rendered = { method: string; url: string; headers: Record<string, string>; body: string | null };

function renderObject(template: Template | undefined, scope: Scope): JsonObject {
  const rendered = template?.render(scope);
  return isObject(rendered) ? rendered : {};
}

function renderHeaders(template: Template | undefined, scope: Scope): Record<string, string> {
  const headers = Object.entries(renderObject(template, scope)).map(([name, value]) => [
    name.toLowerCase(),
    oneLine(textOf(value)).replace(/\P{ASCII}+/gu, percentEncoded),
  ]);
  return Object.fromEntries(headers);
}

async function baseFor(connection: string | undefined, { services, run, tx }: StepContext<unknown>) {
  if (connection === undefined) return undefined;
  const { settings } = await services.connections.get(run.workspaceId, connection, tx);
  return baseOf({ baseUrl: String(settings.baseUrl) });
}

/** `data` is sent as JSON where the config gives no body. */
export async function renderRequest(
  config: RequestConfig,
  context: StepContext<unknown>,
  method: string,
  data?: Json,
): Promise<Rendered> {
  const { scope } = context;
  const base = await baseFor(config.connection, context);
  const url = renderUrl(config.url, scope, renderObject(config.query, scope), base);
  const headers = renderHeaders(config.headers, scope);
  const declared = headers['content-type'];
  const fallback = () => (data === undefined ? undefined : bodyOf(data, declared));
  const body = config.body ? renderBody(config.body, scope, declared) : fallback();
  if (body) headers['content-type'] = body.mediaType;
  return { method, url, headers, body: body?.text ?? null };
}

/** Adds what is never journalled. A header of the workflow's may replace our defaults, but not the credentials. */
export async function readyToSend(
  { method, url, headers, body }: Rendered,
  { config, services, run, idempotencyKey, signal }: OutsideContext<RequestConfig>,
): Promise<HttpRequest & Pick<Rendered, 'headers'>> {
  const settings =
    config.connection && (await services.connections.open(run.workspaceId, config.connection, 'http'));
  const credentials = settings ? credentialsFor(settings, new URL(url)) : undefined;
  const defaults = { accept: 'application/json, */*;q=0.8', 'idempotency-key': `"${idempotencyKey}"` };
  return {
    method,
    url,
    headers: { ...defaults, ...headers, ...credentials?.headers },
    body,
    secrets: credentials?.secrets,
    timeoutMs: config.timeoutSeconds * SECOND,
    signal,
  };
}

export function resultOf(reply: Reply): Result {
  return { payload: reply.body(), metadata: { status: reply.status, headers: reply.recordedHeaders() } };
}

export function shownNotSent(request: Rendered): Result {
  return { payload: null, metadata: { dryRun: true, request } };
}
