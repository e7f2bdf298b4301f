import { hasEnded, type RunRecord, type RunSummary, type StepRecord } from '../../api/runs.js';
import { oneLine, outline, shortTime, table } from '../terminal/layout.js';

const STEP_WIDTH = 80;

export function errorLine({ error }: Pick<RunSummary, 'error'>): string[] {
  if (!error) return [];
  return outline(error.node === null ? error.message : `${error.node}: ${error.message}`);
}

const AWAITED: Record<string, string> = {
  review: 'for a review',
  resume: 'for a call to its resume link',
  correlate: 'for its counterpart',
  child: 'for another run',
};

function waitOf({ waitsFor, wakesAt, error }: StepRecord): string {
  const parts = [waitsFor && AWAITED[waitsFor], wakesAt && `until ${shortTime(wakesAt)} UTC`];
  const until = parts.filter(Boolean).join(', ') || 'for a step of its body';
  return error ? `${until}, to try again after: ${error.message}` : until;
}

/** What a run came to: its error, what it waits for, or its output. */
export function resultLines(run: RunRecord): string[] {
  if (run.error) return errorLine(run);
  if (hasEnded(run)) return run.output === null ? [] : outline(run.output);
  const waiting = run.steps.filter(({ status }) => status === 'waiting');
  return waiting.map((step) => `${step.node} waits ${waitOf(step)}`);
}

function detailOf(step: StepRecord): string {
  if (step.status === 'waiting') return waitOf(step);
  return step.error?.message ?? oneLine(step.payload, STEP_WIDTH);
}

function statusOf({ status, origin, attempts }: StepRecord): string {
  const remarks = [origin, attempts > 1 && `${attempts} attempts`].filter(Boolean);
  return remarks.length > 0 ? `${status} (${remarks.join(', ')})` : status;
}

export function stepLines(steps: StepRecord[]): string[] {
  const rows = steps.map((step) => {
    const item = step.position ? `[${step.position.join('][')}]` : '';
    return [step.node + item, statusOf(step), detailOf(step)];
  });
  return table([], rows, STEP_WIDTH);
}
