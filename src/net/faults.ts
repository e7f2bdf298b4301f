import { STATUS_CODES } from 'node:http';
import { SECOND } from '../core/clock.js';
import { messageOf, SheafError } from '../core/errors.js';
import type { Reply } from './reply.js';

const EXCERPT_LENGTH = 500;
const CERTIFICATE_FAULT = /CERT|UNABLE_TO_VERIFY/;
const REASONS: Record<string, string> = {
  ENOTFOUND: 'no host has that name',
  EAI_AGAIN: 'the name could not be looked up',
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: 'the connection was cut',
  UND_ERR_SOCKET: 'the connection was cut',
  UND_ERR_CONNECT_TIMEOUT: 'it did not accept the connection in time',
};

/** What went wrong on the way to a host. All of it may pass, but for a refusal of ours or a bad certificate. */
export function networkFault(host: string, thrown: unknown): SheafError {
  let error = thrown;
  while (error instanceof Error && !(error instanceof SheafError) && error.cause) error = error.cause;
  if (error instanceof SheafError) return error;
  const code = String((error as { code?: unknown } | undefined)?.code);
  if (CERTIFICATE_FAULT.test(code)) {
    const fix = 'For a private authority, set NODE_EXTRA_CA_CERTS.';
    return new SheafError('bad_certificate', `The certificate of ${host} is not trusted (${code}). ${fix}`);
  }
  const message = `${host} could not be reached: ${REASONS[code] ?? messageOf(error)}.`;
  return new SheafError('network_failed', message, { transient: true });
}

export function isTransientStatus(status: number): boolean {
  return status === 408 || status === 429 || status >= 500;
}

/** A date is measured against the server's own clock, where the reply shows it. */
export function retryAfterMs(headers: Headers): number | undefined {
  const value = headers.get('retry-after') ?? '';
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * SECOND;
  const wait = Date.parse(value) - (Date.parse(headers.get('date') ?? '') || Date.now());
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}

/** For a reply that is no success. The query is left out of the message, since it may hold a key. */
export function statusFault(reply: Reply): SheafError {
  const { status, url } = reply;
  const said = reply
    .text()
    .slice(0, EXCERPT_LENGTH)
    .replace(/[\s\p{Control}]+/gu, ' ')
    .trim();
  const answer = `${url.host}${url.pathname} answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  return new SheafError('http_error', said ? `${answer}: ${said}` : `${answer}.`, {
    transient: isTransientStatus(status),
    retryAfterMs: retryAfterMs(reply.headers),
  });
}
