import { z } from 'zod';
import { byId, jsonObject, listOf, name, pageQuery, time } from '../common.js';
import { connectionRecord, connectionType } from '../connections.js';
import type { Routes } from '../route.js';
import { resourceUser } from '../workflows.js';

const signingKey = z.object({
  secret: z.string(),
  createdAt: time.nullable().describe('Null for the key that SHEAF_WEBHOOK_SECRET gives.'),
  expiresAt: time.nullable().describe('When a key that was replaced stops signing.'),
});

export const connectionRoutes = {
  listConnectionTypes: {
    method: 'GET',
    path: '/connection-types',
    role: 'viewer',
    summary: 'List the types of connection, each with a JSON Schema of its settings',
    reply: listOf(z.object({ type: connectionType, settings: jsonObject })),
  },
  listConnections: {
    method: 'GET',
    path: '/connections',
    role: 'viewer',
    summary: 'List connections. Secrets are never given back',
    query: pageQuery,
    reply: listOf(connectionRecord),
  },
  createConnection: {
    method: 'POST',
    path: '/connections',
    role: 'admin',
    summary: 'Create a connection',
    body: z.strictObject({ name, type: connectionType, settings: jsonObject }),
    reply: connectionRecord,
    status: 201,
  },
  getConnection: {
    method: 'GET',
    path: '/connections/{id}',
    role: 'viewer',
    summary: 'Get a connection',
    params: byId,
    reply: connectionRecord,
  },
  updateConnection: {
    method: 'PATCH',
    path: '/connections/{id}',
    role: 'admin',
    summary: 'Change a connection',
    description: '`settings` replaces all of them, but for the secrets that it leaves out.',
    params: byId,
    body: z.strictObject({ name: name.optional(), settings: jsonObject.optional() }),
    reply: connectionRecord,
  },
  deleteConnection: {
    method: 'DELETE',
    path: '/connections/{id}',
    role: 'admin',
    summary: 'Delete a connection. Workflows that use it become invalid',
    params: byId,
  },
  testConnection: {
    method: 'POST',
    path: '/connections/{id}/test',
    role: 'member',
    summary: 'Try a connection, and send no data',
    params: byId,
    reply: z.object({ ok: z.boolean(), message: z.string() }),
  },
  beginConnectionSignIn: {
    method: 'POST',
    path: '/connections/{id}/sign-in',
    role: 'admin',
    summary: 'Get the address at which a person signs in to QuickBooks',
    params: byId,
    reply: z.object({
      url: z.string(),
      redirectUri: z.string().describe('Where the browser comes back to. The Intuit app must list it.'),
    }),
  },
  finishConnectionSignIn: {
    method: 'POST',
    path: '/connection-sign-ins',
    role: 'admin',
    summary: 'Finish a sign-in, with the parameters that the browser came back with',
    description: 'It must come from whoever began it, within 15 minutes.',
    body: z.strictObject({
      state: z.string(),
      code: z.string().min(1),
      realmId: z.string().regex(/^[\w-]{1,64}$/),
    }),
    reply: connectionRecord,
  },
  listConnectionUsers: {
    method: 'GET',
    path: '/connections/{id}/workflows',
    role: 'viewer',
    summary: 'List the workflows that use it',
    params: byId,
    query: pageQuery,
    reply: listOf(resourceUser),
  },
  listSigningKeys: {
    method: 'GET',
    path: '/signing-keys',
    role: 'admin',
    summary: 'List the secrets that sign callbacks, newest first',
    reply: listOf(signingKey),
  },
  rotateSigningKey: {
    method: 'POST',
    path: '/signing-keys/rotate',
    role: 'admin',
    summary: 'Make a new signing secret. The old one also signs for a day',
    reply: signingKey,
  },
} as const satisfies Routes;
