import type { Caller } from '../../accounts/caller.js';
import { acceptInvitation, previewInvitation } from '../../accounts/invitations.js';
import { workspacesOf } from '../../accounts/members.js';
import { completeSetup, resetPassword } from '../../accounts/password-links.js';
import { changePassword, type SignedIn, signIn, signOut, switchWorkspace } from '../../accounts/sessions.js';
import { hasUsers } from '../../accounts/users.js';
import { getWorkspace } from '../../accounts/workspaces.js';
import type { Session } from '../../api/accounts.js';
import type { sessionRoutes } from '../../api/routes/session.js';
import { SheafError } from '../../core/errors.js';
import type { Call, Handlers, ServerParts } from '../call.js';

export const sessionHandlers: Handlers<typeof sessionRoutes> = {
  getSetup: async ({ app }) => ({ needed: !(await hasUsers(app.db.read)) }),

  completeSetup: async (call) =>
    welcome(call, await completeSetup(call.app, call.app.defaultWorkspaceId, call.body)),

  async getSession({ server, request }) {
    const caller = await server.gate.identify(request);
    return caller ? sessionOf(server, caller) : null;
  },

  signIn: async (call) => welcome(call, await signIn(call.app, { ...call.body, address: call.request.ip })),

  async signOut({ app, server, caller, reply }) {
    await signOut(app, caller);
    server.gate.setCookie(reply);
  },

  switchWorkspace: async ({ app, server, caller, body }) =>
    sessionOf(server, await switchWorkspace(app, caller, body.workspace)),

  changePassword: ({ app, caller, body, request }) =>
    changePassword(app, caller, { ...body, address: request.ip }),

  resetPassword: async (call) => welcome(call, await resetPassword(call.app, call.body)),

  previewInvitation: ({ app, body }) => previewInvitation(app, body.token),

  acceptInvitation: async (call) =>
    welcome(call, await acceptInvitation(call.app, { ...call.body, address: call.request.ip })),
};

function welcome(
  { server, reply }: Pick<Call, 'server' | 'reply'>,
  { token, caller }: SignedIn,
): Promise<Session> {
  server.gate.setCookie(reply, token);
  return sessionOf(server, caller);
}

async function sessionOf({ app, gate }: ServerParts, caller: Caller): Promise<Session> {
  const { email, role } = caller;
  if (role === 'trigger') throw new SheafError('forbidden', 'A trigger-only key can only start runs.');
  const { id, slug, name } = await getWorkspace(app.db.read, caller.workspaceId);
  return {
    user: email === null ? null : { id: caller.id, name: caller.name, email },
    role,
    workspace: { id, slug, name },
    workspaces: email === null ? [{ id, slug, name, role }] : await workspacesOf(app.db.read, caller.id),
    csrfToken: gate.csrfToken(caller),
  };
}
