import { audit, commandLine } from '../audit/audit.js';
import { jsonArgument } from './arguments.js';
import type { Session } from './session.js';
import { table } from './terminal/layout.js';
import { note, print, printJson } from './terminal/output.js';

export async function list({ app, workspaceId }: Session, { json }: { json?: boolean }): Promise<void> {
  const all = await app.connections.list(workspaceId);
  if (all.length === 0) return note('There are no connections. Make one with: sheaf connections create');
  const rows = all.map(({ name, type, status }) => [name, type, status]);
  await (json ? printJson(...all) : print(table(['Connection', 'Type', 'Status'], rows)));
}

export async function create(
  { app, workspaceId }: Session,
  name: string,
  options: { type: string; settings: string },
): Promise<void> {
  const { type } = options;
  const settings = jsonArgument(options.settings, '--settings');
  await app.db.transaction(async (tx) => {
    const connection = await app.connections.create(tx, workspaceId, { name, type, settings });
    await audit(tx, app.clock, commandLine(workspaceId), 'connection.create', connection, { type });
  });
  await print(`Created the connection "${name}".`);
}

export async function update(
  { app, workspaceId }: Session,
  reference: string,
  options: { settings: string },
): Promise<void> {
  const changes = { settings: jsonArgument(options.settings, '--settings') };
  const { id, name } = await app.connections.get(workspaceId, reference);
  await app.db.transaction(async (tx) => {
    const connection = await app.connections.update(tx, workspaceId, id, changes);
    await audit(tx, app.clock, commandLine(workspaceId), 'connection.update', connection, {
      changed: Object.keys(changes),
    });
  });
  await print(`Updated the connection "${name}".`);
}
