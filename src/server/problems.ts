import { STATUS_CODES } from 'node:http';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { ProblemDocument } from '../api/common.js';
import { ImportError } from '../app/store-transfer/faults.js';
import { SECOND } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import type { Log } from '../core/log.js';
import { payloadTooLarge } from '../core/payload.js';
import { DatabaseError } from '../db/database.js';
import { InvalidWorkflowError } from '../definition/problem.js';

/** The first that matches a code gives its status. Any other refusal is 422. */
const STATUSES: [codes: RegExp, status: number][] = [
  [/^(invalid_(request|json|form|cursor)|not_a_person)$/, 400],
  [/^(unauthorized|wrong_password)$/, 401],
  [/^(forbidden|csrf_failed|origin_not_allowed)$/, 403],
  [/_not_found$/, 404],
  [/^method_not_allowed$/, 405],
  [/_exists$|_ended$|^(version_conflict|review_closed|last_admin|signing_key_fixed)$/, 409],
  [/^workflow_(paused|not_active)$/, 409],
  [/_too_large$/, 413],
  [/^unsupported_media_type$/, 415],
  [/^(too_many_attempts|queue_full)$/, 429],
  [/^storage_failed$/, 503],
  [/^(damaged_data|newer_data|wrong_secret_key)$/, 500],
];

export class InvalidRequestError extends SheafError {
  constructor(readonly errors: NonNullable<ProblemDocument['errors']>) {
    super('invalid_request', errors.map(({ message }) => message).join(' '));
  }
}

type Problem = Omit<ProblemDocument, 'title'>;

export function sendProblem(log: Log, error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const problem = problemOf(error);
  const { status } = problem;
  // The route's pattern stands in for the address, which may hold a key of a store or a link's token.
  if (status >= 500)
    log.error({ route: request.routeOptions.url, ...faultFields(error) }, 'A request failed');
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  if (status === 429 || status === 503) {
    const waitMs = (error instanceof SheafError && error.retryAfterMs) || SECOND;
    reply.header('retry-after', Math.ceil(waitMs / SECOND));
  }
  // Closing on a client that is still sending would reset the connection before it has read why.
  reply.removeHeader('connection').removeHeader('content-disposition').header('cache-control', 'no-store');
  reply
    .code(status)
    .type('application/problem+json')
    .send({ title: STATUS_CODES[status], ...problem });
}

function problemOf(error: unknown): Problem {
  if (error instanceof SheafError) return { ...refusal(error), ...particulars(error) };
  if (error instanceof DatabaseError) return { status: 503, code: 'database_failed', detail: error.message };
  const {
    statusCode = 500,
    code,
    message,
  } = error as { statusCode?: number; code?: string; message: string };
  if (code === 'FST_ERR_CTP_BODY_TOO_LARGE') return refusal(payloadTooLarge('The body'));
  if (statusCode < 500) return { status: statusCode, code: 'invalid_request', detail: message };
  if (code === 'ENOSPC')
    return { status: 507, code: 'disk_full', detail: 'The disk is full, so nothing was saved.' };
  return {
    status: 500,
    code: 'internal_error',
    detail: "Something went wrong in Sheaf. The server's log says what.",
  };
}

function refusal({ code, message, transient }: SheafError): Problem {
  const status = STATUSES.find(([codes]) => codes.test(code))?.[1] ?? (transient ? 503 : 422);
  return { status, code, detail: message };
}

function particulars(error: SheafError): Partial<Problem> {
  if (error instanceof InvalidWorkflowError) return { problems: error.problems };
  if (error instanceof InvalidRequestError) return { errors: error.errors };
  return error instanceof ImportError ? { faults: error.faults } : {};
}

/** A message may quote a user's data, so only the database's own is logged. */
function faultFields(error: unknown): Record<string, unknown> {
  const { name, code, stack = '', message } = error as Error & { code?: string };
  const frames = stack.split('\n').filter((line) => line.startsWith('    at '));
  const reason = error instanceof DatabaseError && error.passing ? message : undefined;
  return { error: name, code, reason, frames: frames.map((line) => line.trim()) };
}
