import { Alarm } from '../core/alarm.js';
import { SECOND } from '../core/clock.js';
import { messageOf } from '../core/errors.js';
import { nextToWake } from '../runs/ownership.js';
import type { Crew } from './crew.js';
import type { Presence } from './presence.js';
import type { Services } from './services.js';

/** How soon work that another process made due is noticed. Our own is noticed at once. */
const POLL_MS = 250;
const HEARTBEAT_MS = 5 * SECOND;
const BATCH = 200;

/** Decides when this process advances which run. The runs table is the truth; this only points at it. */
export interface Dispatcher {
  start(): Promise<void>;
  /** A run is due at this time, or has just been recorded. */
  expect(runId: string, time: number): void;
  stop(): Promise<void>;
}

/** Dispatch straight from the runs table, with one timer for all waiting runs. */
export class TableDispatcher implements Dispatcher {
  private readonly polling: Alarm;
  private readonly heartbeat: Alarm;

  constructor(
    private readonly services: Services,
    private readonly crew: Crew,
    private readonly presence: Presence,
    /** If given, only these runs are advanced. */
    private readonly only: ReadonlySet<string> | undefined,
  ) {
    this.polling = new Alarm(services.clock, () => this.keepGoing(() => this.poll(), POLL_MS));
    this.heartbeat = new Alarm(services.clock, () => this.keepGoing(() => this.beat(), HEARTBEAT_MS));
    crew.onRoom = () => this.polling.ringBy(services.clock.now());
  }

  async start(): Promise<void> {
    await this.presence.freeOrphans((id) => this.crew.isDriving(id));
    this.heartbeat.ringBy(this.services.clock.now() + HEARTBEAT_MS);
    this.polling.ringBy(this.services.clock.now());
  }

  expect(_runId: string, time: number): void {
    this.polling.ringBy(time);
  }

  async stop(): Promise<void> {
    await Promise.all([this.polling.stop(), this.heartbeat.stop()]);
  }

  private async beat(): Promise<number> {
    await this.presence.renew();
    await this.presence.freeOrphans((id) => this.crew.isDriving(id));
    this.polling.ringBy(this.services.clock.now());
    return Infinity;
  }

  /** Takes up what is due, and gives the time at which the next run will be. */
  private async poll(): Promise<number> {
    const now = this.services.clock.now();
    const upcoming = await this.upcoming();
    const due = upcoming.filter((run) => run.wake_at <= now);
    for (const { id, owner } of due) if (owner !== null) this.crew.nudge(id);
    const taken = await this.crew.takeUp(due.filter(({ owner }) => owner === null).map(({ id }) => id));
    if (taken > 0 && due.length >= BATCH) return now;
    return upcoming.reduce((next, { wake_at }) => (wake_at > now ? Math.min(next, wake_at) : next), Infinity);
  }

  private async upcoming() {
    const { read } = this.services.db;
    if (!this.only) return nextToWake(read, this.presence.id, BATCH);
    const ids = [...this.only];
    const found = [];
    for (let from = 0; from < ids.length; from += BATCH) {
      found.push(...(await nextToWake(read, this.presence.id, BATCH, ids.slice(from, from + BATCH))));
    }
    return found;
  }

  private async keepGoing(job: () => Promise<number>, intervalMs: number): Promise<number> {
    const { clock, log } = this.services;
    const started = clock.now();
    try {
      return Math.min(await job(), started + intervalMs);
    } catch (error) {
      log.warn({ reason: messageOf(error) }, 'Looking for due runs failed, and will be tried again');
      return clock.now() + Math.max(intervalMs, SECOND);
    }
  }
}
