import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { StepRecord } from '../../api/runs.js';
import { type App, openApp } from '../../app/app.js';
import { readSettings } from '../../app/settings.js';
import { SheafError } from '../../core/errors.js';
import type { Json, JsonObject } from '../../core/json.js';
import type { WorkflowFile } from '../../definition/file.js';
import { NO_RESOURCES } from '../../definition/resources.js';
import { validate } from '../../definition/validate.js';
import { NODES } from '../../nodes/registry.js';
import type { Saved } from '../../workflows/workflows.js';
import { EXIT, usageError } from '../exit.js';
import { watchForInterrupt } from '../interrupt.js';
import type { ReadingOptions } from '../reading-options.js';
import { commandLog } from '../session.js';
import { note, printJson } from '../terminal/output.js';
import { clearProgress, showProgress } from '../terminal/progress.js';
import { runBatch, type Started } from './batch.js';
import { findFiles } from './files.js';
import { startRun } from './run-files.js';

export interface Job {
  type: 'extract' | 'parse';
  config: Record<string, Json | undefined>;
  /** The settings of a model connection for the node to use. */
  model?: JsonObject | undefined;
  paths: string[];
  options: ReadingOptions & { json?: boolean | undefined };
  /** Prints one file's result, and gives whether anyone still reads. */
  print(result: {
    file: string;
    payload: JsonObject;
    metadata: JsonObject;
    isAlone: boolean;
  }): Promise<boolean>;
}

/** Runs the real node on each file, so the result is what a workflow would get. Gives the exit code. */
export async function runSingleNode(job: Job): Promise<number> {
  const workflow = workflowFor(job);
  const files = findFiles(job.paths);
  const interrupt = watchForInterrupt();
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'sheaf-'));
  try {
    const app = await openApp({ settings: settingsFor(folder, job), log: commandLog, advances: 'own' });
    const failures = await readAll(app, workflow, files, job, interrupt).finally(() => app.close());
    if (interrupt.aborted) return EXIT.interrupted;
    return failures > 0 ? EXIT.failed : EXIT.done;
  } finally {
    clearProgress();
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** With no environment, since SHEAF_DATABASE_URL would lead back to the real data. */
function settingsFor(folder: string, { model }: Job) {
  // Whoever types a server's address on their own command line means it, also if it is private.
  const allowHosts = typeof model?.baseUrl === 'string' ? [new URL(model.baseUrl).host] : [];
  return { ...readSettings(folder, {}), allowHosts };
}

function workflowFor({ type, config, options: { ocr, languages, password } }: Job): WorkflowFile {
  // The password comes in as data, so that braces in it are not taken for a template.
  const reading = {
    ocr,
    languages: languages?.split(/[\s,+]+/),
    password: password && '{{payload.password}}',
  };
  const nodes = {
    file: { type: 'upload' },
    read: { type, after: 'file', config: { ...config, ...reading } },
  };
  const file = JSON.parse(JSON.stringify({ sheaf: 1, name: type, nodes, output: true }));
  const problems = validate(file, NODES, NO_RESOURCES);
  if (problems.length > 0)
    throw usageError(problems.map(({ message }) => message.replace(/^config\./, '--')).join('\n'));
  return file;
}

async function readAll(app: App, file: WorkflowFile, files: string[], job: Job, interrupt: AbortSignal) {
  if (job.model) {
    const connection = { name: 'model', type: 'model', settings: job.model };
    await app.db.transaction((tx) => app.connections.create(tx, app.defaultWorkspaceId, connection));
  }
  const [{ workflow }] = (await app.db.transaction((tx) =>
    app.workflows.saveByName(tx, app.defaultWorkspaceId, [file], { activate: true }),
  )) as [Saved];
  const request = { workflow, input: { payload: { password: job.options.password ?? null } } };
  const unread = new AbortController();
  const signal = AbortSignal.any([interrupt, unread.signal]);
  let failures = 0;

  const report = async (file: string, started: Started) => {
    if (signal.aborted) return;
    const { error, payload, metadata } = await outcomeOf(app, started);
    if (error) {
      failures++;
      note(`${file}: ${error.message}`);
      if (job.options.json) await printJson({ file, error: { code: error.code, message: error.message } });
      return;
    }
    const result = { payload: payload as JsonObject, metadata: metadata?.[job.type] as JsonObject };
    if (!(await job.print({ file, ...result, isAlone: files.length === 1 }))) unread.abort();
  };
  await runBatch(app, {
    items: files,
    parallel: os.availableParallelism(),
    signal,
    start: (path) => startRun(app, request, path),
    report,
    onProgress: (done) => showProgress(done, files.length),
  });
  return failures;
}

async function outcomeOf(app: App, started: Started): Promise<Partial<StepRecord>> {
  if (started instanceof SheafError) return { error: started };
  const { error, steps } = await app.history.record(app.defaultWorkspaceId, started.runId);
  return error ? { error } : (steps.find(({ node }) => node === 'read') as StepRecord);
}
