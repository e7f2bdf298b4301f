import type { Clock } from './clock.js';

/** Runs a job at the earliest time asked for, and never twice at once. The job gives its own next time. */
export class Alarm {
  private time = Infinity;
  private callOff: (() => void) | undefined;
  private running: Promise<void> | undefined;
  private stopped = false;

  constructor(
    private readonly clock: Clock,
    private readonly job: () => Promise<number>,
  ) {}

  ringBy(time: number): void {
    if (this.stopped || time >= this.time) return;
    this.time = time;
    if (!this.running) this.arm();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    this.callOff?.();
    await this.running;
  }

  private arm(): void {
    this.callOff?.();
    if (this.stopped || this.time === Infinity) return;
    if (this.time > this.clock.now()) this.callOff = this.clock.at(this.time, () => this.ring());
    else this.ring();
  }

  private ring(): void {
    this.time = Infinity;
    // The job starts a moment later, so that it is known to be running by the time it asks for more.
    this.running = Promise.resolve()
      .then(this.job)
      .then((next) => {
        this.running = undefined;
        this.time = Math.min(this.time, next);
        this.arm();
      });
  }
}
