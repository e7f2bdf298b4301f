import { messageOf } from '../core/errors.js';
import { type Claim, claimRun } from '../runs/ownership.js';
import type { RunState } from './run-state.js';
import { Runner } from './runner.js';
import type { Runtime } from './stretch.js';
import type { Turn } from './turn.js';

/** Bounds memory. Runs past it stay rows in the database until there is room. */
const MOST_RUNS_AT_ONCE = 500;

/**
 * A waiting run holds no memory, but a loop that waits on every item would then read its items and results
 * again for each one. So the few loops that fell asleep last are kept.
 */
const KEPT_LOOPS = 8;

/** The runs that this process is working on. */
export class Crew {
  /** Called when a place comes free that a run may be queued for. */
  onRoom: () => void = () => {};
  private readonly runners = new Map<string, { runner: Runner; done: Promise<void> }>();
  /** Runs whose claim may be on disk before their runner exists. They must not be taken for orphans. */
  private readonly arriving = new Set<string>();
  private readonly sleepingLoops = new Map<string, RunState>();
  /** The runs that have a place for document work. */
  private readonly heavy = new Set<string>();
  private closed = false;

  constructor(
    private readonly runtime: Runtime,
    readonly owner: string,
    private readonly onCommit: (turn: Turn) => void,
  ) {}

  get size(): number {
    return this.runners.size + this.arriving.size;
  }

  get room(): number {
    return this.closed ? 0 : Math.max(MOST_RUNS_AT_ONCE - this.size, 0);
  }

  /** Two for each process of the pool, so that one run's commits overlap with another's reading. */
  get heavyRoom(): number {
    return Math.min(this.room, 2 * this.runtime.services.pool.size - this.heavy.size);
  }

  admitHeavy(runId: string): boolean {
    if (this.heavyRoom > 0) this.heavy.add(runId);
    return this.heavy.has(runId);
  }

  isDriving(runId: string): boolean {
    return this.runners.has(runId) || this.arriving.has(runId);
  }

  nudge(runId: string): void {
    this.runners.get(runId)?.runner.nudge();
  }

  /** Call inside the transaction that makes this process the run's owner, and the function returned after it. */
  reserve(runId: string): () => void {
    this.arriving.add(runId);
    return () => {
      this.arriving.delete(runId);
      if (!this.runners.has(runId)) this.freeHeavyPlace(runId);
    };
  }

  /** Carries on from a turn that is already committed. */
  carryOn(turn: Turn): void {
    const { run } = turn.state;
    if (run.owner === null) this.committed(turn);
    else this.drive({ id: run.id, epoch: run.epoch }, turn);
  }

  /**
   * Claims the runs that are due and free, and gives how many. The claim is a commit of its own, so that a
   * run which kills its process is counted even if it never commits a step.
   */
  async takeUp(runIds: string[], weight: 'light' | 'heavy'): Promise<number> {
    const { db, clock } = this.runtime.services;
    const wanted = runIds
      .filter((id) => !this.arriving.has(id))
      .slice(0, this.room)
      .filter((id) => weight === 'light' || this.admitHeavy(id))
      .sort();
    if (wanted.length === 0) return 0;
    const releases = wanted.map((id) => this.reserve(id));
    try {
      const claims = await db.transaction(async (tx) => {
        const won: (Claim | undefined)[] = [];
        for (const id of wanted) won.push(await claimRun(tx, id, this.owner, clock.now()));
        return won.filter((claim) => claim !== undefined);
      });
      for (const claim of claims) this.drive(claim);
      return claims.length;
    } finally {
      for (const release of releases) release();
    }
  }

  /** Lets outside work in flight finish until `deadline`. Gives the claims that may still be held. */
  async stop(deadline: number): Promise<Claim[]> {
    this.closed = true;
    const members = [...this.runners.values()];
    for (const { runner } of members) runner.drain();
    const abandon = () => {
      for (const { runner } of members) runner.abandon();
    };
    const { clock } = this.runtime.services;
    if (deadline <= clock.now()) abandon();
    const callOff = clock.at(deadline, abandon);
    await Promise.all(members.map(({ done }) => done));
    callOff();
    return members.map(({ runner }) => runner.claim);
  }

  private drive(claim: Claim, first?: Turn): void {
    const state = first?.state ?? this.sleepingLoops.get(claim.id);
    this.sleepingLoops.delete(claim.id);
    this.runners.get(claim.id)?.runner.abandon();
    const runner = new Runner(this.runtime, claim, (turn) => this.committed(turn), state);
    if (this.closed) runner.drain();
    const done = runner
      .drive(first)
      .catch((error) => {
        // The run stays ours on disk. The next heartbeat frees it and counts a takeover, which in the end fails its step.
        // One that cannot even be loaded is tried and logged at each heartbeat, so that a repair loses nothing.
        runner.abandon();
        this.runtime.services.log.error(
          { runId: claim.id, reason: messageOf(error) },
          'A run could not be advanced',
        );
      })
      .then(() => {
        const wasFull = this.room === 0;
        if (this.runners.get(claim.id)?.runner === runner) this.runners.delete(claim.id);
        if (!this.isDriving(claim.id)) this.freeHeavyPlace(claim.id);
        if (wasFull) this.onRoom();
      });
    this.runners.set(claim.id, { runner, done });
  }

  private freeHeavyPlace(runId: string): void {
    if (this.heavy.delete(runId)) this.onRoom();
  }

  private committed(turn: Turn): void {
    const { run, root } = turn.state;
    if (!turn.heavy) this.freeHeavyPlace(run.id);
    if (run.status === 'waiting' && root.loops.size > 0) {
      const [oldest] = this.sleepingLoops.keys();
      if (oldest !== undefined && this.sleepingLoops.size >= KEPT_LOOPS) this.sleepingLoops.delete(oldest);
      this.sleepingLoops.set(run.id, turn.state);
    }
    this.onCommit(turn);
  }
}
