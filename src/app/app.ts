import fs from 'node:fs';
import { defaultWorkspace } from '../accounts/workspaces.js';
import { type Clock, systemClock } from '../core/clock.js';
import type { Log } from '../core/log.js';
import type { Database } from '../db/database.js';
import { openDatabase } from '../db/open.js';
import { Engine, type EngineOptions } from '../engine/engine.js';
import type { NodeRegistry } from '../engine/node.js';
import type { Services } from '../engine/services.js';
import type { Resolver } from '../net/network.js';
import { NODES } from '../nodes/registry.js';
import { Pool } from '../pool/pool.js';
import { startFailureWorkflow } from './failure-workflow.js';
import { QueueLimit } from './queue-limit.js';
import { openVault } from './secret.js';
import { closeServices, createServices } from './services.js';
import { databaseLocation, dataPaths, type Settings } from './settings.js';

export interface AppOptions {
  settings: Settings;
  log: Log;
  /** Which runs this process advances. With `none` it only reads and manages data. */
  advances: EngineOptions['advances'] | 'none';
  clock?: Clock;
  nodes?: NodeRegistry;
  stretchSteps?: number;
  /** In place of the published limit on a workspace's queued runs. */
  queuedRuns?: number;
  /** False makes a process of a cluster find its work in the runs table alone. */
  usesQueue?: boolean;
  /** Looks up the hosts that workflows call, in place of DNS. */
  resolver?: Resolver;
  /** Used in place of the database that the settings name. */
  db?: Database;
  /** Another app's document pool, to share. That app closes it. */
  pool?: Pool;
}

/** Sheaf, wired together: what a command, the server and the library all start from. */
export interface App extends Services {
  settings: Settings;
  nodes: NodeRegistry;
  engine: Engine;
  queueLimit: QueueLimit;
  defaultWorkspaceId: string;
  /** Outside work in flight gets `graceMs` to finish. */
  close(graceMs?: number): Promise<void>;
}

export async function openApp(options: AppOptions): Promise<App> {
  const { settings, log, advances, clock = systemClock, nodes = NODES } = options;
  const paths = dataPaths(settings);
  fs.mkdirSync(settings.dataDir, { recursive: true, mode: 0o700 });
  const db = options.db ?? (await openDatabase(databaseLocation(settings)));
  try {
    const services = createServices({
      settings,
      db,
      vault: await openVault(db, settings),
      clock,
      log,
      nodes,
      pool: options.pool ?? new Pool({ size: settings.documentWorkers }),
      resolver: options.resolver,
    });
    const defaultWorkspaceId = (await defaultWorkspace(db, clock)).id;
    const engine: Engine = new Engine(services, nodes, {
      advances: advances === 'all' ? 'all' : 'own',
      lockFolder: settings.databaseUrl ? undefined : paths.locks,
      queue: await openQueue(options, `sheaf-${defaultWorkspaceId}`),
      stretchSteps: options.stretchSteps,
      onFailure: (tx, state) => startFailureWorkflow(services, engine.intake, tx, state),
    });
    if (advances !== 'none') await engine.begin();
    const close = async (graceMs = 0) => {
      try {
        if (advances !== 'none') await engine.end(graceMs);
      } finally {
        if (!options.pool) await services.pool.close();
        await closeServices(services);
      }
    };
    const queueLimit = new QueueLimit(services, options.queuedRuns);
    return { ...services, settings, nodes, engine, queueLimit, defaultWorkspaceId, close };
  } catch (error) {
    await db.close();
    throw error;
  }
}

async function openQueue({ settings, advances, log, usesQueue = true }: AppOptions, name: string) {
  const { databaseUrl, redisUrl } = settings;
  if (!databaseUrl || advances !== 'all' || !usesQueue) return undefined;
  const { openBullQueue } = await import('./bull-queue.js');
  return openBullQueue({ databaseUrl, redisUrl, name }, log);
}
