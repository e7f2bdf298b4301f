import { SheafError } from '../core/errors.js';

/** A request whose body can be sent more than once. */
export interface Hop {
  url: URL;
  method: string;
  headers: Headers;
  body: string | Uint8Array | Blob | FormData | URLSearchParams | null;
}

export const MOST_REDIRECTS = 10;

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** A list of what may go to another origin, because a credential can be in a header of any name. */
const HARMLESS_HEADERS = new Set(['accept', 'accept-language', 'user-agent']);

export function isRedirect(status: number): boolean {
  return REDIRECTS.has(status);
}

export function badRedirect(from: URL, problem: string): SheafError {
  return new SheafError('bad_redirect', `${from.host} ${problem}`);
}

export function webUrl(text: string, base?: URL): URL {
  const url = URL.canParse(text, base?.href) ? new URL(text, base) : undefined;
  if (url?.username || url?.password) {
    throw new SheafError(
      'invalid_url',
      'A URL cannot hold a user name or password. Put them in a connection.',
    );
  }
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  const shown = text.replace(/\?.*/s, '').slice(0, 200);
  throw new SheafError('invalid_url', `"${shown}" is not a URL that starts with https:// or http://.`);
}

/**
 * Whether the redirect says "done, the result is over there". Browsers also take a 301, and a 302 that only
 * changes the scheme or host, that way. But then a write that nobody received would pass for a success.
 */
function pointsToResult(status: number, from: URL, to: URL): boolean {
  const samePage = from.origin !== to.origin && from.pathname === to.pathname;
  return status === 303 || (status === 302 && !samePage);
}

export function redirected(hop: Hop, status: number, location: string): Hop {
  const next = { ...hop, url: webUrl(location, hop.url), headers: new Headers(hop.headers) };
  if (hop.method !== 'HEAD' && pointsToResult(status, hop.url, next.url)) {
    next.method = 'GET';
    next.body = null;
    next.headers.delete('content-type');
  }
  if (next.url.origin === hop.url.origin) return next;
  if (next.method !== 'GET' && next.method !== 'HEAD') {
    const advice = 'Data and credentials are not passed on: use that address if it is the right one.';
    throw badRedirect(hop.url, `redirected a ${hop.method} to ${next.url.origin}. ${advice}`);
  }
  return { ...next, headers: new Headers([...next.headers].filter(([name]) => HARMLESS_HEADERS.has(name))) };
}
