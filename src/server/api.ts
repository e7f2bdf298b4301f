import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { z } from 'zod';
import type { Caller } from '../accounts/caller.js';
import { json } from '../api/common.js';
import { API_BASE, type Route } from '../api/route.js';
import { type Api, type Operation, ROUTES } from '../api/route-table.js';
import { SheafError } from '../core/errors.js';
import type { Json } from '../core/json.js';
import { formatPath } from '../core/path.js';
import { faultsOf } from '../definition/faults.js';
import { addBodyParsers, MULTIPART, URL_ENCODED } from './bodies.js';
import type { Call, Handlers, ServerParts } from './call.js';
import { connectionHandlers } from './handlers/connections.js';
import { documentHandlers } from './handlers/documents.js';
import { lessonHandlers } from './handlers/lessons.js';
import { mailHandlers } from './handlers/mail.js';
import { reviewHandlers } from './handlers/reviews.js';
import { runHandlers } from './handlers/runs.js';
import { sessionHandlers } from './handlers/session.js';
import { storeHandlers } from './handlers/stores.js';
import { usageHandlers } from './handlers/usage.js';
import { workflowHandlers } from './handlers/workflows.js';
import { workspaceHandlers } from './handlers/workspace.js';
import { answerPreflight } from './origins.js';
import { InvalidRequestError } from './problems.js';

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller | undefined;
  }
  interface FastifyContextConfig {
    operation?: Operation;
  }
}

const HANDLERS: Handlers<Api> = {
  ...workflowHandlers,
  ...runHandlers,
  ...documentHandlers,
  ...storeHandlers,
  ...reviewHandlers,
  ...lessonHandlers,
  ...connectionHandlers,
  ...mailHandlers,
  ...usageHandlers,
  ...sessionHandlers,
  ...workspaceHandlers,
};

const JSON_TYPE = /^application\/([\w.-]+\+)?json$/;
const MOST_ERRORS = 20;

/** Registers every route of the table. The scope that it is given has the API's prefix. */
export function registerApi(fastify: FastifyInstance, server: ServerParts): void {
  addBodyParsers(fastify);
  fastify.decorateRequest('caller', undefined);
  for (const operation of Object.keys(ROUTES) as Operation[]) registerRoute(fastify, server, operation);
  fastify.options(urlOf(ROUTES.startRun), (request, reply) => answerPreflight(server.app, request, reply));
  fastify.get('/openapi.json', async () => (await import('./openapi.js')).OPENAPI);
}

function registerRoute(fastify: FastifyInstance, server: ServerParts, operation: Operation): void {
  const route: Route = ROUTES[operation];
  const handle = HANDLERS[operation] as (call: Record<keyof Call, unknown>) => unknown;
  fastify.route({
    method: route.method,
    url: urlOf(route),
    exposeHeadRoute: false,
    config: { operation },
    async onRequest(request, reply) {
      reply.header('cache-control', 'no-store').header('x-content-type-options', 'nosniff');
      request.caller = await server.gate.admit(request, route);
      checkMediaType(request, route);
    },
    async handler(request, reply) {
      const params = parsed(route.params, request.params, 'path');
      const query = parsed(route.query, request.query, 'query');
      const body = parsed(route.body, request.body === undefined ? {} : request.body, 'body');
      reply.code(route.reply ? (route.status ?? 200) : 204);
      const result = await handle({
        app: server.app,
        server,
        caller: request.caller,
        params,
        query,
        body,
        request,
        reply,
      });
      return reply.send(route.reply ? result : undefined);
    },
  });
}

function urlOf({ path }: Route): string {
  return path.replace(/\{(\w+)\}/g, ':$1');
}

function parsed(schema: z.ZodType | undefined, given: unknown, part: string): unknown {
  const result = schema?.safeParse(given);
  if (!schema || !result?.error) return result?.data;
  const errors = faultsOf(result.error, schema, given as Json).map(({ path, message }) => {
    const field = formatPath(path);
    const subject = field ? `"${field}" in the ${part}` : `The ${part}`;
    return { field, message: `${subject} ${message.replace(/([^.?])$/, '$1.')}` };
  });
  throw new InvalidRequestError(errors.slice(0, MOST_ERRORS));
}

/** Any site's page can post a form here, so forms are taken only where they are a run's data: never to sign in. */
function checkMediaType({ headers }: FastifyRequest, route: Route): void {
  const type = headers['content-type']?.split(';', 1)[0]?.trim().toLowerCase() ?? '';
  const hasBody = headers['transfer-encoding'] !== undefined || Number(headers['content-length']) > 0;
  if (!hasBody || JSON_TYPE.test(type) || (type === MULTIPART && route.upload)) return;
  if (type === URL_ENCODED && route.body === json) return;
  const taken = [route.body && 'application/json', route.upload && `${MULTIPART} with a part named "file"`];
  const advice = `Send ${taken.filter(Boolean).join(', or ') || 'no body'}.`;
  throw new SheafError(
    'unsupported_media_type',
    `A body with the Content-Type "${type}" is not taken here. ${advice}`,
  );
}

export function refuseUnknownRoute({ method, url }: FastifyRequest, reply: FastifyReply): never {
  const path = url.split('?', 1)[0] ?? '';
  const matches = (route: Route) =>
    new RegExp(`^${API_BASE}${route.path.replace(/\{\w+\}/g, '[^/]+')}$`).test(path);
  const allowed = Object.values<Route>(ROUTES)
    .filter(matches)
    .map((route) => route.method)
    .join(', ');
  if (!allowed)
    throw new SheafError('route_not_found', `There is no such route. ${API_BASE}/openapi.json lists them.`);
  reply.header('allow', allowed);
  throw new SheafError('method_not_allowed', `This address takes ${allowed}. ${method} does nothing here.`);
}
