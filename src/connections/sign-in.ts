import { MINUTE } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { newId } from '../core/ids.js';
import type { Vault } from '../crypto/vault.js';
import type { Transaction } from '../db/database.js';
import type { ConnectionRow } from '../db/tables/connections.js';
import { intuitGrant, requestToken } from './oauth.js';
import { renewalTime, saveSignIn, type TokenServices, tokensIn } from './tokens.js';

const AUTHORIZE_URL = 'https://appcenter.intuit.com/connect/oauth2';
const SCOPE = 'com.intuit.quickbooks.accounting';
const PATIENCE_MS = 15 * MINUTE;

type Services = TokenServices & { vault: Vault; links: { base: string } };
type Person = { id: string; workspaceId: string };

/**
 * Intuit sends the browser back to the app's own page, which hands the code to the API. So the second half
 * needs the same person's session as the first, and no route is open to all.
 */
function redirectUri({ links }: Services): string {
  return `${links.base}/settings/connections`;
}

/** Holds for one person, and only until the connection's settings change or a sign-in succeeds. */
function stateFor({ vault, connections }: Services, person: Person, row: ConnectionRow, expiresAt: number) {
  const facts = [person.id, row.id, row.settings, tokensIn(connections, row)?.signInId, expiresAt];
  return [row.id, expiresAt, vault.digest(`sign-in:${JSON.stringify(facts)}`)].join('.');
}

export async function beginSignIn(services: Services, person: Person, id: string) {
  const { connections } = services;
  const settings = await connections.open(person.workspaceId, id, 'quickbooks');
  const row = await connections.row(connections.db.read, person.workspaceId, id);
  const url = new URL(settings.authorizeUrl ?? AUTHORIZE_URL);
  const parameters = {
    client_id: settings.clientId,
    response_type: 'code',
    scope: SCOPE,
    redirect_uri: redirectUri(services),
    state: stateFor(services, person, row, connections.clock.now() + PATIENCE_MS),
  };
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  return { url: url.href, redirectUri: parameters.redirect_uri };
}

/** Exchanges the code for tokens. `save` stores them, in a transaction of the caller's. */
export async function finishSignIn(
  services: Services,
  person: Person,
  { state, code, realmId }: { state: string; code: string; realmId: string },
) {
  const { connections, network } = services;
  const row = await connectionOf(services, person, state);
  const known = tokensIn(connections, row)?.realmId;
  if (known !== undefined && known !== realmId) {
    const fix = 'Ids differ between companies, so choose the same one again, or make a new connection.';
    throw new SheafError('other_company', `"${row.name}" belongs to another QuickBooks company. ${fix}`);
  }
  const settings = await connections.open(person.workspaceId, row.id, 'quickbooks');
  const form = { grant_type: 'authorization_code', code, redirect_uri: redirectUri(services) };
  const { lifetimeMs, ...granted } = await requestToken(network, intuitGrant(settings, form));
  const renewAt = renewalTime(connections.clock.now(), lifetimeMs);
  const tokens = { ...granted, renewAt, realmId, signInId: newId() };
  return { id: row.id, save: (tx: Transaction) => saveSignIn(tx, connections, row.id, tokens) };
}

async function connectionOf(services: Services, person: Person, state: string): Promise<ConnectionRow> {
  const { connections, vault } = services;
  const [id = '', expiry] = state.split('.');
  const listed = (await connections.list(person.workspaceId)).some((connection) => connection.id === id);
  if (listed && Number(expiry) > connections.clock.now()) {
    const row = await connections.row(connections.db.read, person.workspaceId, id);
    // Digests are compared, so that the time this takes tells nothing.
    if (vault.digest(state) === vault.digest(stateFor(services, person, row, Number(expiry)))) return row;
  }
  const message =
    'This sign-in was not begun by you, was already used, or is over 15 minutes old. Connect again.';
  throw new SheafError('invalid_sign_in', message);
}
