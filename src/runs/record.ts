import type { DocumentRecord, RunRecord, RunSummary, StepRecord } from '../api/runs.js';
import { isoTime } from '../core/clock.js';
import type { RunRow } from '../db/tables/runs.js';
import { signalKind } from './inbox.js';
import type { RunResult, Step } from './step.js';

const optionalTime = (time: number | null | undefined) =>
  time === null || time === undefined ? null : isoTime(time);

export interface RunParts {
  run: RunRow;
  /** The workflow's slug. */
  workflow: string;
  document: DocumentRecord | null;
  result: RunResult | null;
}

export function toRunSummary({ run, workflow, document, result }: RunParts): RunSummary {
  return {
    id: run.id,
    workflow,
    workflowId: run.workflow_id,
    version: run.version,
    status: run.status,
    dryRun: run.dry_run === 1,
    trigger: run.trigger,
    sensitive: run.sealed === 1,
    parentId: run.parent_id,
    retryOf: run.retry_of,
    document,
    error: result?.error ?? null,
    credits: run.credits,
    createdAt: isoTime(run.created_at),
    startedAt: optionalTime(run.started_at),
    finishedAt: optionalTime(run.finished_at),
  };
}

export function toRunRecord(parts: RunParts, steps: Iterable<Step>): RunRecord {
  return Object.assign(toRunSummary(parts), {
    output: parts.result?.output ?? null,
    steps: Array.from(steps, toStepRecord),
  });
}

export function toStepRecord(step: Step): StepRecord {
  const record: StepRecord = {
    node: step.node,
    status: step.status,
    attempts: step.attempts,
    success: step.status === 'completed',
    payload: step.payload,
    metadata: step.metadata,
    error: step.error,
    ports: step.port === null ? Object.keys(step.branches ?? {}) : [step.port],
    credits: step.credits,
    startedAt: isoTime(step.startedAt),
    finishedAt: optionalTime(step.finishedAt),
  };
  const wakesAt = step.retryAt ?? step.wait?.until;
  if (wakesAt !== undefined) record.wakesAt = isoTime(wakesAt);
  const [signal] = step.wait?.signals ?? [];
  if (signal) record.waitsFor = signalKind(signal);
  if (step.position) record.position = step.position;
  if (step.pages) record.pages = step.pages;
  if (step.origin) record.origin = step.origin;
  return record;
}
