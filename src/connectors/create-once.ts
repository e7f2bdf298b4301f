import { type Clock, SECOND } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { newId } from '../core/ids.js';
import type { JsonObject } from '../core/json.js';
import type { CreateRow } from '../db/tables/connectors.js';
import { type Books, type Entity, idOf } from './books.js';
import type { CreateLog } from './create-log.js';
import { LONGEST_WORK_MS, SETTLING_MS, UnknownOutcome } from './faults.js';
import { lookUp } from './lookup.js';

export interface Creation {
  books: Books;
  entity: Entity;
  body(): Promise<JsonObject>;
  /** The values by which the record can be found again. */
  identity: JsonObject | undefined;
  /** The values that no other record may have. */
  unique: JsonObject | undefined;
  requestKey: string;
  log: CreateLog;
  clock: Clock;
  signal: AbortSignal;
}

export interface Made {
  record: JsonObject;
  /** An earlier attempt saw it too, so a person may have worked on it since. */
  seenBefore: boolean;
  /** It was made from the data of an earlier try, which has been changed since. */
  fromOtherData: boolean;
}

export type Created = Made | { existing: JsonObject[] };

/**
 * Makes the record unless this step has made it before. Each request is logged before it leaves, with the ids
 * of the records that already look like it. After an unknown outcome, one more such record is the step's own.
 */
export async function createOnce(creation: Creation): Promise<Created> {
  const lookedAt = creation.clock.now();
  const found = await lookFirst(creation);
  if (found) return found;
  const foundLate = (await letEarlierRequestsEnd(creation, lookedAt)) && (await lookFirst(creation));
  return foundLate || send(creation);
}

async function lookFirst(creation: Creation): Promise<Created | undefined> {
  const { books, entity, unique, log } = creation;
  const row = await log.own();
  const made = row && (await recover(creation, row));
  if (made || !unique) return made;
  const existing = await lookUp(books, entity, unique);
  return existing.length > 0 ? { existing } : undefined;
}

async function recover(creation: Creation, row: CreateRow): Promise<Made | undefined> {
  const { books, entity, log } = creation;
  if (row.record_id !== null) {
    const record = await books.read(entity, row.record_id);
    if (record) return { record, seenBefore: true, fromOtherData: row.request_key !== creation.requestKey };
    await log.forget();
    return undefined;
  }
  const record = await findUnclaimed(creation, row);
  if (!record) return undefined;
  const { drafts } = books;
  if (!drafts?.isDraft(entity, record) || drafts.isWhole(entity, record, await creation.body())) {
    return claim(creation, row, record);
  }
  await drafts.discard(entity, record);
  await log.write({ ...row, quiet_until: 0 });
  return undefined;
}

async function findUnclaimed(creation: Creation, row: CreateRow): Promise<JsonObject | undefined> {
  const { books, entity, identity, log } = creation;
  if (!identity) return undefined;
  const claimed = (await log.others()).map((other) => other.record_id);
  const taken = new Set([...JSON.parse(row.earlier_ids), ...claimed]);
  const candidates = (await lookUp(books, entity, identity)).filter((record) => !taken.has(idOf(record)));
  if (candidates.length === 0 || !books.mayStemFrom) return candidates[0];
  const body = await creation.body();
  return candidates.find((record) => books.mayStemFrom?.(record, body));
}

async function claim({ log, requestKey }: Creation, row: CreateRow, record: JsonObject): Promise<Made> {
  await log.write({ ...row, record_id: idOf(record), earlier_ids: '[]', quiet_until: 0 });
  return { record, seenBefore: false, fromOtherData: row.request_key !== requestKey };
}

/** Finding nothing proves nothing while the service may still be at an earlier request. Says whether to look again. */
async function letEarlierRequestsEnd(
  { books, log, unique, clock, signal }: Creation,
  lookedAt: number,
): Promise<boolean> {
  const rows = [books.repeatsSafely ? undefined : await log.own(), ...(unique ? await log.others() : [])];
  const until = Math.max(0, ...rows.map((row) => row?.quiet_until ?? 0));
  if (until <= lookedAt) return false;
  const waitMs = until - clock.now();
  if (waitMs > SETTLING_MS) {
    const message = `${books.title} may still be working on an earlier request for this record, so it is not sent again for ${Math.ceil(waitMs / SECOND)} s.`;
    throw new SheafError('outcome_unknown', message, { transient: true, retryAfterMs: waitMs });
  }
  signal.throwIfAborted();
  await new Promise<void>((resolve) => {
    const callOff = clock.at(until, resolve);
    signal.addEventListener('abort', () => resolve(callOff()), { once: true });
  });
  signal.throwIfAborted();
  return true;
}

async function send(creation: Creation): Promise<Made> {
  const { books, entity, identity, log, signal } = creation;
  const earlier = await log.own();
  if (earlier && !identity && !books.repeatsSafely) {
    const fix = 'Look there, and start a new run if it is missing. With "unique", Sheaf can look for itself.';
    throw new SheafError('outcome_unknown', `${books.title} may or may not have made this record. ${fix}`);
  }
  const body = await creation.body();
  const row = await logRequest(creation, earlier);
  try {
    return await claim(creation, row, await books.create(entity, body, row.request_id));
  } catch (error) {
    if (signal.aborted || !(error instanceof SheafError)) throw error;
    if (error instanceof UnknownOutcome) return afterUnknownOutcome(creation, row, error);
    // A refused line can leave its header behind, and a repeat can be refused because the first one arrived.
    const made = !error.transient && (earlier || books.drafts) && (await recover(creation, row));
    if (made) return made;
    await (earlier ? log.write(earlier) : log.forget());
    throw error;
  }
}

async function logRequest(creation: Creation, earlier: CreateRow | undefined): Promise<CreateRow> {
  const { books, entity, identity, log, clock } = creation;
  const alike = identity && !earlier ? await lookUp(books, entity, identity) : [];
  const now = clock.now();
  // A request id is answered as it was the first time, even if that was a failure. So it is given up once that is safe.
  if (earlier && (!identity || now < earlier.created_at + LONGEST_WORK_MS)) {
    return log.write({ ...earlier, quiet_until: now + SETTLING_MS });
  }
  return log.write({
    request_key: creation.requestKey,
    request_id: newId(),
    earlier_ids: earlier?.earlier_ids ?? JSON.stringify(alike.map(idOf)),
    record_id: null,
    quiet_until: now + SETTLING_MS,
    created_at: now,
  });
}

async function afterUnknownOutcome(
  creation: Creation,
  sent: CreateRow,
  error: UnknownOutcome,
): Promise<Made> {
  const { books, log, clock } = creation;
  const made = await recover(creation, await log.write({ ...sent, quiet_until: clock.now() + error.busyMs }));
  if (made) return made;
  const retryAfterMs = Math.max(error.retryAfterMs ?? 0, books.repeatsSafely ? 0 : error.busyMs);
  throw new SheafError(error.code, error.message, { transient: true, retryAfterMs });
}
