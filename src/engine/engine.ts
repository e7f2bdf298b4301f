import type { RunRecord } from '../api/runs.js';
import { SheafError } from '../core/errors.js';
import type { Json } from '../core/json.js';
import type { Transaction } from '../db/database.js';
import type { RunRow } from '../db/tables/runs.js';
import type { WorkflowRow } from '../db/tables/workspaces.js';
import { runNotFound } from '../runs/history.js';
import { CANCEL_SIGNAL } from '../runs/inbox.js';
import { findByIdempotencyKey, laterTries, lockRun } from '../runs/run-rows.js';
import { workflowById } from '../workflows/workflow-rows.js';
import { Crew } from './crew.js';
import { Dispatcher } from './dispatcher.js';
import { linkedRun } from './inheritance.js';
import { Intake, type NewRun } from './intake.js';
import type { NodeRegistry } from './node.js';
import { Presence } from './presence.js';
import type { RunQueue } from './queue.js';
import type { Services } from './services.js';
import { type Runtime, Stretch } from './stretch.js';
import { type Turn, takeTurn } from './turn.js';
import { Versions } from './versions.js';
import { Watchers } from './watchers.js';

const STRETCH_STEPS = 500;

export interface EngineOptions {
  /** `all` takes up every run that is due. `own` advances only the runs that this engine starts or adopts. */
  advances: 'all' | 'own';
  lockFolder?: string | undefined;
  queue?: RunQueue | undefined;
  stretchSteps?: number | undefined;
  onFailure?: Runtime['onFailure'];
}

export interface RetryOptions {
  /** Refuses a run that has had a retry. Without it, only one whose retry is still under way. */
  once?: boolean | undefined;
  /** The node that failed, unless given. */
  from?: string | undefined;
  input?: Json | undefined;
  /** The run's own version, unless given. */
  version?: number | undefined;
}

/** Starts, cancels and retries runs, and keeps them moving. It knows no node type by name. */
export class Engine {
  readonly intake: Intake;
  readonly watchers: Watchers;
  /** In `own` mode, the unfinished runs that it may advance. */
  readonly ownRuns: Set<string> | undefined;
  private readonly runtime: Runtime;
  private readonly presence: Presence;
  private readonly crew: Crew;
  private readonly dispatcher: Dispatcher;

  constructor(
    private readonly services: Services,
    registry: NodeRegistry,
    options: EngineOptions,
  ) {
    this.ownRuns = options.advances === 'own' ? new Set() : undefined;
    this.intake = new Intake(services, new Versions(services, registry), (id, isNew) =>
      this.becameDue(id, isNew),
    );
    this.watchers = new Watchers(services);
    this.runtime = {
      services,
      intake: this.intake,
      stretchSteps: options.stretchSteps ?? STRETCH_STEPS,
      admitHeavy: (runId) => this.crew.admitHeavy(runId),
      onFailure: options.onFailure,
    };
    this.presence = new Presence(services, options.lockFolder);
    this.crew = new Crew(this.runtime, this.presence.id, (turn) => this.committed(turn));
    this.dispatcher = new Dispatcher(services, this.crew, this.presence, {
      only: this.ownRuns,
      queue: options.queue,
    });
  }

  get activeRuns(): number {
    return this.crew.size;
  }

  async begin(): Promise<void> {
    await this.presence.begin();
    await this.dispatcher.start();
  }

  /** Outside work in flight gets `graceMs` to finish and be recorded. Unfinished runs are handed back. */
  async end(graceMs = 0): Promise<void> {
    await this.dispatcher.stop();
    await this.presence.end(await this.crew.stop(this.services.clock.now() + graceMs));
  }

  /**
   * Records a run and takes its first stretch in the same commit, so a short run costs one. Gives the record
   * as of that commit. A repeated idempotency key gives the first run instead.
   */
  async start(request: NewRun): Promise<RunRecord> {
    const releases: (() => void)[] = [];
    try {
      const started = await this.services.db.transaction(async (tx) => {
        const earlier = await this.earlierRun(tx, request);
        if (earlier) return earlier;
        if (this.crew.room === 0) return (await this.intake.enqueue(tx, request)).run;
        const state = await this.intake.create(tx, request, this.presence.id);
        releases.push(this.crew.reserve(state.run.id));
        return takeTurn(new Stretch(this.runtime, tx, state, new Set()), new Map());
      });
      if (!('state' in started)) return await this.services.history.record(started.workspace_id, started.id);
      const record = started.state.toRecord();
      this.ownRuns?.add(record.id);
      this.crew.carryOn(started);
      return record;
    } finally {
      for (const release of releases) release();
    }
  }

  /** Lets an `own` engine advance a run that it did not start. */
  adopt(runId: string): void {
    this.becameDue(runId, true);
  }

  async cancel(tx: Transaction, workspaceId: string, runId: string): Promise<void> {
    const run = await this.lockedRun(tx, workspaceId, runId);
    if (!(await this.intake.signal(tx, { runId, name: CANCEL_SIGNAL, payload: null }))) {
      throw new SheafError('run_ended', `The run has already ended: it is ${run.status}.`);
    }
  }

  /** Queues a linked run, and gives its id. It repeats no committed write and sends the same idempotency keys. */
  async retry(
    tx: Transaction,
    workspaceId: string,
    runId: string,
    options: RetryOptions = {},
  ): Promise<string> {
    const run = await this.lockedRun(tx, workspaceId, runId);
    if (run.finished_at === null)
      throw new SheafError('run_not_ended', `The run is still ${run.status}. Cancel it first.`);
    const later = (await laterTries(tx, run)).find(({ finished_at }) => options.once || finished_at === null);
    if (later) throw new SheafError('retry_exists', `The run has been retried already, as ${later.id}.`);
    const state = await this.intake.load(tx, run);
    const workflow = (await workflowById(tx, run.workflow_id)) as WorkflowRow;
    const { version = run.version } = options;
    const { graph } = (await this.intake.versions.runnable(tx, workflow, version, run.dry_run === 1))
      .workflow;
    const stopped = [...state.root.steps.values()].find(({ status }) => status === 'cancelled');
    const from = options.from ?? state.root.failure?.node ?? stopped?.node ?? run.trigger;
    const request = { ...linkedRun(state, graph, from, options.input), workflow, version };
    return (await this.intake.enqueue(tx, request)).run.id;
  }

  private async lockedRun(tx: Transaction, workspaceId: string, runId: string): Promise<RunRow> {
    const run = await lockRun(tx, runId);
    if (run?.workspace_id !== workspaceId) throw runNotFound(runId);
    return run;
  }

  private async earlierRun(tx: Transaction, { workflow, idempotency }: NewRun): Promise<RunRow | undefined> {
    if (!idempotency) return undefined;
    await tx.lock(`idempotency:${workflow.id}:${idempotency.key}`, 'exclusive');
    const run = await findByIdempotencyKey(tx, workflow.id, idempotency.key);
    if (!run || run.request_hash === idempotency.requestHash) return run;
    throw new SheafError('idempotency_mismatch', 'This Idempotency-Key was already used with another body.');
  }

  private becameDue(runId: string, isNew: boolean): void {
    if (isNew) this.ownRuns?.add(runId);
    this.crew.nudge(runId);
    this.dispatcher.expect(runId, this.services.clock.now());
  }

  private committed({ state }: Turn): void {
    const { id, wake_at, finished_at, heavy } = state.run;
    // A place that came free while this commit was on its way found the run not yet queued.
    if (heavy && this.crew.heavyRoom > 0) this.crew.onRoom();
    if (finished_at !== null) this.ownRuns?.delete(id);
    if (wake_at !== null && !heavy) this.dispatcher.expect(id, wake_at);
    this.watchers.committed(state);
  }
}
