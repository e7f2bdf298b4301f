import type { Clock } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import type { JsonObject } from '../core/json.js';
import type { Vault } from '../crypto/vault.js';
import type { Database } from '../db/database.js';
import { type Attachment, type Books, type Entity, idOf } from './books.js';
import { CreateLog } from './create-log.js';
import { createOnce, type Made } from './create-once.js';
import { departure, type Expectation, statedIn, UNEXPECTED } from './expectation.js';
import { UnknownOutcome, unlessMissing } from './faults.js';
import { inTurn } from './turns.js';
import { updateRecord } from './update.js';

const ATTACHMENT_TRIES = 3;

export interface Write {
  books: Books;
  entity: Entity;
  data: JsonObject;
  expected: Expectation;
  /** Whether a draft is to be posted. */
  post: boolean;
  file: (() => Promise<Attachment>) | undefined;
  isLastAttempt: boolean;
  signal: AbortSignal;
}

export interface Create extends Write {
  services: { db: Database; clock: Clock; vault: Vault };
  connectionId: string;
  unique: JsonObject | undefined;
  runId: string;
  stepKey: string;
  requestKey: string;
}

export interface Written {
  records: JsonObject[];
  existed?: true;
  attachment?: { attached: boolean; error: string | null } | undefined;
}

export function create(job: Create): Promise<Written> {
  const { books, entity, data, unique, services, connectionId, stepKey, signal } = job;
  const identity = books.identity(data) ?? unique;
  const values = Object.entries(unique ?? identity ?? { stepKey }).sort(([a], [b]) => (a < b ? -1 : 1));
  const texts = values.map(([field, value]) => `${field}=${String(value).trim().toLowerCase()}`);
  const subject = services.vault.digest(JSON.stringify([entity.name, texts]));
  const log = new CreateLog(services.db, { connection_id: connectionId, step_key: stepKey, subject });
  let built: Promise<JsonObject> | undefined;
  const body = () => {
    built ??= books.bodyFor(entity, data, { isNew: true, expected: job.expected });
    return built;
  };
  return inTurn(services, { connectionId, subject, owner: `${job.runId}:${stepKey}` }, signal, async () => {
    const created = await createOnce({ ...job, body, identity, log, clock: services.clock });
    if ('existing' in created) return { records: created.existing, existed: true };
    const record = (await books.settled?.(entity, created.record)) ?? created.record;
    await checkMade(job, { ...created, record });
    return finish(job, record);
  });
}

async function checkMade(job: Write, { record, seenBefore, fromOtherData }: Made): Promise<void> {
  const { books, entity } = job;
  const stated = statedIn(books, entity, job.data);
  // A retry with corrected amounts must not pass off the first try's record as its own.
  const total = job.expected.total ?? (fromOtherData && !stated.beforeTax ? stated.amount : undefined);
  const fault = departure(books, record, { ...job.expected, total });
  if (!fault) return;
  if (seenBefore || !books.drafts?.isDraft(entity, record)) throw unexpected(job, record, fault);
  await books.drafts.discard(entity, record);
  const message = `The draft in ${books.title} ${fault}, so it was deleted again. Check the tax codes.`;
  throw new SheafError(UNEXPECTED, message);
}

function unexpected({ books, entity }: Write, record: JsonObject, fault: string): SheafError {
  const message = `${entity.name} ${idOf(record)} is in ${books.title} and ${fault}. Correct or delete it there, then retry the run.`;
  return new SheafError(UNEXPECTED, message, { metadata: { record: books.shown(entity, record) } });
}

export async function update(job: Write, id: string): Promise<Written> {
  const { books, entity, data, expected } = job;
  if (entity.neutral === 'purchaseOrder' && data.status === 'closed' && books.removeOrder) {
    const order = await books.read(entity, id);
    if (order) await unlessMissing(books.removeOrder(order));
    return { records: order ? [{ ...order, status: 'Closed' }] : [] };
  }
  const body = await books.bodyFor(entity, data, { isNew: false, expected });
  const record = await updateRecord(books, entity, id, body);
  const fault = departure(books, record, expected);
  if (fault) throw unexpected(job, record, fault);
  return finish(job, record);
}

async function finish(job: Write, record: JsonObject): Promise<Written> {
  const { books, entity, file, post } = job;
  const attachment = file && (await attach(job, idOf(record), file));
  return { records: [post && books.drafts ? await books.drafts.post(entity, record) : record], attachment };
}

/** The record matters more than its attachment, so a failure here is thrown only if the step will be tried again. */
async function attach(job: Write, id: string, file: () => Promise<Attachment>) {
  const { books, entity, isLastAttempt, signal } = job;
  for (let tries = 1; ; tries++) {
    try {
      await books.attach(entity, id, await file());
      return { attached: true, error: null };
    } catch (error) {
      if (signal.aborted || !(error instanceof SheafError)) throw error;
      if (error instanceof UnknownOutcome && tries < ATTACHMENT_TRIES) continue;
      if (error.transient && !isLastAttempt) throw error;
      return { attached: false, error: error.message };
    }
  }
}
