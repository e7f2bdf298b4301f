import type { Clock } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { newId } from '../core/ids.js';
import { freeSlug } from '../core/slug.js';
import type { Database, Reader, Transaction } from '../db/database.js';
import { query } from '../db/query.js';

export const DEFAULT_WORKSPACE = 'default';

export interface WorkspaceSettings {
  /** The id of the workflow that runs whenever another fails. */
  failureWorkflowId?: string | null | undefined;
  /** Finished runs older than this are removed. Without it they are kept. */
  runRetentionDays?: number | null | undefined;
  /** Documents older than this are removed, unless an unfinished run needs them. */
  documentRetentionDays?: number | null | undefined;
}

export interface Workspace {
  id: string;
  slug: string;
  name: string;
  settings: WorkspaceSettings;
  createdAt: number;
}

const selectAll = query((db) => db.selectFrom('workspaces').selectAll().orderBy('slug'));
const selectOne = query((db, { reference }: { reference: string }) =>
  db
    .selectFrom('workspaces')
    .selectAll()
    .where((eb) => eb.or([eb('id', '=', reference), eb('slug', '=', reference)])),
);

function toWorkspace({ id, slug, name, settings, created_at }: NonNullable<typeof selectOne.row>): Workspace {
  return { id, slug, name, settings: JSON.parse(settings), createdAt: created_at };
}

export async function listWorkspaces(db: Reader): Promise<Workspace[]> {
  return (await db.all(selectAll)).map(toWorkspace);
}

/** By id or slug. */
export async function getWorkspace(db: Reader, reference: string): Promise<Workspace> {
  const row = await db.first(selectOne, { reference });
  if (!row) throw new SheafError('workspace_not_found', `There is no workspace "${reference}".`);
  return toWorkspace(row);
}

export async function createWorkspace(tx: Transaction, name: string, clock: Clock): Promise<Workspace> {
  await tx.lock('workspaces', 'exclusive');
  const taken = (await listWorkspaces(tx)).map(({ slug }) => slug);
  const row = { id: newId(), slug: freeSlug(name, taken), name, settings: '{}', created_at: clock.now() };
  await tx.run(query((db) => db.insertInto('workspaces').values(row)));
  return toWorkspace(row);
}

export async function updateWorkspace(tx: Transaction, { id, name, settings }: Workspace): Promise<void> {
  const changes = { name, settings: JSON.stringify(settings) };
  await tx.run(query((db) => db.updateTable('workspaces').set(changes).where('id', '=', id)));
}

export async function defaultWorkspace(db: Database, clock: Clock): Promise<Workspace> {
  const find = (reader: Reader) => reader.first(selectOne, { reference: DEFAULT_WORKSPACE });
  const known = await find(db.read);
  if (known) return toWorkspace(known);
  return db.transaction(async (tx) => {
    await tx.lock('workspaces', 'exclusive');
    const made = await find(tx);
    return made ? toWorkspace(made) : createWorkspace(tx, 'Default', clock);
  });
}
