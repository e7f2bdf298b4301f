import { z } from 'zod';
import { jsonObject, name, reference, text, time } from './common.js';

/** Each may do all that those before it may. */
export const ROLES = ['viewer', 'reviewer', 'member', 'admin'] as const;
/** A `trigger` key starts runs and can do nothing else. */
export const KEY_ROLES = ['trigger', ...ROLES] as const;
export const SHORTEST_PASSWORD = 12;

export type Role = (typeof ROLES)[number];
export type KeyRole = (typeof KEY_ROLES)[number];

export function reaches(role: KeyRole, least: Role): boolean {
  return KEY_ROLES.indexOf(role) >= KEY_ROLES.indexOf(least);
}

export const role = z.enum(ROLES);
export const email = text(254)
  .trim()
  .toLowerCase()
  .regex(/^[^\s@]+@[^\s@]+$/, 'must be an e-mail address');
export const password = z.string().max(1000);
export const newPassword = password.min(SHORTEST_PASSWORD);

export const user = z.object({ id: z.string(), name: z.string(), email: z.string() });
export const member = user.extend({ role, joinedAt: time });

const days = z.int().min(1).max(36_500).nullable();

export const workspaceSettings = z.strictObject({
  failureWorkflowId: reference.nullable().describe('The workflow that runs whenever another fails.'),
  runRetentionDays: days.describe('Finished runs older than this are removed. Null keeps them.'),
  documentRetentionDays: days.describe('Documents older than this are removed. Null keeps them.'),
});

const workspaceLabel = z.object({ id: z.string(), slug: z.string(), name: z.string() });
export const workspace = workspaceLabel.extend({ settings: workspaceSettings, createdAt: time });
export const workspaceChanges = z.strictObject({
  name: name.optional(),
  settings: workspaceSettings.partial().optional(),
});

export const session = z.object({
  user: user.nullable().describe('Null for an API key.'),
  role,
  workspace: workspaceLabel,
  workspaces: z.array(workspaceLabel.extend({ role })).describe('Those that the caller may switch to.'),
  csrfToken: z.string().nullable().describe('For the X-CSRF-Token header. Null for an API key.'),
});

export const invitation = z.object({
  id: z.string(),
  email: z.string(),
  role,
  createdAt: time,
  expiresAt: time,
});

export const apiKey = z.object({
  id: z.string(),
  name: z.string(),
  role: z.enum(KEY_ROLES),
  prefix: z.string().describe('The first characters of the key, to tell it by.'),
  createdAt: time,
  createdBy: z.string(),
});

export const auditEntry = z.object({
  id: z.string(),
  at: time,
  actor: z.object({ id: z.string(), name: z.string() }),
  action: z.string().describe('The kind of thing and what was done, such as workflow.activate.'),
  subject: z.object({ id: z.string(), name: z.string() }),
  details: jsonObject,
});

export type User = z.infer<typeof user>;
export type Member = z.infer<typeof member>;
export type WorkspaceRecord = z.infer<typeof workspace>;
export type Session = z.infer<typeof session>;
export type Invitation = z.infer<typeof invitation>;
export type ApiKey = z.infer<typeof apiKey>;
export type AuditEntry = z.infer<typeof auditEntry>;
