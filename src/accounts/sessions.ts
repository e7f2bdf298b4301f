import type { User } from '../api/accounts.js';
import { audit } from '../audit/audit.js';
import { type Clock, DAY } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import type { Transaction } from '../db/database.js';
import { query } from '../db/query.js';
import type { Books, Caller } from './caller.js';
import { workspacesOf } from './members.js';
import { hashPassword } from './passwords.js';
import type { Attempt } from './throttle.js';
import { hashOf, newToken } from './tokens.js';
import { checkPassword, setPassword } from './users.js';

/** Counted from signing in. Use does not extend it, so that no request has to write. */
export const SESSION_MS = 14 * DAY;

export interface SignedIn {
  /** For the cookie. */
  token: string;
  caller: Caller;
}

const selectCaller = query((db, { hash, now }: { hash: string; now: number }) =>
  db
    .selectFrom('sessions')
    .innerJoin('users', 'users.id', 'sessions.user_id')
    .innerJoin('members', (join) =>
      join
        .onRef('members.user_id', '=', 'sessions.user_id')
        .onRef('members.workspace_id', '=', 'sessions.workspace_id'),
    )
    .select(['users.id', 'users.name', 'users.email', 'members.role'])
    .select(['sessions.workspace_id as workspaceId', 'sessions.hash as session'])
    .where('hash', '=', hash)
    .where('expires_at', '>', now),
);

export function callerOfSession({ db, clock }: Books, token: string): Promise<Caller | undefined> {
  return db.read.first(selectCaller, { hash: hashOf(token), now: clock.now() });
}

/** In the workspace given, or else the user's first. */
export async function openSession(
  tx: Transaction,
  clock: Clock,
  user: User,
  workspaceId?: string,
): Promise<SignedIn> {
  const workspaces = await workspacesOf(tx, user.id);
  const workspace = workspaces.find(({ id }) => id === workspaceId) ?? workspaces[0];
  if (!workspace) {
    throw new SheafError(
      'forbidden',
      `${user.email} belongs to no workspace. Ask an admin for an invitation.`,
    );
  }
  const token = newToken();
  const row = {
    hash: hashOf(token),
    user_id: user.id,
    workspace_id: workspace.id,
    expires_at: clock.now() + SESSION_MS,
  };
  await tx.run(query((db) => db.deleteFrom('sessions').where('expires_at', '<=', clock.now())));
  await tx.run(query((db) => db.insertInto('sessions').values(row)));
  const caller = { ...user, role: workspace.role, workspaceId: workspace.id, session: row.hash };
  await audit(tx, clock, caller, 'user.signIn', user);
  return { token, caller };
}

export async function signIn(books: Books, attempt: Attempt & { password: string }): Promise<SignedIn> {
  const user = await checkPassword(books, attempt);
  return books.db.transaction((tx) => openSession(tx, books.clock, user));
}

export async function signOut({ db }: Books, caller: Caller): Promise<void> {
  const { session } = asPerson(caller);
  await db.transaction((tx) => tx.run(query((db) => db.deleteFrom('sessions').where('hash', '=', session))));
}

export function switchWorkspace({ db }: Books, caller: Caller, reference: string): Promise<Caller> {
  const { session } = asPerson(caller);
  return db.transaction(async (tx) => {
    const workspace = (await workspacesOf(tx, caller.id)).find(({ id, slug }) =>
      [id, slug].includes(reference),
    );
    if (!workspace) throw new SheafError('workspace_not_found', `You have no workspace "${reference}".`);
    await tx.run(
      query((db) =>
        db.updateTable('sessions').set({ workspace_id: workspace.id }).where('hash', '=', session),
      ),
    );
    return { ...caller, workspaceId: workspace.id, role: workspace.role };
  });
}

export async function changePassword(
  books: Books,
  caller: Caller,
  change: { current: string; password: string; address: string },
): Promise<void> {
  const { email, session } = asPerson(caller);
  const user = await checkPassword(books, { email, address: change.address, password: change.current });
  const passwordHash = await hashPassword(change.password);
  await books.db.transaction(async (tx) => {
    await setPassword(tx, user.id, passwordHash, session);
    await audit(tx, books.clock, caller, 'user.password', user);
  });
}

function asPerson({ email, session }: Caller): { email: string; session: string } {
  if (email !== null && session !== null) return { email, session };
  throw new SheafError('not_a_person', 'This is for a person who has signed in. An API key has no session.');
}
