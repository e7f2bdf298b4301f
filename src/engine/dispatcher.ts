import { Alarm } from '../core/alarm.js';
import { SECOND } from '../core/clock.js';
import { messageOf } from '../core/errors.js';
import { nextToWake } from '../runs/ownership.js';
import type { Crew } from './crew.js';
import type { Presence } from './presence.js';
import type { RunQueue } from './queue.js';
import type { Services } from './services.js';

/** Without a queue, this is how soon work that another process made due is noticed. Our own is noticed at once. */
const POLL_MS = 250;
/** With one, the table is read only to catch lost jobs, and for document work, which workers pull when they have room. */
const SWEEP_MS = SECOND;
const HEARTBEAT_MS = 5 * SECOND;
const BATCH = 200;

export interface DispatchOptions {
  /** If given, only these runs are advanced. */
  only: ReadonlySet<string> | undefined;
  /** Spreads due runs over the processes of a cluster. */
  queue: RunQueue | undefined;
}

/** Decides when this process advances which run. The runs table is the truth, and one timer serves all its waits. */
export class Dispatcher {
  private readonly polling: Alarm;
  private readonly heartbeat: Alarm;
  private jobs: { runId: string; wakeAt: number }[] = [];
  private isStarted = false;

  constructor(
    private readonly services: Services,
    private readonly crew: Crew,
    private readonly presence: Presence,
    private readonly options: DispatchOptions,
  ) {
    const interval = options.queue ? SWEEP_MS : POLL_MS;
    this.polling = new Alarm(services.clock, () => this.keepGoing(() => this.poll(), interval));
    this.heartbeat = new Alarm(services.clock, () => this.keepGoing(() => this.beat(), HEARTBEAT_MS));
    crew.onRoom = () => this.polling.ringBy(services.clock.now());
  }

  async start(): Promise<void> {
    await this.presence.freeOrphans((id) => this.crew.isDriving(id));
    this.isStarted = true;
    this.heartbeat.ringBy(this.services.clock.now() + HEARTBEAT_MS);
    this.polling.ringBy(this.services.clock.now());
    await this.options.queue?.consume(async (runId) => {
      this.crew.nudge(runId);
      await this.crew.takeUp([runId], 'light');
    });
  }

  /** A run is due at this time. A process that only manages data holds no lease, and leaves the run to others. */
  expect(runId: string, wakeAt: number): void {
    if (!this.isStarted) return;
    const { queue } = this.options;
    const { clock } = this.services;
    if (!queue || wakeAt > clock.now()) this.polling.ringBy(wakeAt);
    if (queue && this.jobs.push({ runId, wakeAt }) === 1)
      setImmediate(() => void queue.add(this.jobs.splice(0), clock.now()));
  }

  async stop(): Promise<void> {
    await Promise.all([this.polling.stop(), this.heartbeat.stop(), this.options.queue?.close()]);
  }

  private async beat(): Promise<number> {
    await this.presence.renew();
    await this.presence.freeOrphans((id) => this.crew.isDriving(id));
    this.polling.ringBy(this.services.clock.now());
    return Infinity;
  }

  /** Takes up what is due, and gives the time at which the next run will be. */
  private async poll(): Promise<number> {
    const heavy = this.crew.heavyRoom > 0 ? await this.upcoming('heavy', this.crew.heavyRoom) : [];
    const lostSome =
      (await this.crew.takeUp(
        heavy.map(({ id }) => id),
        'heavy',
      )) < heavy.length;

    const now = this.services.clock.now();
    const upcoming = await this.upcoming('light', BATCH);
    const due = upcoming.filter((run) => run.wake_at <= now);
    for (const { id, owner } of due) if (owner !== null) this.crew.nudge(id);
    const taken = await this.crew.takeUp(
      due.filter(({ owner }) => owner === null).map(({ id }) => id),
      'light',
    );
    if (taken > 0 && due.length >= BATCH) return now;
    const soonest = lostSome ? now + POLL_MS / 10 : Infinity;
    return upcoming.reduce((next, { wake_at }) => (wake_at > now ? Math.min(next, wake_at) : next), soonest);
  }

  private async upcoming(weight: 'light' | 'heavy', limit: number) {
    const { read } = this.services.db;
    const search = { runner: this.presence.id, heavy: weight === 'heavy', limit };
    if (!this.options.only) return nextToWake(read, search);
    const ids = [...this.options.only];
    const found = [];
    for (let from = 0; from < ids.length; from += BATCH)
      found.push(...(await nextToWake(read, search, ids.slice(from, from + BATCH))));
    return found;
  }

  private async keepGoing(job: () => Promise<number>, intervalMs: number): Promise<number> {
    const { clock, log } = this.services;
    const started = clock.now();
    try {
      return Math.min(await job(), started + intervalMs);
    } catch (error) {
      log.warn({ reason: messageOf(error) }, 'Looking for due runs failed, and will be tried again');
      return clock.now() + SECOND;
    }
  }
}
