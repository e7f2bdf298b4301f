import { getWorkspace } from '../accounts/workspaces.js';
import { SheafError } from '../core/errors.js';
import type { Transaction } from '../db/database.js';
import type { Intake } from '../engine/intake.js';
import type { RunState } from '../engine/run-state.js';
import type { Services } from '../engine/services.js';
import { workflowById } from '../workflows/workflow-rows.js';

/** Marks the failure workflow's run and all that it starts, whose own failures must not start it again. */
const FAILURE_PATH = '/$failure:';

/** Queues the workspace's failure workflow in the commit of the failure, so that none goes unreported. */
export async function startFailureWorkflow(
  { links, log }: Services,
  intake: Intake,
  tx: Transaction,
  failed: RunState,
) {
  const { run, slug, document, result } = failed;
  // A child's failure is its parent's to handle or to report.
  if (run.parent_id !== null) return;
  const { failureWorkflowId } = (await getWorkspace(tx, run.workspace_id)).settings;
  if (!failureWorkflowId || failureWorkflowId === run.workflow_id || run.call_path.includes(FAILURE_PATH))
    return;
  const workflow = await workflowById(tx, failureWorkflowId);
  if (workflow?.workspace_id !== run.workspace_id || workflow.paused) return;
  const payload = {
    runId: run.id,
    url: links.toRun(run.id),
    workflow: slug,
    version: run.version,
    error: result?.error ? { ...result.error } : null,
  };
  try {
    await intake.enqueue(tx, {
      workflow,
      trigger: ['forward', 'webhook', 'upload'],
      input: { payload, metadata: { workflow: slug, runId: run.id } },
      document,
      lineage: {
        chain_id: run.chain_id,
        call_path: FAILURE_PATH + run.id,
        depth: 0,
        parent_id: null,
        retry_of: null,
        sealed: run.sealed,
      },
    });
  } catch (error) {
    if (!(error instanceof SheafError)) throw error;
    log.warn({ runId: run.id, code: error.code }, "The workspace's failure workflow could not be started");
  }
}
