import { createRequire } from 'node:module';
import type { Cron } from 'croner';
import { z } from 'zod';
import { isoTime } from '../../core/clock.js';
import { isObject } from '../../core/json.js';
import { CRON_DIALECT } from '../../definition/cron.js';
import { defineNode } from '../../engine/node.js';

const CRON_FORM = 'Give minute, hour, day, month and weekday, such as "0 6 1 * *" for 06:00 on the 1st.';

export const scheduleConfig = z.strictObject({
  cron: z.string().trim().superRefine(checkCron).meta({
    title: 'Cron expression',
    description: 'Minute, hour, day of the month, month and weekday: "0 6 1 * *" is 06:00 on the 1st.',
  }),
  timezone: z
    .string()
    .refine(isTimeZone, 'is not a known time zone. Give a name such as Europe/Berlin or America/New_York')
    .default('UTC')
    .meta({ title: 'Time zone', description: 'Whose clocks the expression goes by, such as Europe/Berlin.' }),
});

export type ScheduleConfig = z.infer<typeof scheduleConfig>;

/** Only works out times: it sets no timer. */
export function cronOf(cron: string, timezone: string): Cron {
  // Loaded on first use, but validation cannot await an import.
  const croner: typeof import('croner') = createRequire(import.meta.url)('croner');
  return new croner.Cron(cron, { ...CRON_DIALECT, timezone });
}

function checkCron(cron: string, context: z.RefinementCtx): void {
  const fault = cronFault(cron);
  if (fault) context.addIssue({ code: 'custom', message: `${fault}. ${CRON_FORM}` });
}

function cronFault(cron: string): string | undefined {
  const malformed = 'is not a cron expression';
  // The library would take text with a colon for a single date.
  if (cron === '' || cron.includes(':')) return malformed;
  try {
    return cronOf(cron, 'UTC').nextRun(new Date(0)) ? undefined : 'names a day that never comes';
  } catch {
    return malformed;
  }
}

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat('en', { timeZone });
    return true;
  } catch {
    return false;
  }
}

export const scheduleNode = defineNode({
  type: 'schedule',
  kind: 'local',
  category: 'trigger',
  label: 'Schedule',
  description:
    'Starts a run at set times: once per tick however many servers run, and once after downtime. The payload is scheduledFor, the time of the tick.',
  config: scheduleConfig,
  // A run that is started by hand has no tick, and the nodes after this one still need a time.
  run: ({ input, now }) => ({ payload: isObject(input) ? { scheduledFor: isoTime(now), ...input } : input }),
});
