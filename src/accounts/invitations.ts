import { type Invitation, type Role, SHORTEST_PASSWORD } from '../api/accounts.js';
import { type Author, audit } from '../audit/audit.js';
import { DAY, isoTime } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { newId } from '../core/ids.js';
import type { Reader } from '../db/database.js';
import { query } from '../db/query.js';
import type { InvitationRow } from '../db/tables/accounts.js';
import type { Books } from './caller.js';
import { addMember, listMembers } from './members.js';
import { spentLink } from './password-links.js';
import { hashPassword } from './passwords.js';
import { openSession, type SignedIn } from './sessions.js';
import { hashOf, newToken } from './tokens.js';
import { checkPassword, createUser, findUser } from './users.js';
import { getWorkspace } from './workspaces.js';

const INVITATION_MS = 7 * DAY;

interface Acceptance {
  token: string;
  name?: string | undefined;
  password: string;
  address: string;
}

const selectOpen = query((db, { workspaceId, now }: { workspaceId: string; now: number }) =>
  db
    .selectFrom('invitations')
    .selectAll()
    .where('workspace_id', '=', workspaceId)
    .where('expires_at', '>', now)
    .orderBy('id'),
);
const selectByHash = query((db, { hash, now }: { hash: string; now: number }) =>
  db.selectFrom('invitations').selectAll().where('hash', '=', hash).where('expires_at', '>', now),
);
const deleteForEmail = query((db, { workspaceId, email }: { workspaceId: string; email: string }) =>
  db.deleteFrom('invitations').where('workspace_id', '=', workspaceId).where('email', '=', email),
);
const deleteById = query((db, { workspaceId, id }: { workspaceId: string; id: string }) =>
  db
    .deleteFrom('invitations')
    .where('workspace_id', '=', workspaceId)
    .where('id', '=', id)
    .returning('email'),
);

export async function listInvitations({ db, clock }: Books, workspaceId: string): Promise<Invitation[]> {
  return (await db.read.all(selectOpen, { workspaceId, now: clock.now() })).map(toInvitation);
}

/** It replaces any earlier invitation of the same address. */
export function invite({ db, clock }: Books, by: Author, { email, role }: { email: string; role: Role }) {
  const { workspaceId } = by;
  return db.transaction(async (tx) => {
    await tx.lock(`members:${workspaceId}`, 'exclusive');
    if ((await listMembers(tx, workspaceId)).some((member) => member.email === email)) {
      throw new SheafError('member_exists', `${email} is already a member.`);
    }
    const token = newToken();
    const times = { created_at: clock.now(), expires_at: clock.now() + INVITATION_MS };
    const row: InvitationRow = {
      id: newId(),
      hash: hashOf(token),
      workspace_id: workspaceId,
      email,
      role,
      ...times,
    };
    await tx.run(deleteForEmail, { workspaceId, email });
    await tx.run(query((db) => db.insertInto('invitations').values(row)));
    await audit(tx, clock, by, 'invitation.create', { id: row.id, name: email }, { role });
    return { invitation: toInvitation(row), token };
  });
}

export function revokeInvitation({ db, clock }: Books, by: Author, id: string): Promise<void> {
  return db.transaction(async (tx) => {
    const row = await tx.first(deleteById, { workspaceId: by.workspaceId, id });
    if (!row) throw new SheafError('invitation_not_found', `There is no invitation "${id}".`);
    await audit(tx, clock, by, 'invitation.revoke', { id, name: row.email });
  });
}

export async function previewInvitation({ db, clock }: Books, token: string) {
  const { email, role, workspace_id } = await openInvitation(db.read, token, clock.now());
  const { name } = await getWorkspace(db.read, workspace_id);
  return { email, role, workspace: name, hasAccount: (await findUser(db.read, email)) !== undefined };
}

/** The link alone never opens an account that exists, since the admin who made the link has seen it. */
export async function acceptInvitation(books: Books, form: Acceptance): Promise<SignedIn> {
  const { db, clock } = books;
  const { email, role, workspace_id: workspaceId } = await openInvitation(db.read, form.token, clock.now());
  const hasAccount = (await findUser(db.read, email)) !== undefined;
  const person = hasAccount ? await checkPassword(books, { ...form, email }) : await newcomer(email, form);
  return db.transaction(async (tx) => {
    await tx.lock(`members:${workspaceId}`, 'exclusive');
    await openInvitation(tx, form.token, clock.now());
    await tx.run(deleteForEmail, { workspaceId, email });
    const user = 'id' in person ? person : await createUser(tx, clock, person);
    await addMember(tx, clock, { workspaceId, userId: user.id }, role);
    await audit(tx, clock, { ...user, workspaceId }, 'member.join', user, { role });
    return openSession(tx, clock, user, workspaceId);
  });
}

async function newcomer(email: string, { name, password }: Acceptance) {
  if (name === undefined || password.length < SHORTEST_PASSWORD) {
    const message = `A new account needs a name, and a password of at least ${SHORTEST_PASSWORD} characters.`;
    throw new SheafError('invalid_request', message);
  }
  return { name, email, passwordHash: await hashPassword(password) };
}

async function openInvitation(db: Reader, token: string, now: number): Promise<InvitationRow> {
  const row = await db.first(selectByHash, { hash: hashOf(token), now });
  if (!row) throw spentLink('Ask an admin for a new invitation.');
  return row;
}

function toInvitation({ id, email, role, created_at, expires_at }: InvitationRow): Invitation {
  return { id, email, role, createdAt: isoTime(created_at), expiresAt: isoTime(expires_at) };
}
