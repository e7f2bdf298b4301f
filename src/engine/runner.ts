import { SECOND } from '../core/clock.js';
import { DatabaseError, type Transaction } from '../db/database.js';
import type { Claim } from '../runs/ownership.js';
import { lockRun } from '../runs/run-rows.js';
import type { Launch, Report } from './outside.js';
import type { RunState } from './run-state.js';
import { type Runtime, Stretch } from './stretch.js';
import { type Turn, takeTurn } from './turn.js';

const DATABASE_RETRY_MS = SECOND;

/** Drives one run for as long as this process owns it: commit, do the outside work, commit again. */
export class Runner {
  private readonly inFlight = new Set<string>();
  private readonly reports = new Map<string, Report>();
  private readonly abort = new AbortController();
  private nudged = false;
  private draining = false;
  private wake: (() => void) | undefined;

  constructor(
    private readonly runtime: Runtime,
    readonly claim: Claim,
    private readonly onCommit: (turn: Turn) => void,
    /** The run as it stood at its last commit, if that is at hand. */
    private state?: RunState,
  ) {}

  /** Ends when the run waits or ends, when another process has taken it, or when told to stop. */
  async drive(first?: Turn): Promise<void> {
    for (let turn = first ?? (await this.commit()); turn; turn = await this.commit()) {
      this.onCommit(turn);
      if (turn.state.run.owner === null) return;
      if (!this.draining) for (const launch of turn.launches) this.launch(launch);
      if (this.draining && this.inFlight.size === 0 && this.reports.size === 0) return;
      if (!turn.yielded || this.draining) await this.nextEvent(turn.wakeAt);
    }
    this.abort.abort();
  }

  /** Something has come for the run. */
  nudge(): void {
    this.nudged = true;
    this.wake?.();
  }

  /** Starts no more outside work, and stops once what is in flight has been recorded. */
  drain(): void {
    this.draining = true;
  }

  /** Stops at once. What is in flight will be done again by the next owner. */
  abandon(): void {
    this.abort.abort();
    this.wake?.();
  }

  private launch({ key, perform }: Launch): void {
    this.inFlight.add(key);
    void perform(this.abort.signal).then((report) => {
      this.inFlight.delete(key);
      this.reports.set(key, report);
      this.nudge();
    });
  }

  private async nextEvent(time: number | null): Promise<void> {
    if (this.nudged || this.abort.signal.aborted) return;
    let callOff: (() => void) | undefined;
    await new Promise<void>((resolve) => {
      this.wake = resolve;
      if (time !== null) callOff = this.runtime.services.clock.at(time, resolve);
    });
    callOff?.();
  }

  /** While the database is down, finished outside work is kept here and offered again, so it is not repeated. */
  private async commit(): Promise<Turn | undefined> {
    const { db, log, clock } = this.runtime.services;
    while (!this.abort.signal.aborted) {
      this.nudged = false;
      const [reports, inFlight] = [new Map(this.reports), new Set(this.inFlight)];
      try {
        const turn = await db.transaction((tx) => this.stretch(tx, reports, inFlight));
        for (const key of reports.keys()) this.reports.delete(key);
        this.state = turn?.state;
        return turn;
      } catch (error) {
        if (!(error instanceof DatabaseError) || !error.passing) throw error;
        log.warn({ runId: this.claim.id, code: error.code }, error.message);
        await this.nextEvent(clock.now() + DATABASE_RETRY_MS);
      }
    }
    return undefined;
  }

  private async stretch(tx: Transaction, reports: Map<string, Report>, inFlight: Set<string>) {
    // Taken out of the runner, so that a commit which fails or is rerun starts from the journal again.
    const kept = this.state;
    this.state = undefined;
    const run = await lockRun(tx, this.claim.id);
    if (!run || run.epoch !== this.claim.epoch || run.owner === null) return undefined;
    const state = kept?.run.commits === run.commits ? kept : await this.runtime.intake.load(tx, run);
    state.run = run;
    return takeTurn(new Stretch(this.runtime, tx, state, inFlight), reports);
  }
}
