import { SECOND } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { isObject } from '../core/json.js';
import { isTransientStatus, retryAfterMs } from '../net/faults.js';
import type { Reply } from '../net/reply.js';
import type { Model } from './model.js';

const EXCERPT_LENGTH = 300;
/** These come as 429 too, and no wait cures them. */
const OUT_OF_MONEY = /insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_(exceeded|reached)/;
const TOO_LONG = /exceed_context_size|context_length_exceeded|prompt is too long/;

/** The SDK's way out. Faults are named here, where the whole reply is at hand and the key is masked in it. */
export function fetchFor({ network, settings }: Model, timeoutMs: number): typeof fetch {
  return async (url, init) => {
    const secrets = settings.apiKey ? [settings.apiKey] : [];
    // A redirect is not followed: it would carry the key and the document to another address.
    const reply = await network.send({ ...init, url: String(url), redirect: 'manual', timeoutMs, secrets });
    if (!reply.ok) throw faultOf(reply);
    return new Response(reply.text(), { headers: { 'content-type': 'application/json' } });
  };
}

export function excerpt(text: string): string {
  const line = text.replace(/[\s\p{Control}]+/gu, ' ').trim();
  return line.length > EXCERPT_LENGTH ? `${line.slice(0, EXCERPT_LENGTH)}…` : line;
}

function faultOf(reply: Reply): SheafError {
  const { status, headers } = reply;
  const said = `${reply.url.host} answered ${status}: "${excerpt(explanationIn(reply))}".`;
  if (OUT_OF_MONEY.test(reply.text())) {
    return new SheafError('model_quota_exceeded', `${said} Add credit or raise the limit at the provider.`);
  }
  if (status === 413 || TOO_LONG.test(reply.text())) {
    return new SheafError('model_input_too_long', `${said} Send less, or give the model a larger context.`);
  }
  if (isTransientStatus(status)) {
    const wait = Number(headers.get('retry-after-ms')) || retryAfterMs(headers) || SECOND;
    const code = status === 429 ? 'model_rate_limited' : 'model_unavailable';
    return new SheafError(code, said, { transient: true, retryAfterMs: wait });
  }
  if (status === 401 || status === 403) {
    return new SheafError('model_key_rejected', `${said} Check the connection's API key.`);
  }
  return new SheafError('model_request_rejected', `${said} Check the connection's settings.`);
}

function explanationIn(reply: Reply): string {
  const body = reply.body();
  const error = isObject(body) ? body.error : undefined;
  const message = isObject(error) ? error.message : error;
  return typeof message === 'string' ? message : reply.text();
}
