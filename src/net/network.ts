import { isIPv4 } from 'node:net';
import { SECOND } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { networkFault, statusFault } from './faults.js';
import { Guard, type Resolver } from './guard.js';
import { type Hop, webUrl } from './redirects.js';
import { Reply } from './reply.js';
import type { Transport } from './transport.js';

export type { Resolver };

export const DEFAULT_TIMEOUT_SECONDS = 45;

export interface HttpRequest
  extends Pick<RequestInit, 'method' | 'headers' | 'body' | 'redirect' | 'signal'> {
  url: string | URL;
  /** For the whole exchange: connecting, redirects and reading the reply. */
  timeoutMs?: number | undefined;
  /** Masked in the reply's text and recorded headers, and so in errors. */
  secrets?: string[] | undefined;
}

function checkedHeaders(given: RequestInit['headers']): Headers {
  try {
    const headers = new Headers(given);
    if (!headers.has('user-agent')) headers.set('user-agent', 'Sheaf');
    return headers;
  } catch {
    // The error that was caught quotes the value, which may be a secret.
    throw new SheafError(
      'invalid_header',
      'A header holds a line break or a character that HTTP cannot carry.',
    );
  }
}

async function repeatable(body: RequestInit['body']): Promise<Hop['body']> {
  if (body === undefined || body === null || typeof body === 'string') return body ?? null;
  const asItIs = [Uint8Array, Blob, FormData, URLSearchParams].some((kind) => body instanceof kind);
  return asItIs ? (body as Hop['body']) : new Uint8Array(await new Response(body).arrayBuffer());
}

/** The one way out of the server. It reaches public addresses, and the private ones that are allowed by name. */
export class Network {
  private readonly guard: Guard;
  private transport: Promise<Transport> | undefined;

  constructor(readonly options: { allowHosts: string[]; resolver?: Resolver | undefined }) {
    this.guard = new Guard(options.allowHosts, options.resolver);
  }

  /** Stands in for the global `fetch`. A refusal or a network fault is a `SheafError`; a body ends at the limit. */
  readonly fetch: typeof fetch = async (input, init = {}) => {
    const original = typeof input === 'object' && 'url' in input ? input : undefined;
    const hop = {
      url: webUrl(original?.url ?? String(input)),
      method: (init.method ?? original?.method ?? 'GET').toUpperCase(),
      headers: checkedHeaders(init.headers ?? original?.headers),
      body: await repeatable(init.body ?? original?.body),
    };
    this.transport ??= import('./transport.js').then(({ Transport }) => new Transport(this.guard));
    return (await this.transport).fetch(hop, {
      redirect: init.redirect ?? original?.redirect,
      signal: init.signal ?? original?.signal,
    });
  };

  /** Gives the reply whatever its status, for a caller that reads a service's own error format. */
  async send(request: HttpRequest): Promise<Reply> {
    const { timeoutMs = DEFAULT_TIMEOUT_SECONDS * SECOND, secrets = [] } = request;
    const url = webUrl(String(request.url));
    const deadline = new AbortController();
    const late = `${url.host} did not answer within ${timeoutMs / SECOND} s.`;
    const expire = () => deadline.abort(new SheafError('http_timeout', late, { transient: true }));
    const timer = setTimeout(expire, timeoutMs);
    const signal = request.signal ? AbortSignal.any([request.signal, deadline.signal]) : deadline.signal;
    try {
      const response = await this.fetch(url, { ...request, signal });
      return new Reply(response, Buffer.from(await response.arrayBuffer()), secrets);
    } catch (error) {
      throw networkFault(url.host, deadline.signal.reason ?? error);
    } finally {
      clearTimeout(timer);
    }
  }

  /** Gives a 2xx reply. Any other is thrown: 408, 429 and 5xx as transient, with their `Retry-After`. */
  async request(request: HttpRequest): Promise<Reply> {
    const reply = await this.send(request);
    if (!reply.ok) throw statusFault(reply);
    return reply;
  }

  /** An address that a socket of another protocol may connect to. Give TLS the host's name as `servername`. */
  async resolve(host: string, port: number): Promise<string> {
    const addresses = await this.guard.addressesFor(host, port);
    return addresses.find((address) => isIPv4(address)) ?? (addresses[0] as string);
  }

  async close(): Promise<void> {
    await (await this.transport)?.close();
  }
}
