import { Alarm } from '../core/alarm.js';
import { HOUR, MINUTE, SECOND } from '../core/clock.js';
import { messageOf } from '../core/errors.js';
import { claimTurn } from '../db/settings.js';
import { sendDueNotices } from '../reviews/notices.js';
import type { App } from './app.js';
import { sweep } from './retention.js';

const NOTICES_EVERY_MS = SECOND;
const SWEEP_EVERY_MS = HOUR;

/** The recurring work of a server: review notices, and retention. */
export function startUpkeep(app: App): { stop(): Promise<void> } {
  const stopping = new AbortController();
  const sweepIfDue = async () => {
    if (await claimTurn(app.db, 'next_sweep', app.clock.now(), SWEEP_EVERY_MS))
      await sweep(app, stopping.signal);
  };
  const alarms = [
    every(app, NOTICES_EVERY_MS, 'Sending review notices', () => sendDueNotices(app, stopping.signal)),
    every(app, MINUTE, 'Removing what is past retention', sweepIfDue),
  ];
  return {
    async stop() {
      stopping.abort();
      await Promise.all(alarms.map((alarm) => alarm.stop()));
    },
  };
}

function every({ clock, log }: App, intervalMs: number, what: string, job: () => Promise<void>): Alarm {
  const alarm = new Alarm(clock, async () => {
    const started = clock.now();
    await job().catch((error) =>
      log.warn({ reason: messageOf(error) }, `${what} failed, and will be tried again`),
    );
    return started + intervalMs;
  });
  alarm.ringBy(clock.now() + intervalMs);
  return alarm;
}
