import type { DocumentRecord } from '../api/runs.js';
import { SheafError } from '../core/errors.js';
import type { RunState } from './run-state.js';
import type { Services } from './services.js';

/** What a node may know of its run. */
export interface RunFacts {
  id: string;
  workspaceId: string;
  workflowId: string;
  /** The workflow's slug. */
  workflow: string;
  chainId: string;
  dryRun: boolean;
  /** Whatever the node stores of the run's data must be encrypted. */
  sealed: boolean;
  document: DocumentRecord | null;
}

/** What an outside step has while it works. It has no transaction and no scope: all was rendered before. */
export interface OutsideContext<Config> {
  config: Config;
  node: string;
  run: RunFacts;
  /** The pages that its input carried, if not all. */
  pages: number[] | undefined;
  services: Services;
  /** The same for every attempt, and for the same request in any retry of the run. */
  idempotencyKey: string;
  /** From 1. An attempt that was cut off by a crash is made again under the same number. */
  attempt: number;
  /** Even a transient failure would now fail the step. */
  isLastAttempt: boolean;
  /** Aborted when the process gives the run up. */
  signal: AbortSignal;
}

export function factsOf({ run, slug, document }: RunState): RunFacts {
  return {
    id: run.id,
    workspaceId: run.workspace_id,
    workflowId: run.workflow_id,
    workflow: slug,
    chainId: run.chain_id,
    dryRun: run.dry_run === 1,
    sealed: run.sealed === 1,
    document,
  };
}

export function requireDocument({ document }: RunFacts): DocumentRecord {
  if (document) return document;
  throw new SheafError('no_document', 'This step needs a document, but the run was started without a file.');
}
