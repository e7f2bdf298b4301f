import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { issueSetupToken } from '../accounts/password-links.js';
import { type App, openApp } from '../app/app.js';
import { serviceLog } from '../app/log.js';
import type { Settings } from '../app/settings.js';
import { startUpkeep } from '../app/upkeep.js';
import { SECOND } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { type ProcessLock, tryProcessLock } from '../db/process-lock.js';
import { startIntake } from './intake/intake.js';
import { originOf, type ServerOptions, startServer } from './server.js';

export type ServeOptions = Pick<ServerOptions, 'host' | 'port' | 'smtpPort' | 'logRequests'>;

export interface ServeSteps {
  /** Runs before anything is let in. */
  prepare(app: App): Promise<void>;
  ready(facts: { origin: string; setupLink: string | undefined }): void;
}

/** Together they fit in the ten seconds that a container is given to stop. */
const REQUEST_GRACE_MS = 3 * SECOND;
const STEP_GRACE_MS = 6 * SECOND;

/** Runs a whole server until the signal, then stops taking work in before it stops doing it. */
export async function serveUntil(
  signal: AbortSignal,
  settings: Settings,
  options: ServeOptions,
  steps: ServeSteps,
) {
  const log = serviceLog();
  const lock = settings.databaseUrl ? undefined : lockDataFolder(settings);
  const stops: (() => Promise<void>)[] = [];
  let app: App | undefined;
  try {
    app = await openApp({ settings, log, advances: 'all' });
    app.links.localBase = originOf(options.host, options.port);
    await steps.prepare(app);
    const setupToken = await issueSetupToken(app);
    const intake = await startIntake(app, options);
    stops.push(intake.stop, startUpkeep(app).stop);
    const server = await startServer(app, { ...options, smtpPort: intake.smtpPort });
    stops.push(() => server.stop(REQUEST_GRACE_MS));
    log.info({ origin: server.origin, smtpPort: intake.smtpPort }, 'Listening');
    steps.ready({
      origin: server.origin,
      setupLink: setupToken && `${app.links.base}/setup?token=${setupToken}`,
    });
    if (!signal.aborted) await once(signal, 'abort');
    log.info({}, 'Stopping');
  } finally {
    await Promise.allSettled(stops.map((stop) => stop()));
    await app?.close(STEP_GRACE_MS);
    lock?.release();
  }
}

function lockDataFolder({ dataDir }: Settings): ProcessLock {
  fs.mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const lock = tryProcessLock(path.join(dataDir, 'server.lock'));
  if (lock) return lock;
  const fix = 'Stop it, give this one another --data, or use PostgreSQL to run several.';
  throw new SheafError('server_running', `Another server is already running on ${dataDir}. ${fix}`);
}
