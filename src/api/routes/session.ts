import { z } from 'zod';
import { email, newPassword, password, role, session } from '../accounts.js';
import { name, reference, text } from '../common.js';
import type { Routes } from '../route.js';

/** Tokens travel in bodies, which no proxy logs. */
const token = text(200);

export const sessionRoutes = {
  getSetup: {
    method: 'GET',
    path: '/setup',
    role: 'open',
    summary: 'Tell whether the first admin is still to be made',
    reply: z.object({ needed: z.boolean() }),
  },
  completeSetup: {
    method: 'POST',
    path: '/setup',
    role: 'open',
    summary: 'Make the first admin with the link that the server printed, and sign in',
    body: z.strictObject({ token, name, email, password: newPassword }),
    reply: session,
  },
  getSession: {
    method: 'GET',
    path: '/session',
    role: 'open',
    summary: 'Tell who is calling. Null if nobody is signed in',
    reply: session.nullable(),
  },
  signIn: {
    method: 'POST',
    path: '/session',
    role: 'open',
    summary: 'Sign in, and get a cookie',
    body: z.strictObject({ email, password }),
    reply: session,
  },
  signOut: { method: 'DELETE', path: '/session', role: 'viewer', summary: 'Sign out' },
  switchWorkspace: {
    method: 'PUT',
    path: '/session/workspace',
    role: 'viewer',
    summary: 'Move the session to another workspace. Its CSRF token changes',
    body: z.strictObject({ workspace: reference }),
    reply: session,
  },
  changePassword: {
    method: 'PUT',
    path: '/session/password',
    role: 'viewer',
    summary: 'Change your password, and end your other sessions',
    body: z.strictObject({ current: password, password: newPassword }),
  },
  resetPassword: {
    method: 'POST',
    path: '/password-reset',
    role: 'open',
    summary: 'Set a password with a reset link, and sign in',
    body: z.strictObject({ token, password: newPassword }),
    reply: session,
  },
  previewInvitation: {
    method: 'POST',
    path: '/invitations/preview',
    role: 'open',
    summary: 'Tell what an invitation is for, without using it',
    body: z.strictObject({ token }),
    reply: z.object({ email: z.string(), role, workspace: z.string(), hasAccount: z.boolean() }),
  },
  acceptInvitation: {
    method: 'POST',
    path: '/invitations/accept',
    role: 'open',
    summary: 'Join the workspace, and sign in',
    description: 'Someone who has an account gives its password. Anyone else chooses a name and a password.',
    body: z.strictObject({ token, name: name.optional(), password }),
    reply: session,
  },
} as const satisfies Routes;
