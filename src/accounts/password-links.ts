import { audit, commandLine } from '../audit/audit.js';
import { DAY } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import type { Reader } from '../db/database.js';
import { query } from '../db/query.js';
import type { Books } from './caller.js';
import { addMember, workspacesOf } from './members.js';
import { hashPassword } from './passwords.js';
import { openSession, type SignedIn } from './sessions.js';
import { unlockAccount } from './throttle.js';
import { hashOf, newToken } from './tokens.js';
import { createUser, findUser, hasUsers, setPassword } from './users.js';

const LINK_MS = DAY;

const selectLink = query((db, { hash, now }: { hash: string; now: number }) =>
  db
    .selectFrom('password_links')
    .leftJoin('users', 'users.id', 'password_links.user_id')
    .select('users.email')
    .where('hash', '=', hash)
    .where('expires_at', '>', now),
);
const insertLink = query((db, link: { hash: string; userId: string | null; expiresAt: number }) =>
  db
    .insertInto('password_links')
    .values({ hash: link.hash, user_id: link.userId, expires_at: link.expiresAt }),
);
const deleteSetupLinks = query((db) => db.deleteFrom('password_links').where('user_id', 'is', null));

/** A token that makes the first admin. Undefined once there is a user. */
export async function issueSetupToken({ db, clock }: Books): Promise<string | undefined> {
  if (await hasUsers(db.read)) return undefined;
  const token = newToken();
  await db.transaction((tx) =>
    tx.run(insertLink, { hash: hashOf(token), userId: null, expiresAt: clock.now() + LINK_MS }),
  );
  return token;
}

export async function completeSetup(
  { db, clock }: Books,
  workspaceId: string,
  form: { token: string; name: string; email: string; password: string },
): Promise<SignedIn> {
  const requireLink = async (reader: Reader) => {
    const link = await reader.first(selectLink, { hash: hashOf(form.token), now: clock.now() });
    if (link?.email !== null || (await hasUsers(reader)))
      throw spentLink('Start the server again for a new one, or sign in.');
  };
  // Looked at twice: first so that a wrong token costs no hashing, then under the lock so that it works once.
  await requireLink(db.read);
  const passwordHash = await hashPassword(form.password);
  return db.transaction(async (tx) => {
    await tx.lock('users', 'exclusive');
    await requireLink(tx);
    await tx.run(deleteSetupLinks);
    const user = await createUser(tx, clock, { ...form, passwordHash });
    await addMember(tx, clock, { workspaceId, userId: user.id }, 'admin');
    await audit(tx, clock, { ...user, workspaceId }, 'member.join', user, { role: 'admin' });
    return openSession(tx, clock, user);
  });
}

/** Only the command line offers this. An account spans workspaces, so no one workspace's admin may take it over. */
export function issueResetToken({ db, clock }: Books, email: string): Promise<string> {
  return db.transaction(async (tx) => {
    const user = await findUser(tx, email.trim().toLowerCase());
    if (!user) throw new SheafError('user_not_found', `There is no user "${email}". See sheaf users list.`);
    const token = newToken();
    await tx.run(insertLink, { hash: hashOf(token), userId: user.id, expiresAt: clock.now() + LINK_MS });
    for (const { id } of await workspacesOf(tx, user.id))
      await audit(tx, clock, commandLine(id), 'user.resetLink', user);
    return token;
  });
}

export async function resetPassword(
  { db, clock }: Books,
  form: { token: string; password: string },
): Promise<SignedIn> {
  const userOfLink = async (reader: Reader) => {
    const link = await reader.first(selectLink, { hash: hashOf(form.token), now: clock.now() });
    const user = link?.email ? await findUser(reader, link.email) : undefined;
    if (!user) throw spentLink('Ask whoever runs the server for a new one.');
    return user;
  };
  await userOfLink(db.read);
  const passwordHash = await hashPassword(form.password);
  return db.transaction(async (tx) => {
    await tx.lock('users', 'exclusive');
    const user = await userOfLink(tx);
    await setPassword(tx, user.id, passwordHash);
    await unlockAccount(tx, user.email);
    const signedIn = await openSession(tx, clock, user);
    await audit(tx, clock, signedIn.caller, 'user.password', user);
    return signedIn;
  });
}

export function spentLink(advice: string): SheafError {
  return new SheafError('link_not_found', `This link is wrong, has been used or has expired. ${advice}`);
}
