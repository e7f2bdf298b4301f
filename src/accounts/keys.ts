import type { ApiKey, KeyRole } from '../api/accounts.js';
import { type Author, audit } from '../audit/audit.js';
import { type Clock, isoTime } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { newId } from '../core/ids.js';
import type { Reader, Transaction } from '../db/database.js';
import { query } from '../db/query.js';
import type { ApiKeyRow } from '../db/tables/accounts.js';
import type { Books, Caller } from './caller.js';
import { hashOf, newToken } from './tokens.js';

/** Lets people and secret scanners tell what a key is for. */
const KEY_PREFIX = 'sheaf_';
const SHOWN_CHARACTERS = KEY_PREFIX.length + 4;

const selectByHash = query((db, { hash }: { hash: string }) =>
  db.selectFrom('api_keys').select(['id', 'name', 'role', 'workspace_id']).where('hash', '=', hash),
);
const selectKeys = query((db, { workspaceId }: { workspaceId: string }) =>
  db.selectFrom('api_keys').selectAll().where('workspace_id', '=', workspaceId).orderBy('id'),
);
const deleteKey = query((db, { workspaceId, id }: { workspaceId: string; id: string }) =>
  db.deleteFrom('api_keys').where('workspace_id', '=', workspaceId).where('id', '=', id).returning('name'),
);

/** Asked on every request and never cached, so that a key revoked by any process stops at once. */
export async function callerOfKey(db: Reader, hash: string): Promise<Caller | undefined> {
  const row = await db.first(selectByHash, { hash });
  return (
    row && {
      id: row.id,
      name: row.name,
      role: row.role,
      workspaceId: row.workspace_id,
      email: null,
      session: null,
    }
  );
}

export async function listKeys(db: Reader, workspaceId: string): Promise<ApiKey[]> {
  return (await db.all(selectKeys, { workspaceId })).map(toApiKey);
}

export async function createKey(
  tx: Transaction,
  clock: Clock,
  by: Author,
  { name, role }: { name: string; role: KeyRole },
): Promise<ApiKey & { key: string }> {
  const key = KEY_PREFIX + newToken();
  const row: ApiKeyRow = {
    id: newId(),
    hash: hashOf(key),
    workspace_id: by.workspaceId,
    name,
    role,
    prefix: key.slice(0, SHOWN_CHARACTERS),
    created_at: clock.now(),
    created_by: by.name,
  };
  await tx.run(query((db) => db.insertInto('api_keys').values(row)));
  await audit(tx, clock, by, 'key.create', row, { role });
  return { ...toApiKey(row), key };
}

export function revokeKey({ db, clock }: Books, by: Author, id: string): Promise<void> {
  return db.transaction(async (tx) => {
    const row = await tx.first(deleteKey, { workspaceId: by.workspaceId, id });
    if (!row) throw new SheafError('key_not_found', `There is no API key with the id "${id}".`);
    await audit(tx, clock, by, 'key.revoke', { id, name: row.name });
  });
}

function toApiKey({ id, name, role, prefix, created_at, created_by }: ApiKeyRow): ApiKey {
  return { id, name, role, prefix, createdAt: isoTime(created_at), createdBy: created_by };
}
