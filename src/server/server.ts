import type { AddressInfo } from 'node:net';
import Fastify, { type FastifyInstance } from 'fastify';
import { API_BASE } from '../api/route.js';
import type { App } from '../app/app.js';
import { MINUTE } from '../core/clock.js';
import { messageOf, SheafError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { query } from '../db/query.js';
import { refuseUnknownRoute, registerApi } from './api.js';
import type { ServerParts } from './call.js';
import { Gate } from './gate.js';
import { Metrics } from './metrics.js';
import { sendProblem } from './problems.js';
import { Waits } from './waits.js';
import { registerWeb } from './web.js';
import { WorkflowLookUps } from './workflow-look-ups.js';

export interface ServerOptions {
  host: string;
  /** With 0 the system picks one. */
  port: number;
  /** Where mail is taken, for showing to users. */
  smtpPort?: number | undefined;
  logRequests?: boolean | undefined;
}

export interface Server {
  /** Such as `http://127.0.0.1:4800`. */
  origin: string;
  /** Long polls and streams end at once. Other requests get `graceMs`. */
  stop(graceMs?: number): Promise<void>;
}

const selectAnything = query((db) => db.selectFrom('settings').select('name').limit(1));

export async function startServer(app: App, options: ServerOptions): Promise<Server> {
  const parts: ServerParts = {
    app,
    gate: new Gate(app),
    waits: new Waits(),
    workflows: new WorkflowLookUps(app.db.read),
    metrics: new Metrics(app),
    smtpPort: options.smtpPort,
  };
  const fastify = createFastify(parts, options);
  const { host, port } = options;
  await fastify.ready();
  await fastify.listen({ host, port }).catch((error) => {
    const reason =
      error.code === 'EADDRINUSE' ? 'it is in use. Choose another with --port' : messageOf(error);
    throw new SheafError('port_unavailable', `Sheaf cannot listen on port ${port} of ${host}: ${reason}.`);
  });
  app.links.localBase = originOf(host, (fastify.server.address() as AddressInfo).port);
  return { origin: app.links.localBase, stop: (graceMs = 0) => stop(fastify, parts, graceMs) };
}

export function originOf(host: string, port: number): string {
  const reachable = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}`;
}

function createFastify(parts: ServerParts, { logRequests }: ServerOptions): FastifyInstance {
  const { app, metrics } = parts;
  const fastify = Fastify({
    bodyLimit: LIMITS.payloadBytes,
    requestTimeout: 15 * MINUTE,
    // Only the sign-in throttle and the cookie's Secure flag rely on what a proxy says.
    trustProxy: 'loopback, uniquelocal',
    routerOptions: { maxParamLength: 4000 },
    frameworkErrors: (error, request, reply) => sendProblem(app.log, error, request, reply),
  });
  fastify.setErrorHandler((error, request, reply) => sendProblem(app.log, error, request, reply));
  fastify.addHook('onResponse', (request, { statusCode: status, elapsedTime: ms }, done) => {
    const { operation = 'other' } = request.routeOptions.config;
    metrics.answered(operation, status, ms);
    if (logRequests)
      app.log.info({ operation, status, ms: Math.round(ms), caller: request.caller?.id }, 'Request');
    done();
  });
  fastify.get('/healthz', async () => {
    await app.db.read.first(selectAnything);
    return { status: 'ok' };
  });
  fastify.register(async (scope) => registerApi(scope, parts), { prefix: API_BASE });
  registerWeb(fastify);
  fastify.setNotFoundHandler(refuseUnknownRoute);
  return fastify;
}

async function stop(
  fastify: FastifyInstance,
  { waits, metrics }: ServerParts,
  graceMs: number,
): Promise<void> {
  waits.endAll();
  // A connection that was busy when the server closed would otherwise be kept alive after its reply.
  const sweeping = setInterval(() => fastify.server.closeIdleConnections(), 20);
  const deadline = setTimeout(() => fastify.server.closeAllConnections(), graceMs);
  await fastify.close();
  clearInterval(sweeping);
  clearTimeout(deadline);
  metrics.stop();
}
