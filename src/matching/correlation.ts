import type { DocumentRecord } from '../api/runs.js';
import { DAY } from '../core/clock.js';
import type { Json } from '../core/json.js';
import type { Codec } from '../crypto/codec.js';
import type { Reader, Transaction } from '../db/database.js';
import { query } from '../db/query.js';
import type { MemberRow } from '../db/tables/reviews.js';

/** A stored format. */
export interface MemberDetails {
  group: string;
  key: string;
  memberId: string | null;
  roles: string[];
  workflow: string;
  document: DocumentRecord | null;
  payload: Json;
  keepDays: number | null;
  /** For a lead: the signal that makes it look again. */
  signal: string | null;
}

export interface Member extends Omit<MemberRow, 'details'> {
  details: MemberDetails;
}

/** A lead's step, the same in every run of its retry chain. */
export interface User {
  chainId: string;
  step: string;
}

const selectMembers = query(
  (db, { gathering, now, chainId, step }: User & { gathering: string; now: number }) =>
    db
      .selectFrom('correlation_members')
      .selectAll()
      .where('gathering', '=', gathering)
      .where((eb) =>
        eb.or([
          eb('expires_at', 'is', null),
          eb('expires_at', '>', now),
          eb('used_by', '=', chainId).and('used_in', '=', step),
        ]),
      )
      .orderBy('id'),
);
const deleteMember = query((db, { id }: { id: string }) =>
  db.deleteFrom('correlation_members').where('id', '=', id),
);
const markUsed = query((db, { id, chainId, step, until }: User & { id: string; until: number }) =>
  db
    .updateTable('correlation_members')
    .set({ used_by: chainId, used_in: step, expires_at: until })
    .where('id', '=', id),
);

/** What is under one key, in order of arrival. A lead that is retried also sees the members that it has used up. */
export async function membersOf(
  db: Reader,
  codec: Codec,
  gathering: string,
  now: number,
  user: User = { chainId: '', step: '' },
): Promise<Member[]> {
  const rows = await db.all(selectMembers, { gathering, now, ...user });
  return rows.map((row) => ({ ...row, details: codec.decode(row.details) }));
}

export function lockGathering(tx: Transaction, gathering: string): Promise<void> {
  // Sixty-four locks stand for all keys, because a loop may correlate thousands in one commit.
  return tx.lock(`correlate:${gathering.charAt(0)}`, 'exclusive');
}

export async function addMember(tx: Transaction, codec: Codec, member: Member): Promise<void> {
  const row = { ...member, details: codec.encode(member.details, member.sealed === 1) };
  await tx.run(query((db) => db.insertInto('correlation_members').values(row)));
}

export async function removeMember(tx: Transaction, id: string): Promise<void> {
  await tx.run(deleteMember, { id });
}

/** The days for which a member is kept count from its first use. */
export async function useUp(
  tx: Transaction,
  members: Member[],
  lead: User & { keepDays: number | undefined; now: number },
) {
  for (const { id, expires_at, details } of members) {
    const days = Math.max(lead.keepDays ?? 0, details.keepDays ?? 0);
    await tx.run(markUsed, {
      id,
      chainId: lead.chainId,
      step: lead.step,
      until: expires_at ?? lead.now + days * DAY,
    });
  }
}

/** A role that is not in `many` gives its newest member. One that is missing is null, or an empty list. */
export function gather<T extends Json>(
  members: Member[],
  roles: string[],
  many: string[],
  pick: (member: Member) => T,
) {
  const ofRole = (role: string) => members.filter((member) => member.role === role).map(pick);
  return Object.fromEntries(
    roles.map((role) => [role, many.includes(role) ? ofRole(role) : (ofRole(role).at(-1) ?? null)]),
  );
}
