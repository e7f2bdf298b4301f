import { z } from 'zod';
import { DAY, SECOND } from '../../core/clock.js';

export const LONGEST_WAIT_SECONDS = (3660 * DAY) / SECOND;

export const timeoutSeconds = z.number().positive().max(LONGEST_WAIT_SECONDS).optional().meta({
  title: 'Timeout (seconds)',
  description: 'After this long the timeout port fires. Without it, the wait has no end.',
});

export function secondsFrom(now: number, seconds: number | undefined): number | undefined {
  return seconds === undefined ? undefined : now + Math.round(seconds * SECOND);
}
