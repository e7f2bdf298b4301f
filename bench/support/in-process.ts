import { hasEnded, type RunRecord } from '../../src/api/runs.js';
import { type App, type AppOptions, openApp } from '../../src/app/app.js';
import { type Environment, readSettings } from '../../src/app/settings.js';
import type { Json } from '../../src/core/json.js';
import type { WorkflowRow } from '../../src/db/tables/workspaces.js';
import type { WorkflowFile } from '../../src/definition/file.js';

const log = { info: () => {}, warn: console.error, error: console.error };

export async function withApp<T>(
  folder: string,
  { env = {}, advances = 'all' }: { env?: Environment; advances?: AppOptions['advances'] },
  work: (app: App) => Promise<T>,
): Promise<T> {
  const app = await openApp({ settings: readSettings(folder, env), log, advances });
  return work(app).finally(() => app.close());
}

export async function apply(app: App, file: object): Promise<WorkflowRow> {
  const options = { createStores: true, activate: true };
  const [saved] = await app.db.transaction((tx) =>
    app.workflows.saveByName(tx, app.defaultWorkspaceId, [file as WorkflowFile], options),
  );
  if (!saved) throw new Error('Nothing was saved.');
  return saved.workflow;
}

/** A run that fails ends the benchmark, so no figure is ever that of work not done. */
export async function completed(app: App, started: RunRecord): Promise<RunRecord> {
  const record = hasEnded(started)
    ? started
    : await app.engine.watchers.until(app.defaultWorkspaceId, started.id, hasEnded);
  if (record.status !== 'completed') throw new Error(`A run ${record.status}: ${record.error?.message}`);
  return record;
}

export async function run(app: App, workflow: WorkflowRow, payload: Json = {}): Promise<RunRecord> {
  return completed(app, await app.engine.start({ workflow, input: { payload } }));
}

export function expectEqual(actual: unknown, expected: unknown): void {
  if (actual !== expected) throw new Error(`The benchmark got ${actual} where ${expected} is right.`);
}
