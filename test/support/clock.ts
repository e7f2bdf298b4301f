import { ManualClock } from '../../src/core/manual-clock.js';

export const START = Date.parse('2026-03-02T09:00:00Z');

export class TestClock extends ManualClock {
  constructor(time = START) {
    super(time);
  }
}
