import { MINUTE } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import type { Transaction } from '../db/database.js';
import { query } from '../db/query.js';
import type { Books } from './caller.js';
import { hashOf } from './tokens.js';

const WINDOW_MS = 15 * MINUTE;
const TRIES_PER_ACCOUNT = 10;
const TRIES_PER_ADDRESS = 100;

export interface Attempt {
  email: string;
  /** The network address that it came from. */
  address: string;
}

const countTry = query((db, { subject, expiresAt }: { subject: string; expiresAt: number }) =>
  db
    .insertInto('password_attempts')
    .values({ subject, count: 1, expires_at: expiresAt })
    .onConflict((conflict) =>
      conflict
        .column('subject')
        .doUpdateSet((eb) => ({ count: eb('password_attempts.count', '+', eb.lit(1)) })),
    )
    .returning(['count', 'expires_at']),
);
const uncountTry = query((db, { subject }: { subject: string }) =>
  db
    .updateTable('password_attempts')
    .set((eb) => ({ count: eb('count', '-', eb.lit(1)) }))
    .where('subject', '=', subject),
);
const forget = query((db, { subject }: { subject: string }) =>
  db.deleteFrom('password_attempts').where('subject', '=', subject),
);
const forgetExpired = query((db, { now }: { now: number }) =>
  db.deleteFrom('password_attempts').where('expires_at', '<=', now),
);

// Hashed, since people now and then type their password into the e-mail field.
const accountOf = (email: string) => hashOf(`account:${email}`);
const addressOf = (address: string) => hashOf(`address:${address}`);

/** A try is counted before the password is checked, so that tries sent together get no more than tries sent in turn. */
export function admitAttempt({ db, clock }: Books, { email, address }: Attempt): Promise<void> {
  const limits = new Map([
    [accountOf(email), TRIES_PER_ACCOUNT],
    [addressOf(address), TRIES_PER_ADDRESS],
  ]);
  return db.transaction(async (tx) => {
    const now = clock.now();
    await tx.run(forgetExpired, { now });
    for (const [subject, limit] of limits) {
      const tries = await tx.first(countTry, { subject, expiresAt: now + WINDOW_MS });
      if (tries && tries.count > limit) throw tooManyAttempts(tries.expires_at - now);
    }
  });
}

export function forgiveAttempt({ db }: Books, { email, address }: Attempt): Promise<void> {
  return db.transaction(async (tx) => {
    await unlockAccount(tx, email);
    await tx.run(uncountTry, { subject: addressOf(address) });
  });
}

export async function unlockAccount(tx: Transaction, email: string): Promise<void> {
  await tx.run(forget, { subject: accountOf(email) });
}

function tooManyAttempts(retryAfterMs: number): SheafError {
  const message = `There were too many wrong passwords. Try again in ${Math.ceil(retryAfterMs / MINUTE)} min.`;
  return new SheafError('too_many_attempts', message, { retryAfterMs });
}
