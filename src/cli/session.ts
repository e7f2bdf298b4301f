import fs from 'node:fs';
import type { Command } from 'commander';
import type { App, AppOptions } from '../app/app.js';
import { dataPaths, readSettings, type Settings } from '../app/settings.js';
import type { Log } from '../core/log.js';
import { usageError } from './exit.js';
import { note } from './terminal/output.js';

/** The app, opened on `--data`, and the workspace that `--workspace` names. */
export interface Session {
  app: App;
  workspaceId: string;
}

export interface SessionOptions {
  advances?: AppOptions['advances'];
  /** Without this, missing data is refused: a command in the wrong folder would find nothing, and leave a new secret key there. */
  createsData?: boolean;
}

/** Time for an outside step that is under way to finish and be recorded, so that it is not repeated. */
const GRACE_MS = 2000;

const say: Log['warn'] = (fields, message) => note(fields.reason ? `${message}: ${fields.reason}` : message);

export const commandLog: Log = { info: () => {}, warn: say, error: say };

export function settingsOf(command: Command): Settings {
  return readSettings(command.optsWithGlobals().data);
}

export function hasData(settings: Settings): boolean {
  return settings.databaseUrl !== undefined || fs.existsSync(dataPaths(settings).database);
}

/** Opens the app for one command, and closes it whatever happens. Unfinished runs are handed back. */
export async function withSession<T>(
  command: Command,
  { advances = 'none', createsData }: SessionOptions,
  body: (session: Session) => Promise<T>,
): Promise<T> {
  const settings = settingsOf(command);
  const isNew = !hasData(settings);
  if (isNew && !createsData)
    throw usageError(`There is no data in ${settings.dataDir}. Name the folder with --data.`);
  const { openApp } = await import('../app/app.js');
  const { getWorkspace } = await import('../accounts/workspaces.js');
  const app = await openApp({ settings, log: commandLog, advances });
  if (isNew) note(`Started a new data folder in ${settings.dataDir}.`);
  try {
    const workspace = await getWorkspace(app.db.read, command.optsWithGlobals().workspace);
    return await body({ app, workspaceId: workspace.id });
  } finally {
    await app.close(GRACE_MS);
  }
}
