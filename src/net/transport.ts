import { isIP, type LookupFunction } from 'node:net';
import * as undici from 'undici';
import { MINUTE } from '../core/clock.js';
import { messageOf } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { networkFault } from './faults.js';
import type { Guard } from './guard.js';
import { badRedirect, type Hop, isRedirect, MOST_REDIRECTS, redirected } from './redirects.js';
import { withinLimit } from './reply.js';

/** Callers set their own deadlines. This only ends a request that was given none. */
const LONGEST_SILENCE_MS = 15 * MINUTE;

function pinnedTo(addresses: string[]): LookupFunction {
  const found = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_host, _options, callback) => callback(null, found);
}

/** Every socket is opened here, so no request and no redirect can get round the guard. */
function guardedConnector(guard: Guard): undici.buildConnector.connector {
  return (options, callback) => {
    const port = Number(options.port) || (options.protocol === 'https:' ? 443 : 80);
    guard
      .addressesFor(options.hostname, port)
      .then((addresses) => undici.buildConnector({ lookup: pinnedTo(addresses), autoSelectFamily: true }))
      .then((connect) => connect(options, callback))
      .catch((error) => callback(error, null));
  };
}

/** The library knows only its own FormData, and would send Node's as the text "[object FormData]". */
function bodyFor({ body }: Hop): undici.BodyInit {
  if (!(body instanceof FormData)) return body as undici.BodyInit;
  const form = new undici.FormData();
  for (const [name, value] of body) form.append(name, value);
  return form;
}

/** Callers test replies with `instanceof`, so they get Node's own class. */
function nativeResponse(response: undici.Response, url: URL): Response {
  const { status, statusText } = response;
  const body = (response.body as ReadableStream | null)?.pipeThrough(withinLimit(url.host));
  const native = new Response(body, { status, statusText, headers: [...response.headers] });
  return Object.defineProperty(native, 'url', { value: url.href });
}

/** The half of `Network` that needs the HTTP library, which is loaded on first use. */
export class Transport {
  private readonly agent: undici.Agent;

  constructor(guard: Guard) {
    this.agent = new undici.Agent({
      connect: guardedConnector(guard),
      headersTimeout: LONGEST_SILENCE_MS,
      bodyTimeout: LONGEST_SILENCE_MS,
    });
  }

  async fetch(first: Hop, { redirect = 'follow', signal }: RequestInit): Promise<Response> {
    let hop = first;
    for (let followed = 0; followed <= MOST_REDIRECTS; followed++) {
      const response = await this.exchange(hop, signal);
      const location = isRedirect(response.status) && response.headers.get('location');
      if (!location || redirect === 'manual') return nativeResponse(response, hop.url);
      await response.body?.cancel();
      if (redirect === 'error')
        throw badRedirect(hop.url, 'answered with a redirect, which is not followed.');
      hop = redirected(hop, response.status, location);
    }
    throw badRedirect(first.url, `redirected more than ${MOST_REDIRECTS} times.`);
  }

  close(): Promise<void> {
    return this.agent.destroy();
  }

  private async exchange(hop: Hop, signal: AbortSignal | null | undefined): Promise<undici.Response> {
    const { url, method, headers } = hop;
    const init = { method, headers: [...headers], body: bodyFor(hop), signal };
    // Unless redirects are ruled out, the library keeps a copy of all that it sends.
    const redirect = hop.body instanceof Blob && hop.body.size > LIMITS.payloadBytes ? 'error' : 'manual';
    try {
      return await undici.fetch(url, { ...init, redirect, window: null, dispatcher: this.agent });
    } catch (error) {
      if (messageOf((error as Error).cause) === 'unexpected redirect') {
        throw badRedirect(url, 'redirected a large upload, which is not sent twice. Use the final address.');
      }
      throw signal?.aborted ? error : networkFault(url.host, error);
    }
  }
}
