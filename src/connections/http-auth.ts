import { type ConnectionSettings, withScheme } from '../api/connections.js';
import { SheafError } from '../core/errors.js';

type Http = ConnectionSettings<'http'>;

export interface Credentials {
  headers: Record<string, string>;
  /** Every form in which a server might repeat them. */
  secrets: string[];
}

export function baseOf({ baseUrl }: Pick<Http, 'baseUrl'>): URL {
  return new URL(withScheme(baseUrl));
}

function isWithin(url: URL, base: URL): boolean {
  const folder = base.pathname.replace(/\/?$/, '/');
  return url.origin === base.origin && `${url.pathname}/`.startsWith(folder);
}

/** Refuses a URL outside the connection's base, so that neither a workflow nor its data can send them elsewhere. */
export function credentialsFor(settings: Http, url: URL): Credentials {
  const base = baseOf(settings);
  if (!isWithin(url, base)) {
    const message = `The connection is for ${base.href}, so its credentials are not sent to ${url.origin}${url.pathname}.`;
    throw new SheafError('outside_connection', `${message} Correct the URL, or use another connection.`);
  }
  const { auth, token = '', username, password = '', headerName = '', headerValue = '' } = settings;
  if (auth === 'bearer') return { headers: { authorization: `Bearer ${token}` }, secrets: [token] };
  if (auth === 'header')
    return { headers: { [headerName.toLowerCase()]: headerValue }, secrets: [headerValue] };
  const encoded = Buffer.from(`${username}:${password}`).toString('base64');
  return { headers: { authorization: `Basic ${encoded}` }, secrets: [encoded, password] };
}
