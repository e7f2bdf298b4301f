import { RUN_STATUSES, type RunStatus, type RunSummary } from '../../../src/api/runs.js';
import { formatDuration, sentence } from '../ui/format.js';

export const STATUS_OPTIONS = RUN_STATUSES.map((value) => ({ value, label: sentence(value) }));

export function asStatus(text: string | undefined): RunStatus | undefined {
  return RUN_STATUSES.find((status) => status === text);
}

/** Ids begin with the time, so it is their ends that differ. */
export function shortId(id: string): string {
  return id.slice(-8);
}

export function runTitle({ id, document }: RunSummary): string {
  return document?.name ?? `Run ${shortId(id)}`;
}

export function durationOf({
  startedAt,
  finishedAt,
}: Pick<RunSummary, 'startedAt' | 'finishedAt'>): string | null {
  return startedAt && finishedAt && formatDuration(Date.parse(finishedAt) - Date.parse(startedAt));
}

/** Lists are asked for again quickly only while something in them is about to change. */
export function pollingInterval(statuses: (RunStatus | undefined)[]): number {
  return statuses.some((status) => status === 'queued' || status === 'running') ? 1500 : 15_000;
}
