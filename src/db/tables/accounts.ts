import type { KeyRole, Role } from '../../api/accounts.js';

/** Every token and key is kept as its hash, so a copy of the database lets nobody in. */
export interface AccountTables {
  users: { id: string; email: string; name: string; password_hash: string; created_at: number };
  members: { workspace_id: string; user_id: string; role: Role; created_at: number };
  sessions: { hash: string; user_id: string; workspace_id: string; expires_at: number };
  invitations: InvitationRow;
  /** Links that set a user's password. One with no user makes the first admin. */
  password_links: { hash: string; user_id: string | null; expires_at: number };
  /** Tries at a password, by e-mail address and by network address. */
  password_attempts: { subject: string; count: number; expires_at: number };
  api_keys: ApiKeyRow;
  audit_log: AuditRow;
}

export interface InvitationRow {
  id: string;
  hash: string;
  workspace_id: string;
  email: string;
  role: Role;
  created_at: number;
  expires_at: number;
}

export interface ApiKeyRow {
  id: string;
  hash: string;
  workspace_id: string;
  name: string;
  role: KeyRole;
  prefix: string;
  created_at: number;
  created_by: string;
}

/** Names are copied in, so that an entry still reads well after a rename or a deletion. */
export interface AuditRow {
  id: string;
  workspace_id: string;
  created_at: number;
  actor_id: string;
  actor_name: string;
  action: string;
  subject_id: string;
  subject_name: string;
  details: string;
}
