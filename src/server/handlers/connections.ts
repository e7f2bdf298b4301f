import { z } from 'zod';
import { CONNECTION_SETTINGS, CONNECTION_TYPES } from '../../api/connections.js';
import type { connectionRoutes } from '../../api/routes/connections.js';
import { audit } from '../../audit/audit.js';
import { beginSignIn, finishSignIn } from '../../connections/sign-in.js';
import type { JsonObject } from '../../core/json.js';
import { workflowsUsing } from '../../workflows/usage.js';
import type { Handlers } from '../call.js';
import { pageOf } from '../replies.js';

export const connectionHandlers: Handlers<typeof connectionRoutes> = {
  listConnectionTypes() {
    const items = CONNECTION_TYPES.map((type) => ({
      type,
      settings: z.toJSONSchema(CONNECTION_SETTINGS[type], { io: 'input' }) as JsonObject,
    }));
    return { items, next: null };
  },

  listConnections: async ({ app, caller, query }) =>
    pageOf(await app.connections.list(caller.workspaceId), query),

  getConnection: ({ app, caller, params }) => app.connections.get(caller.workspaceId, params.id),

  createConnection: ({ app, caller, body }) =>
    app.db.transaction(async (tx) => {
      const connection = await app.connections.create(tx, caller.workspaceId, body);
      await audit(tx, app.clock, caller, 'connection.create', connection, { type: connection.type });
      return connection;
    }),

  updateConnection: ({ app, caller, params, body }) =>
    app.db.transaction(async (tx) => {
      const { id } = await app.connections.get(caller.workspaceId, params.id, tx);
      const connection = await app.connections.update(tx, caller.workspaceId, id, body);
      await audit(tx, app.clock, caller, 'connection.update', connection, { changed: Object.keys(body) });
      return connection;
    }),

  deleteConnection: ({ app, caller, params }) =>
    app.db.transaction(async (tx) => {
      const connection = await app.connections.get(caller.workspaceId, params.id, tx);
      await app.connections.remove(tx, caller.workspaceId, connection.id);
      await audit(tx, app.clock, caller, 'connection.delete', connection);
    }),

  async testConnection({ app, caller, params }) {
    const { id, type } = await app.connections.get(caller.workspaceId, params.id);
    if (type === 'imap') return (await import('../intake/probe.js')).testImap(app, caller.workspaceId, id);
    if (type === 'quickbooks' || type === 'businessCentral') {
      return (await import('../../connectors/open.js')).testBooks(app, caller.workspaceId, id, type);
    }
    if (type === 'model')
      return (await import('../../models/probe.js')).testModel(app, caller.workspaceId, id);
    return (await import('../../connections/probe.js')).testConnection(app, caller.workspaceId, id);
  },

  async beginConnectionSignIn({ app, caller, params }) {
    const { id } = await app.connections.get(caller.workspaceId, params.id);
    return beginSignIn(app, caller, id);
  },

  async finishConnectionSignIn({ app, caller, body }) {
    const { id, save } = await finishSignIn(app, caller, body);
    return app.db.transaction(async (tx) => {
      await save(tx);
      const connection = await app.connections.get(caller.workspaceId, id, tx);
      await audit(tx, app.clock, caller, 'connection.signIn', connection, { company: body.realmId });
      return connection;
    });
  },

  async listConnectionUsers({ app, caller, params, query }) {
    const { id } = await app.connections.get(caller.workspaceId, params.id);
    return pageOf(await workflowsUsing(app.db.read, app.nodes, caller.workspaceId, id), query);
  },

  listSigningKeys: async ({ app, caller }) => ({
    items: await app.signingKeys.list(caller.workspaceId),
    next: null,
  }),

  rotateSigningKey: ({ app, caller }) =>
    app.db.transaction(async (tx) => {
      await audit(tx, app.clock, caller, 'signingKey.rotate', {
        id: caller.workspaceId,
        name: 'Signing key',
      });
      return app.signingKeys.rotate(tx, caller.workspaceId);
    }),
};
