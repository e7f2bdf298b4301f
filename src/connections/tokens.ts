import { setTimeout as pause } from 'node:timers/promises';
import { MINUTE, SECOND } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { newId } from '../core/ids.js';
import type { Transaction } from '../db/database.js';
import { query } from '../db/query.js';
import type { ConnectionRow } from '../db/tables/connections.js';
import type { Network } from '../net/network.js';
import type { Connections } from './connections.js';
import {
  businessCentralGrant,
  clientGrant,
  type Grant,
  intuitGrant,
  RECONNECT,
  requestToken,
  TOKEN_TIMEOUT_MS,
} from './oauth.js';

/** A stored format. */
export interface Tokens {
  accessToken: string;
  /** A little before the access token expires. */
  renewAt: number;
  refreshToken?: string | undefined;
  /** The QuickBooks company. */
  realmId?: string;
  /** Names the sign-in that these tokens descend from. */
  signInId?: string;
}

export interface TokenServices {
  connections: Connections;
  network: Network;
}

const LEASE_MS = TOKEN_TIMEOUT_MS + 5 * SECOND;
const POLL_MS = 50;
const RELEASED = { refresh_owner: null, refresh_until: null };

export function renewalTime(now: number, lifetimeMs: number): number {
  return now + lifetimeMs - Math.min(5 * MINUTE, lifetimeMs / 2);
}

export function tokensIn({ codec }: Connections, row: ConnectionRow): Tokens | undefined {
  return row.tokens === null ? undefined : codec.decode<Tokens>(row.tokens);
}

/**
 * Tokens that are good now, and not the `rejected` access token. A refresh can kill the refresh token that it
 * used, so one caller among all processes makes it, and the others wait for what that one saves.
 */
export async function currentTokens(
  services: TokenServices,
  workspaceId: string,
  id: string,
  { rejected, signal }: { rejected?: string | undefined; signal?: AbortSignal | undefined } = {},
): Promise<Tokens> {
  const { connections } = services;
  for (;;) {
    signal?.throwIfAborted();
    const row = await connections.row(connections.db.read, workspaceId, id);
    const tokens = tokensIn(connections, row);
    if (tokens && tokens.accessToken !== rejected && connections.clock.now() < tokens.renewAt) return tokens;
    if (!tokens && row.type === 'quickbooks') {
      const message = `Nobody has signed in to "${row.name}" yet. Connect it under Settings, Connections.`;
      throw new SheafError('sign_in_needed', message);
    }
    const owner = await claimRefresh(connections, row);
    const refreshed = owner && (await refresh(services, row, owner));
    if (refreshed) return refreshed;
    await pause(POLL_MS);
  }
}

/** Fails if another caller is at it, or has been since the row was read. */
async function claimRefresh({ db, clock }: Connections, row: ConnectionRow): Promise<string | undefined> {
  const [owner, now] = [newId(), clock.now()];
  if (row.refresh_until !== null && row.refresh_until > now) return undefined;
  const claim = query((sql) =>
    sql
      .updateTable('connections')
      .set({ refresh_owner: owner, refresh_until: now + LEASE_MS })
      .where('id', '=', row.id)
      .where('tokens', row.tokens === null ? 'is' : '=', row.tokens)
      .where((eb) => eb.or([eb('refresh_until', 'is', null), eb('refresh_until', '<=', now)])),
  );
  return (await db.transaction((tx) => tx.run(claim))) > 0 ? owner : undefined;
}

/** Gives nothing if the claim was lost meanwhile, as to a new sign-in, whose tokens must stand. */
async function refresh(
  services: TokenServices,
  row: ConnectionRow,
  owner: string,
): Promise<Tokens | undefined> {
  const { connections, network } = services;
  const { db, codec, clock } = connections;
  const release = (changes: Partial<ConnectionRow>) =>
    db.transaction((tx) => releaseRefresh(tx, row.id, owner, changes));
  const before = tokensIn(connections, row);
  try {
    const granted = await requestToken(network, await grantFor(connections, row, before));
    const tokens = {
      ...before,
      accessToken: granted.accessToken,
      refreshToken: granted.refreshToken ?? before?.refreshToken,
      renewAt: renewalTime(clock.now(), granted.lifetimeMs),
    };
    return (await release({ tokens: codec.encode(tokens, true), status: 'ready' })) ? tokens : undefined;
  } catch (error) {
    const refused = error instanceof SheafError && error.code === RECONNECT;
    if (await release(refused ? { status: 'reconnect' } : {})) throw error;
    return undefined;
  }
}

async function releaseRefresh(tx: Transaction, id: string, owner: string, changes: Partial<ConnectionRow>) {
  const release = query((sql) =>
    sql
      .updateTable('connections')
      .set({ ...changes, ...RELEASED })
      .where('id', '=', id)
      .where('refresh_owner', '=', owner),
  );
  return (await tx.run(release)) > 0;
}

async function grantFor(connections: Connections, row: ConnectionRow, tokens?: Tokens): Promise<Grant> {
  const { workspace_id: workspaceId, id, type } = row;
  if (type === 'imap') return clientGrant(await connections.open(workspaceId, id, type));
  if (type === 'businessCentral') return businessCentralGrant(await connections.open(workspaceId, id, type));
  const form = { grant_type: 'refresh_token', refresh_token: tokens?.refreshToken ?? '' };
  return intuitGrant(await connections.open(workspaceId, id, 'quickbooks'), form);
}

/** Replaces whatever tokens there were, and takes the claim from a refresh of those. */
export async function saveSignIn(tx: Transaction, { codec, clock }: Connections, id: string, tokens: Tokens) {
  const columns = {
    tokens: codec.encode(tokens, true),
    status: 'ready',
    updated_at: clock.now(),
    ...RELEASED,
  };
  await tx.run(query((sql) => sql.updateTable('connections').set(columns).where('id', '=', id)));
}
