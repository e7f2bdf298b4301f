import { currentTokens, type TokenServices, type Tokens } from '../connections/tokens.js';
import { SheafError } from '../core/errors.js';
import type { HttpRequest } from '../net/network.js';
import type { Reply } from '../net/reply.js';
import { LONGEST_WORK_MS, SETTLING_MS, UnknownOutcome } from './faults.js';

export interface Access {
  services: TokenServices;
  workspaceId: string;
  connectionId: string;
  signal?: AbortSignal;
}

type Request = Pick<HttpRequest, 'url' | 'method' | 'body'> & { headers: Record<string, string> };

/** Business Central works on five requests at once, and QuickBooks takes ten a second. */
const REQUESTS_AT_ONCE = 3;
const queues = new Map<string, { running: number; waiting: (() => void)[] }>();

async function inQueue<T>(connectionId: string, work: () => Promise<T>): Promise<T> {
  const queue = queues.get(connectionId) ?? { running: 0, waiting: [] };
  queues.set(connectionId, queue);
  if (queue.running < REQUESTS_AT_ONCE) queue.running++;
  else await new Promise<void>((resolve) => queue.waiting.push(resolve));
  try {
    return await work();
  } finally {
    const next = queue.waiting.shift();
    if (next) next();
    else if (--queue.running === 0) queues.delete(connectionId);
  }
}

export function tokensFor({ services, workspaceId, connectionId, signal }: Access, rejected?: string) {
  return currentTokens(services, workspaceId, connectionId, { rejected, signal });
}

/** Sends with the connection's token, and once more with a new one if that is turned down. */
export function sendSignedIn(access: Access, request: Request): Promise<Reply> {
  return inQueue(access.connectionId, async () => {
    const tokens = await tokensFor(access);
    const reply = await send(access, request, tokens);
    return reply.status === 401 ? send(access, request, await tokensFor(access, tokens.accessToken)) : reply;
  });
}

async function send({ services, signal }: Access, request: Request, { accessToken }: Tokens): Promise<Reply> {
  const headers = { accept: 'application/json', authorization: `Bearer ${accessToken}`, ...request.headers };
  try {
    return await services.network.send({ ...request, headers, signal, secrets: [accessToken] });
  } catch (error) {
    if (!(error instanceof SheafError && error.transient)) throw error;
    throw new UnknownOutcome(error, error.code === 'http_timeout' ? LONGEST_WORK_MS : SETTLING_MS);
  }
}

/** After a 408 or a 5xx the work may have been done. A gateway answers while the service behind it works on. */
export function judged(fault: SheafError, { status }: Reply): SheafError {
  if (status !== 408 && status < 500) return fault;
  return new UnknownOutcome(fault, { 502: SETTLING_MS, 504: LONGEST_WORK_MS }[status] ?? 0);
}

export function unreadable(title: string): SheafError {
  const fault = new SheafError('unreadable_reply', `${title} sent a reply that is not what was asked for.`);
  return new UnknownOutcome(fault, 0);
}
