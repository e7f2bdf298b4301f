import type { Generated } from 'kysely';

export interface RunTables {
  /** The processes that own runs. One lease covers all the runs of a process. */
  runners: { id: string; lease_until: number };
  runs: RunRow;
  /** One row per commit: the top-level steps that changed in it, and the steps of loop items. */
  journal: { run_id: string; commit: number; steps: string | null; item_steps: string | null };
  /** The working lists of unfinished loops. */
  run_spools: { run_id: string; name: string; commit: number; items: string };
  run_inbox: { seq: Generated<number>; run_id: string; name: string; payload: string };
  downloads: { id: string; run_id: string; blob: string; sealed: number; details: string };
}

export type RunStatus = 'queued' | 'running' | 'waiting' | 'completed' | 'failed' | 'cancelled';

export interface RunRow {
  id: string;
  workspace_id: string;
  workflow_id: string;
  version: number;
  trigger: string;
  status: RunStatus;
  dry_run: number;
  mocks: number;
  sealed: number;
  document_id: string | null;
  /** The first run of the retry chain. Child runs share their parent's. */
  chain_id: string;
  /** The steps that led from that run to this child, so that a retried parent's child is known as the same. */
  call_path: string;
  depth: number;
  /** The run that waits for this one. */
  parent_id: string | null;
  retry_of: string | null;
  idempotency_key: string | null;
  request_hash: string | null;
  /** The workflow and concurrency key that the run counts against, while it is unfinished. */
  lane: string | null;
  /** A child run is `released` while it waits for a person, even if it has no lane, since its parent may have one. */
  lane_state: 'queued' | 'holding' | 'released' | null;
  owner: string | null;
  /** Rises with each change of owner. A commit under an older epoch is refused. */
  epoch: number;
  /** Owners lost since the last step ended. */
  takeovers: number;
  wake_at: number | null;
  /** It is queued for a place in a document pool, so only a process that has one free takes it up. */
  heavy: number;
  inbox_size: number;
  commits: number;
  credits: number;
  created_at: number;
  started_at: number | null;
  finished_at: number | null;
  /** What the trigger was given, until the trigger's own step holds it. */
  input: string | null;
  /** The output and the error. */
  result: string | null;
}
