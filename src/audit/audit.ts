import { sql } from 'kysely';
import type { AuditEntry } from '../api/accounts.js';
import { type Clock, isoTime } from '../core/clock.js';
import { newId } from '../core/ids.js';
import type { JsonObject } from '../core/json.js';
import { type Paged, type PageRequest, toPage } from '../core/page.js';
import type { Reader, Transaction } from '../db/database.js';
import { query } from '../db/query.js';
import { containsText } from '../db/search.js';
import type { AuditRow } from '../db/tables/accounts.js';

/** A person, a key or the command line, acting in a workspace. */
export interface Author {
  workspaceId: string;
  id: string;
  name: string;
}

export interface AuditFilter extends PageRequest {
  action?: string | undefined;
  search?: string | undefined;
}

export function commandLine(workspaceId: string): Author {
  return { workspaceId, id: 'cli', name: 'Command line' };
}

/** Goes in the transaction of the change, so that neither exists without the other. Values and secrets stay out. */
export async function audit(
  tx: Transaction,
  clock: Clock,
  by: Author,
  action: string,
  subject: { id: string; name: string },
  details: JsonObject = {},
): Promise<void> {
  const row: AuditRow = {
    id: newId(),
    workspace_id: by.workspaceId,
    created_at: clock.now(),
    actor_id: by.id,
    actor_name: by.name,
    action,
    subject_id: subject.id,
    subject_name: subject.name,
    details: JSON.stringify(details),
  };
  await tx.run(query((db) => db.insertInto('audit_log').values(row)));
}

export async function listAudit(
  db: Reader,
  workspaceId: string,
  filter: AuditFilter,
): Promise<Paged<AuditEntry>> {
  const { cursor, action, search, limit } = filter;
  const conditions = [
    cursor && sql<boolean>`id < ${cursor}`,
    action && sql<boolean>`(action = ${action} or action between ${`${action}.`} and ${`${action}.~`})`,
    search &&
      sql<boolean>`(${containsText('actor_name', search)} or ${containsText('subject_name', search)})`,
  ].filter((condition) => typeof condition === 'object');
  const select = query((db) =>
    db
      .selectFrom('audit_log')
      .selectAll()
      .where('workspace_id', '=', workspaceId)
      .where((eb) => eb.and(conditions))
      .orderBy('id', 'desc')
      .limit(limit + 1),
  );
  return toPage(await db.all(select), limit, (row) => row.id, toEntry);
}

function toEntry(row: AuditRow): AuditEntry {
  return {
    id: row.id,
    at: isoTime(row.created_at),
    actor: { id: row.actor_id, name: row.actor_name },
    action: row.action,
    subject: { id: row.subject_id, name: row.subject_name },
    details: JSON.parse(row.details),
  };
}
