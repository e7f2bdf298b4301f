import { availableParallelism } from 'node:os';
import type { App } from '../../app/app.js';
import { SheafError } from '../../core/errors.js';
import { resourceUses } from '../../definition/rebind.js';
import type { NewRun } from '../../engine/intake.js';
import { getVersion, workflowById } from '../../workflows/workflow-rows.js';
import type { Session } from '../session.js';
import { clearProgress, showProgress } from '../terminal/progress.js';
import { runBatch, type Started } from './batch.js';
import { receiveFile } from './files.js';
import { Report } from './report.js';

export interface RunPlan {
  request: NewRun & { version: number };
  /** With none, there is one run with no document. */
  files: string[];
  parallel?: number | undefined;
  json?: boolean | undefined;
  signal: AbortSignal;
}

/** Refusals that every other file would meet as well. */
const ABOUT_THE_WORKFLOW = new Set(['no_trigger', 'invalid_workflow', 'workflow_not_found']);

/** Gives the exit code. */
export async function runFiles(session: Session, { request, files, parallel, json, signal }: RunPlan) {
  const { app } = session;
  const { workflow, version, dryRun = false } = request;
  const items = files.length > 0 ? files : [undefined];
  const report = new Report(session, { json, steps: items.length === 1 });
  const inOrder = await usesStore(app, workflow.id, version, new Set());
  const begun = await runBatch<string | undefined>(app, {
    items,
    parallel: parallel ?? (inOrder ? 1 : availableParallelism()),
    signal,
    start: (file) => startRun(app, request, file),
    report: (file, started) =>
      started instanceof SheafError
        ? report.refusal(file ?? workflow.slug, started, { workflow: workflow.slug, version, dryRun })
        : report.run(started, file),
    onProgress: (done) => showProgress(done, items.length),
  }).finally(clearProgress);
  return report.close({ interrupted: signal.aborted, notStarted: items.length - begun });
}

export async function startRun(app: App, request: NewRun, file: string | undefined): Promise<Started> {
  try {
    const document = file === undefined ? null : await receiveFile(app, file);
    const { id } = await app.engine.start({ ...request, document });
    return { runId: id, chainId: id, since: '' };
  } catch (error) {
    if (error instanceof SheafError && !ABOUT_THE_WORKFLOW.has(error.code)) return error;
    throw error;
  }
}

/** If it does, or a workflow that it calls does, then what a run reads depends on the runs before it. */
async function usesStore(app: App, id: string, version: number, seen: Set<string>): Promise<boolean> {
  seen.add(id);
  const { behaviour } = await getVersion(app.db.read, { id }, version);
  for (const { kind, reference } of resourceUses(behaviour.nodes, app.nodes)) {
    if (kind === 'store') return true;
    if (kind !== 'workflow' || seen.has(reference)) continue;
    const active = (await workflowById(app.db.read, reference))?.active_version;
    if (active && (await usesStore(app, reference, active, seen))) return true;
  }
  return false;
}
