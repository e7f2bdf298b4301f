import type { Clock } from '../../src/core/clock.js';

export const START = Date.parse('2026-03-02T09:00:00Z');

/** Time that stands still until a test moves it. */
export class TestClock implements Clock {
  private readonly timers = new Set<{ time: number; callback: () => void }>();

  constructor(private time = START) {}

  now() {
    return this.time;
  }

  at(time: number, callback: () => void) {
    const timer = { time, callback };
    this.timers.add(timer);
    if (time <= this.time) setImmediate(() => this.fire());
    return () => {
      this.timers.delete(timer);
    };
  }

  advance(ms: number) {
    this.time += ms;
    this.fire();
  }

  private fire() {
    for (const timer of [...this.timers].sort((a, b) => a.time - b.time)) {
      if (timer.time <= this.time && this.timers.delete(timer)) timer.callback();
    }
  }
}
