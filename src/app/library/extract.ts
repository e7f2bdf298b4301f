import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { SheafError } from '../../core/errors.js';
import { type App, openApp } from '../app.js';
import { readSettings } from '../settings.js';
import { runWorkflow } from './run.js';
import type { Extracted, ExtractOptions, FileInput } from './types.js';

/** Runs the real node on throwaway data, so the result is what a workflow would get. The warm pool is shared. */
export async function extractFile(
  { log, pool }: App,
  file: FileInput,
  { schema = 'invoice', locale, password }: ExtractOptions,
): Promise<Extracted> {
  const config = { schema, locale, engine: 'builtin', password: password && '{{payload}}' };
  const workflow = {
    sheaf: 1,
    name: 'extract',
    nodes: { file: { type: 'upload' }, read: { type: 'extract', after: 'file', config } },
  };
  const folder = await fs.mkdtemp(path.join(os.tmpdir(), 'sheaf-'));
  try {
    const app = await openApp({ settings: readSettings(folder, {}), log, pool, advances: 'own' });
    const run = await runWorkflow(app, app.defaultWorkspaceId, workflow, {
      file,
      input: password ?? null,
    }).finally(() => app.close());
    if (run.error) throw new SheafError(run.error.code, run.error.message);
    const metadata = run.steps.at(-1)?.metadata.extract as unknown as Extracted;
    return { data: run.output as Extracted['data'], fields: metadata.fields };
  } finally {
    await fs.rm(folder, { recursive: true, force: true });
  }
}
