import type { WorkspaceRecord } from '../api/accounts.js';
import { type Author, audit } from '../audit/audit.js';
import { isoTime } from '../core/clock.js';
import type { JsonObject } from '../core/json.js';
import type { Books, Caller } from './caller.js';
import { createKey } from './keys.js';
import { addMember } from './members.js';
import {
  createWorkspace,
  getWorkspace,
  updateWorkspace,
  type Workspace,
  type WorkspaceSettings,
} from './workspaces.js';

export function toWorkspaceRecord({ settings, createdAt, ...label }: Workspace): WorkspaceRecord {
  const { failureWorkflowId = null, runRetentionDays = null, documentRetentionDays = null } = settings;
  return {
    ...label,
    settings: { failureWorkflowId, runRetentionDays, documentRetentionDays },
    createdAt: isoTime(createdAt),
  };
}

/** Its founder gets a way in: a person as its admin, and a key through a new admin key. */
export function foundWorkspace({ db, clock }: Books, founder: Caller, name: string) {
  return db.transaction(async (tx) => {
    const workspace = await createWorkspace(tx, name, clock);
    const by = { ...founder, workspaceId: workspace.id };
    for (const author of [founder, by]) await audit(tx, clock, author, 'workspace.create', workspace);
    if (founder.session === null) {
      const { key } = await createKey(tx, clock, by, { name: 'First key', role: 'admin' });
      return { ...toWorkspaceRecord(workspace), key };
    }
    await addMember(tx, clock, { workspaceId: workspace.id, userId: founder.id }, 'admin');
    return { ...toWorkspaceRecord(workspace), key: null };
  });
}

export function changeWorkspace(
  { db, clock }: Books,
  by: Author,
  changes: { name?: string | undefined; settings?: WorkspaceSettings | undefined },
): Promise<WorkspaceRecord> {
  return db.transaction(async (tx) => {
    await tx.lock('workspaces', 'exclusive');
    const before = await getWorkspace(tx, by.workspaceId);
    const after = {
      ...before,
      name: changes.name ?? before.name,
      settings: { ...before.settings, ...changes.settings },
    };
    await updateWorkspace(tx, after);
    await audit(tx, clock, by, 'workspace.update', after, { ...changes.settings } as JsonObject);
    return toWorkspaceRecord(after);
  });
}
