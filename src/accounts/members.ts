import type { Member, Role, Session } from '../api/accounts.js';
import { type Author, audit } from '../audit/audit.js';
import { type Clock, isoTime } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import type { Reader, Transaction } from '../db/database.js';
import { query } from '../db/query.js';
import type { Books } from './caller.js';

interface Seat {
  workspaceId: string;
  userId: string;
}

const selectMembers = query((db, { workspaceId }: { workspaceId: string }) =>
  db
    .selectFrom('members')
    .innerJoin('users', 'users.id', 'members.user_id')
    .select(['users.id', 'users.name', 'users.email', 'members.role', 'members.created_at'])
    .where('workspace_id', '=', workspaceId)
    .orderBy('users.email'),
);
const selectWorkspaces = query((db, { userId }: { userId: string }) =>
  db
    .selectFrom('members')
    .innerJoin('workspaces', 'workspaces.id', 'members.workspace_id')
    .select(['workspaces.id', 'workspaces.slug', 'workspaces.name', 'members.role'])
    .where('user_id', '=', userId)
    .orderBy('workspaces.id'),
);
const updateRole = query((db, { workspaceId, userId, role }: Seat & { role: Role }) =>
  db
    .updateTable('members')
    .set({ role })
    .where('workspace_id', '=', workspaceId)
    .where('user_id', '=', userId),
);
const deleteMember = query((db, { workspaceId, userId }: Seat) =>
  db.deleteFrom('members').where('workspace_id', '=', workspaceId).where('user_id', '=', userId),
);

export async function listMembers(db: Reader, workspaceId: string): Promise<Member[]> {
  const rows = await db.all(selectMembers, { workspaceId });
  return rows.map(({ created_at, ...member }) => ({ ...member, joinedAt: isoTime(created_at) }));
}

/** Oldest first. */
export function workspacesOf(db: Reader, userId: string): Promise<Session['workspaces']> {
  return db.all(selectWorkspaces, { userId });
}

export async function addMember(tx: Transaction, clock: Clock, seat: Seat, role: Role): Promise<void> {
  const row = { workspace_id: seat.workspaceId, user_id: seat.userId, role, created_at: clock.now() };
  await tx.run(query((db) => db.insertInto('members').values(row)));
}

export function changeRole({ db, clock }: Books, by: Author, userId: string, role: Role): Promise<Member> {
  return db.transaction(async (tx) => {
    const seat = { workspaceId: by.workspaceId, userId };
    const member = await memberToChange(tx, seat, role);
    await tx.run(updateRole, { ...seat, role });
    await audit(tx, clock, by, 'member.role', member, { from: member.role, to: role });
    return { ...member, role };
  });
}

/** The member's sessions in the workspace go with the row. */
export function removeMember({ db, clock }: Books, by: Author, userId: string): Promise<void> {
  return db.transaction(async (tx) => {
    const seat = { workspaceId: by.workspaceId, userId };
    const member = await memberToChange(tx, seat, null);
    await tx.run(deleteMember, seat);
    await audit(tx, clock, by, 'member.remove', member);
  });
}

async function memberToChange(tx: Transaction, seat: Seat, nextRole: Role | null): Promise<Member> {
  await tx.lock(`members:${seat.workspaceId}`, 'exclusive');
  const members = await listMembers(tx, seat.workspaceId);
  const member = members.find(({ id }) => id === seat.userId);
  if (!member) throw new SheafError('member_not_found', `There is no member "${seat.userId}".`);
  const admins = members.filter(({ role }) => role === 'admin');
  if (member.role === 'admin' && nextRole !== 'admin' && admins.length === 1) {
    throw new SheafError('last_admin', `${member.name} is the only admin. Make someone else an admin first.`);
  }
  return member;
}
