import { invite, listInvitations, revokeInvitation } from '../../accounts/invitations.js';
import { createKey, listKeys, revokeKey } from '../../accounts/keys.js';
import { changeRole, listMembers, removeMember } from '../../accounts/members.js';
import { changeWorkspace, foundWorkspace, toWorkspaceRecord } from '../../accounts/workspace-admin.js';
import { getWorkspace } from '../../accounts/workspaces.js';
import type { workspaceRoutes } from '../../api/routes/workspace.js';
import { listAudit } from '../../audit/audit.js';
import { getWorkflow } from '../../workflows/workflow-rows.js';
import type { Handlers } from '../call.js';
import { pageOf } from '../replies.js';

export const workspaceHandlers: Handlers<typeof workspaceRoutes> = {
  getWorkspace: async ({ app, caller }) =>
    toWorkspaceRecord(await getWorkspace(app.db.read, caller.workspaceId)),

  async updateWorkspace({ app, caller, body: { name, settings } }) {
    const reference = settings?.failureWorkflowId;
    const workflow = reference ? await getWorkflow(app.db.read, caller.workspaceId, reference) : undefined;
    return changeWorkspace(app, caller, {
      name,
      settings: workflow ? { ...settings, failureWorkflowId: workflow.id } : settings,
    });
  },

  createWorkspace: ({ app, caller, body }) => foundWorkspace(app, caller, body.name),

  listMembers: async ({ app, caller, query }) =>
    pageOf(await listMembers(app.db.read, caller.workspaceId), query),
  updateMember: ({ app, caller, params, body }) => changeRole(app, caller, params.id, body.role),
  removeMember: ({ app, caller, params }) => removeMember(app, caller, params.id),

  listInvitations: async ({ app, caller, query }) =>
    pageOf(await listInvitations(app, caller.workspaceId), query),
  revokeInvitation: ({ app, caller, params }) => revokeInvitation(app, caller, params.id),
  async invite({ app, caller, body }) {
    const { invitation, token } = await invite(app, caller, body);
    return { ...invitation, link: `${app.links.base}/invite?token=${token}` };
  },

  listKeys: async ({ app, caller, query }) => pageOf(await listKeys(app.db.read, caller.workspaceId), query),
  createKey: ({ app, caller, body }) => app.db.transaction((tx) => createKey(tx, app.clock, caller, body)),
  revokeKey: ({ app, caller, params }) => revokeKey(app, caller, params.id),

  listAudit: ({ app, caller, query }) => listAudit(app.db.read, caller.workspaceId, query),
};
