import { getWorkspace } from '../../accounts/workspaces.js';
import { SECOND } from '../../core/clock.js';
import type { Log } from '../../core/log.js';
import { openApp } from '../app.js';
import { readSettings } from '../settings.js';
import { extractFile } from './extract.js';
import { runWorkflow } from './run.js';
import { openStore } from './store.js';
import type { Sheaf, SheafOptions } from './types.js';

const GRACE_MS = 2 * SECOND;

const warn: Log['warn'] = (_, message) => process.emitWarning(message, 'SheafWarning');

/** Sheaf in this process. Like a command, it works beside a server on the same data and advances only its own runs. */
export async function openSheaf({
  data = '.sheaf',
  workspace = 'default',
  env,
}: SheafOptions = {}): Promise<Sheaf> {
  const app = await openApp({
    settings: readSettings(data, env),
    log: { info: () => {}, warn, error: warn },
    advances: 'own',
  });
  const { id: workspaceId } = await getWorkspace(app.db.read, workspace).catch(async (error) => {
    await app.close();
    throw error;
  });
  let closed: Promise<void> | undefined;
  return {
    run: (workflow, options = {}) => runWorkflow(app, workspaceId, workflow, options),
    extract: (file, options = {}) => extractFile(app, file, options),
    store: (name, options = {}) => openStore(app, workspaceId, name, options.schema),
    close() {
      closed ??= app.close(GRACE_MS);
      return closed;
    },
  };
}
