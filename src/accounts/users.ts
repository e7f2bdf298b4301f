import type { User } from '../api/accounts.js';
import type { Clock } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { newId } from '../core/ids.js';
import type { Reader, Transaction } from '../db/database.js';
import { query } from '../db/query.js';
import type { Books } from './caller.js';
import { passwordMatches } from './passwords.js';
import { type Attempt, admitAttempt, forgiveAttempt } from './throttle.js';

const selectByEmail = query((db, { email }: { email: string }) =>
  db.selectFrom('users').selectAll().where('email', '=', email),
);
const selectAny = query((db) => db.selectFrom('users').select('id').limit(1));

export async function findUser(db: Reader, email: string): Promise<User | undefined> {
  const row = await db.first(selectByEmail, { email });
  return row && { id: row.id, name: row.name, email };
}

export async function hasUsers(db: Reader): Promise<boolean> {
  return (await db.first(selectAny)) !== undefined;
}

export async function createUser(
  tx: Transaction,
  clock: Clock,
  { name, email, passwordHash }: { name: string; email: string; passwordHash: string },
): Promise<User> {
  await tx.lock('users', 'exclusive');
  if (await findUser(tx, email)) throw new SheafError('user_exists', `${email} already has an account.`);
  const user = { id: newId(), name, email };
  const row = { ...user, password_hash: passwordHash, created_at: clock.now() };
  await tx.run(query((db) => db.insertInto('users').values(row)));
  return user;
}

/** Every check of a password goes through here, so that none escapes the throttle. */
export async function checkPassword(books: Books, attempt: Attempt & { password: string }): Promise<User> {
  await admitAttempt(books, attempt);
  const row = await books.db.read.first(selectByEmail, { email: attempt.email });
  const matches = await passwordMatches(attempt.password, row?.password_hash);
  if (!row || !matches)
    throw new SheafError('wrong_password', 'The e-mail address or the password is wrong.');
  await forgiveAttempt(books, attempt);
  return { id: row.id, name: row.name, email: row.email };
}

/** Also ends what the old password may have let someone else keep: other sessions, and reset links. */
export async function setPassword(tx: Transaction, userId: string, passwordHash: string, keptSession = '') {
  await tx.run(
    query((db) => db.updateTable('users').set({ password_hash: passwordHash }).where('id', '=', userId)),
  );
  await tx.run(
    query((db) => db.deleteFrom('sessions').where('user_id', '=', userId).where('hash', '!=', keptSession)),
  );
  await tx.run(query((db) => db.deleteFrom('password_links').where('user_id', '=', userId)));
}
