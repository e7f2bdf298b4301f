import type { ReviewRecord } from '../api/reviews.js';
import { isoTime } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import type { Json } from '../core/json.js';
import { type Paged, toPage } from '../core/page.js';
import { checkedJson } from '../core/payload.js';
import type { Transaction } from '../db/database.js';
import { evidenceFor } from '../reviews/evidence.js';
import {
  closeReview,
  getReview,
  type JoinedReview,
  listReviews,
  type ReviewFilter,
  updatePending,
} from '../reviews/review-rows.js';
import { checkedChanges, refusalFor } from '../reviews/rules.js';
import { type Actor, type ReviewTask, reviewSignal, type Verdict } from '../reviews/task.js';
import { joinedDocument, joinedSlug } from '../runs/history.js';
import { lockRun } from '../runs/run-rows.js';
import type { App } from './app.js';
import { correctionOf } from './corrections.js';

/** Runs in the transaction of the change, so that an audit entry commits with what it records. */
export type Alongside = (tx: Transaction, review: ReviewRecord) => Promise<void>;

/** What people do with reviews. A decision and the signal to its run are one commit. */
export class Reviews {
  constructor(private readonly app: App) {}

  async list(workspaceId: string, actor: Actor, filter: ReviewFilter): Promise<Paged<ReviewRecord>> {
    const rows = await listReviews(this.app.db.read, workspaceId, {
      ...filter,
      openOnly: actor.role === 'viewer',
    });
    return toPage(
      rows,
      filter.limit,
      (row) => row.id,
      (row) => this.toRecord(row, actor),
    );
  }

  async get(workspaceId: string, actor: Actor, id: string): Promise<ReviewRecord> {
    const row = await getReview(this.app.db.read, workspaceId, id);
    if (row.sealed && actor.role === 'viewer') {
      throw new SheafError(
        'forbidden',
        'This review belongs to a run with sensitive data, which viewers cannot read.',
      );
    }
    return this.toRecord(row, actor);
  }

  approve(
    workspaceId: string,
    actor: Actor,
    id: string,
    given: { data?: Json; note?: string },
    alongside?: Alongside,
  ) {
    return this.change(workspaceId, actor, id, alongside, async (tx, row, task) => {
      const data = given.data === undefined ? task.data : given.data;
      checkedJson(data, 'The approved data');
      const decision = {
        approved: true,
        data,
        changes: checkedChanges(task, data),
        note: given.note ?? null,
      };
      const verdict = await this.decide(tx, row, actor, decision);
      const correction = correctionOf(row, task, verdict);
      if (correction) await this.app.lessons.note(tx, workspaceId, correction);
    });
  }

  reject(workspaceId: string, actor: Actor, id: string, given: { note?: string }, alongside?: Alongside) {
    return this.change(workspaceId, actor, id, alongside, (tx, row, { data }) =>
      this.decide(tx, row, actor, { approved: false, data, changes: [], note: given.note ?? null }),
    );
  }

  /** Keeps edits that are not yet a decision. Null discards them. */
  saveDraft(workspaceId: string, actor: Actor, id: string, data: Json) {
    return this.change(workspaceId, actor, id, undefined, async (tx, row) => {
      const draft =
        data === null ? null : this.app.codec.wrap(checkedJson(data, 'The draft'), row.sealed === 1);
      await updatePending(tx, id, { draft });
    });
  }

  /** Assigning says who should look, not who may decide, so anyone who works on reviews may do it. */
  assign(workspaceId: string, actor: Actor, id: string, email: string | null, alongside?: Alongside) {
    return this.app.db.transaction(async (tx) => {
      const { task } = await this.pending(tx, workspaceId, id);
      const tellsThem =
        email !== null && task.notify !== null && email.toLowerCase() !== actor.email?.toLowerCase();
      const notice = tellsThem ? { notice_at: this.app.clock.now() } : {};
      await updatePending(tx, id, { assignee: email?.toLowerCase() ?? null, ...notice });
      return this.finish(tx, workspaceId, actor, id, alongside);
    });
  }

  private change(
    workspaceId: string,
    actor: Actor,
    id: string,
    alongside: Alongside | undefined,
    make: (tx: Transaction, row: JoinedReview, task: ReviewTask) => Promise<unknown>,
  ): Promise<ReviewRecord> {
    return this.app.db.transaction(async (tx) => {
      const { row, task } = await this.pending(tx, workspaceId, id);
      const refusal = refusalFor(task, actor);
      if (refusal) throw new SheafError('forbidden', refusal);
      await make(tx, row, task);
      return this.finish(tx, workspaceId, actor, id, alongside);
    });
  }

  private async finish(
    tx: Transaction,
    workspaceId: string,
    actor: Actor,
    id: string,
    alongside: Alongside | undefined,
  ) {
    const record = this.toRecord(await getReview(tx, workspaceId, id), actor);
    await alongside?.(tx, record);
    return record;
  }

  /** The run's lock settles every race: with another decision, with the timeout, and with a cancellation. */
  private async pending(tx: Transaction, workspaceId: string, id: string) {
    await lockRun(tx, (await getReview(tx, workspaceId, id)).run_id);
    const row = await getReview(tx, workspaceId, id);
    if (row.status === 'pending') return { row, task: this.app.codec.decode<ReviewTask>(row.task) };
    const verdict = row.decision === null ? undefined : this.app.codec.decode<Verdict>(row.decision);
    const how = verdict
      ? `was already ${row.status} by ${verdict.by} at ${verdict.at}`
      : `is closed: ${row.status.replace('_', ' ')}`;
    throw new SheafError('review_closed', `This review ${how}.`);
  }

  private async decide(
    tx: Transaction,
    row: JoinedReview,
    actor: Actor,
    decision: Omit<Verdict, 'by' | 'byId' | 'at'>,
  ): Promise<Verdict> {
    const { clock, codec, engine } = this.app;
    const verdict = { by: actor.email ?? actor.name, byId: actor.id, at: isoTime(clock.now()), ...decision };
    await closeReview(
      tx,
      row.id,
      decision.approved ? 'approved' : 'rejected',
      clock.now(),
      codec.encode(verdict, row.sealed === 1),
    );
    await engine.intake.signal(tx, { runId: row.run_id, name: reviewSignal(row.id), payload: verdict });
    return verdict;
  }

  private toRecord(row: JoinedReview, actor: Actor): ReviewRecord {
    const { codec } = this.app;
    const task = codec.decode<ReviewTask>(row.task);
    const verdict = row.decision === null ? undefined : codec.decode<Verdict>(row.decision);
    const reading = task.extraction?.metadata.reading;
    return {
      id: row.id,
      runId: row.run_id,
      workflow: joinedSlug(row),
      workflowId: row.workflow_id,
      node: row.node,
      status: row.status,
      sensitive: row.sealed === 1,
      document: joinedDocument(row),
      pages: task.pages,
      related: task.related ?? [],
      instructions: task.instructions,
      data: verdict ? verdict.data : task.data,
      draft: row.draft === null ? null : codec.decode(row.draft),
      reasons: task.reasons,
      ...evidenceFor(task),
      reading: typeof reading === 'string' ? reading : null,
      assignee: row.assignee,
      approvers: task.approvers,
      editable: task.editable,
      fields: task.fields,
      refusal: refusalFor(task, actor),
      decision: verdict
        ? { by: verdict.by, byId: verdict.byId, at: verdict.at, note: verdict.note, changes: verdict.changes }
        : null,
      createdAt: isoTime(row.created_at),
      dueAt: row.due_at === null ? null : isoTime(row.due_at),
      closedAt: row.closed_at === null ? null : isoTime(row.closed_at),
    };
  }
}
