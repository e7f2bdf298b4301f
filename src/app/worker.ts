import { once } from 'node:events';
import { SECOND } from '../core/clock.js';
import { openApp } from './app.js';
import { serviceLog } from './log.js';
import type { Settings } from './settings.js';

/** Fits in the ten seconds that a container is given to stop. */
const STEP_GRACE_MS = 8 * SECOND;

export async function workUntil(signal: AbortSignal, settings: Settings): Promise<void> {
  const log = serviceLog();
  const app = await openApp({ settings, log, advances: 'all' });
  log.info({ documentWorkers: app.pool.size }, 'Working');
  if (!signal.aborted) await once(signal, 'abort');
  log.info({}, 'Stopping');
  await app.close(STEP_GRACE_MS);
}
