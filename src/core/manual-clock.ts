import type { Clock } from './clock.js';

/** Time that stands still until it is moved. */
export class ManualClock implements Clock {
  private readonly timers = new Set<{ time: number; callback(): void }>();

  constructor(private time: number) {}

  now(): number {
    return this.time;
  }

  at(time: number, callback: () => void): () => void {
    const timer = { time, callback };
    this.timers.add(timer);
    if (time <= this.time) setTimeout(() => this.fire());
    return () => this.timers.delete(timer);
  }

  advance(ms: number): void {
    this.time += ms;
    this.fire();
  }

  private fire(): void {
    for (const timer of [...this.timers].sort((a, b) => a.time - b.time)) {
      if (timer.time <= this.time && this.timers.delete(timer)) timer.callback();
    }
  }
}
