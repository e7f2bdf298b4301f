import { SECOND } from '../../core/clock.js';
import { cronOf, type ScheduleConfig } from '../../nodes/triggers/schedule.js';

/** Validation refuses an expression that never fires, so there always is a next tick. */
export function tickAfter({ cron, timezone }: ScheduleConfig, time: number): number {
  return (cronOf(cron, timezone).nextRun(new Date(time)) as Date).getTime();
}

/** The last tick up to `now`, given that one was due at `due`. */
export function latestTick({ cron, timezone }: ScheduleConfig, due: number, now: number): number {
  const nextSecond = now - (now % SECOND) + SECOND;
  const [latest] = cronOf(cron, timezone).previousRuns(1, new Date(nextSecond));
  return Math.max(due, latest?.getTime() ?? due);
}
