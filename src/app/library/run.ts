import fs from 'node:fs';
import { hasEnded, type RunRecord } from '../../api/runs.js';
import { SECOND } from '../../core/clock.js';
import type { WorkflowFile } from '../../definition/file.js';
import { InvalidWorkflowError } from '../../definition/problem.js';
import { readSource } from '../../definition/source.js';
import { validate } from '../../definition/validate.js';
import type { Saved } from '../../workflows/workflows.js';
import type { App } from '../app.js';
import type { FileInput, RunOptions } from './types.js';

export async function runWorkflow(
  app: App,
  workspaceId: string,
  given: string | object,
  options: RunOptions,
): Promise<RunRecord> {
  const { input = {}, trigger, dryRun, mocks, waitSeconds = 60 } = options;
  const file = await checkedFile(app, workspaceId, given);
  const [{ workflow, version }] = (await app.db.transaction((tx) =>
    app.workflows.saveByName(tx, workspaceId, [file], { createStores: !dryRun }),
  )) as [Saved];
  const document = options.file && (await receive(app, options.file));
  const started = await app.engine.start({
    workflow,
    version,
    trigger,
    dryRun,
    mocks,
    input: { payload: input },
    document: document || null,
  });
  if (hasEnded(started)) return started;
  const patience = app.clock.now() + waitSeconds * SECOND;
  const isDone = (run: RunRecord) =>
    hasEnded(run) || (run.status === 'waiting' && app.clock.now() >= patience);
  return app.engine.watchers.until(workspaceId, started.id, isDone);
}

async function checkedFile(app: App, workspaceId: string, given: string | object): Promise<WorkflowFile> {
  const isPath = typeof given === 'string';
  const source = readSource(isPath ? await fs.promises.readFile(given, 'utf8') : JSON.stringify(given));
  const resources = await app.workflows.resources(app.db.read, workspaceId);
  const problems =
    source.value === undefined ? source.problems : validate(source.value, app.nodes, resources);
  if (problems.length > 0)
    throw new InvalidWorkflowError(isPath ? given : 'This', isPath ? source.locate(problems) : problems);
  return source.value as unknown as WorkflowFile;
}

async function receive({ documents }: App, file: FileInput) {
  if (typeof file !== 'string') return documents.receive(file.name, file.bytes);
  const handle = await fs.promises.open(file);
  return documents.receive(file, handle.createReadStream()).finally(() => handle.close());
}
