import type { ConnectionSettings } from '../api/connections.js';
import { SECOND } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { isObject } from '../core/json.js';
import { statusFault } from '../net/faults.js';
import type { Network } from '../net/network.js';
import type { Reply } from '../net/reply.js';

export const TOKEN_TIMEOUT_MS = 15 * SECOND;
/** The code of a failure that only a person can mend, by signing in again or correcting the credentials. */
export const RECONNECT = 'reconnect_needed';

const INTUIT_TOKEN_URL = 'https://oauth.platform.intuit.com/oauth2/v1/tokens/bearer';
const BUSINESS_CENTRAL_SCOPE = 'https://api.businesscentral.dynamics.com/.default';
const REFUSALS = new Set(['invalid_grant', 'invalid_client', 'unauthorized_client']);
const USUAL_LIFETIME_SECONDS = 3600;

export interface Grant {
  url: string;
  form: Record<string, string>;
  headers?: Record<string, string>;
  secrets: string[];
}

export interface Granted {
  accessToken: string;
  refreshToken: string | undefined;
  lifetimeMs: number;
}

export function intuitGrant(settings: ConnectionSettings<'quickbooks'>, form: Record<string, string>): Grant {
  const basic = Buffer.from(`${settings.clientId}:${settings.clientSecret}`).toString('base64');
  return {
    url: settings.tokenUrl ?? INTUIT_TOKEN_URL,
    form,
    headers: { authorization: `Basic ${basic}` },
    secrets: [settings.clientSecret, basic, form.refresh_token ?? '', form.code ?? ''],
  };
}

export function businessCentralGrant(settings: ConnectionSettings<'businessCentral'>): Grant {
  const usual = `https://login.microsoftonline.com/${encodeURIComponent(settings.tenant)}/oauth2/v2.0/token`;
  return clientGrant({ ...settings, tokenUrl: settings.tokenUrl ?? usual, scope: BUSINESS_CENTRAL_SCOPE });
}

export function clientGrant(
  settings: Pick<ConnectionSettings<'imap'>, 'tokenUrl' | 'clientId' | 'clientSecret' | 'scope'>,
): Grant {
  const { tokenUrl = '', clientId = '', clientSecret = '', scope } = settings;
  const form = { grant_type: 'client_credentials', client_id: clientId, client_secret: clientSecret };
  return { url: tokenUrl, form: scope ? { ...form, scope } : form, secrets: [clientSecret] };
}

/** It takes no abort signal: a rotated refresh token that is issued but never read is lost for good. */
export async function requestToken(network: Network, grant: Grant): Promise<Granted> {
  const reply = await network.send({
    url: grant.url,
    method: 'POST',
    headers: {
      accept: 'application/json',
      'content-type': 'application/x-www-form-urlencoded',
      ...grant.headers,
    },
    body: new URLSearchParams(grant.form).toString(),
    secrets: grant.secrets,
    timeoutMs: TOKEN_TIMEOUT_MS,
  });
  if (!reply.ok) throw refusalIn(reply) ?? statusFault(reply);
  const { access_token, refresh_token, expires_in } = unmaskedBody(reply);
  if (typeof access_token !== 'string' || access_token === '') {
    throw new SheafError('no_token', `${reply.url.host} answered without a token. Check the token URL.`);
  }
  return {
    accessToken: access_token,
    refreshToken: typeof refresh_token === 'string' && refresh_token !== '' ? refresh_token : undefined,
    lifetimeMs: (Number(expires_in) || USUAL_LIFETIME_SECONDS) * SECOND,
  };
}

/** The reply may repeat the refresh token that was sent, which `reply.body()` would mask. */
function unmaskedBody(reply: Reply): Record<string, unknown> {
  try {
    return { ...JSON.parse(reply.bytes.toString()) };
  } catch {
    return {};
  }
}

function refusalIn(reply: Reply): SheafError | undefined {
  const body = reply.body();
  if (!isObject(body) || !REFUSALS.has(String(body.error))) return undefined;
  const said = [body.error, body.error_description]
    .filter(Boolean)
    .join(': ')
    .split(/[\r\n]/)[0];
  const fix =
    body.error === 'invalid_grant'
      ? 'Reconnect it under Settings, Connections.'
      : "Check the connection's client id and secret.";
  return new SheafError(RECONNECT, `${reply.url.host} does not accept this connection (${said}). ${fix}`);
}
