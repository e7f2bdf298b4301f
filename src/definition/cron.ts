import type { CronOptions } from 'croner';

/** How a schedule's expression is read, by the server that fires it and by the editor that shows its next times. */
export const CRON_DIALECT = {
  mode: '5-or-6-parts',
  sloppyRanges: true,
  // "30 2,14 * * *" names times of day, so each fires once on the days when clocks change.
  fixedTimeRule: 'no-wildcard',
} as const satisfies CronOptions;
