import type { Json, JsonObject } from '../core/json.js';

export type StepStatus = 'running' | 'waiting' | 'completed' | 'failed' | 'skipped' | 'cancelled';

export interface StepError {
  code: string;
  message: string;
}

export interface RunError extends StepError {
  node: string | null;
}

/** What an edge carries. Without `pages` it is the whole document. */
export interface Parcel {
  payload: Json;
  pages?: number[] | undefined;
}

/** The one way a step waits. It ends at `until`, or once every one of `signals` has come. */
export interface Wait {
  until?: number | undefined;
  signals?: string[] | undefined;
  /** The run gives up its place under a concurrency limit: the wait is for someone else and may be long. */
  yieldsPlace?: boolean | undefined;
  /** Handed back to the node when the wait ends. */
  state?: Json | undefined;
}

/**
 * A step as the journal keeps it. This is a stored format: add to it, and never change a meaning.
 * A step is never altered. Each change of status is a new record that takes the last one's place.
 */
export interface Step extends Parcel {
  node: string;
  /** The item index in each loop around it, outermost first. Absent at the top level. */
  position?: number[] | undefined;
  status: StepStatus;
  attempts: number;
  metadata: JsonObject;
  error: StepError | null;
  /** The port that fired. */
  port: string | null;
  /** For a node that fires several ports, what each of them carries. */
  branches?: Record<string, Parcel> | undefined;
  startedAt: number;
  finishedAt: number | null;
  credits: number;
  /** An outside step's rendered request, or a loop's plan. Every attempt uses it unchanged. */
  request?: Json | undefined;
  wait?: Wait | undefined;
  /** The next attempt's time, between attempts. */
  retryAt?: number | undefined;
  origin?: 'mock' | 'inherited' | undefined;
}

export function isSettled({ status }: Pick<Step, 'status'>): boolean {
  return status !== 'running' && status !== 'waiting';
}

export const placeOf = ({ node, position }: Pick<Step, 'node' | 'position'>) => `${node}@${position ?? ''}`;

/**
 * Names one attempt of one step. A commit can reach the disk and still be reported as failed; the result
 * that is then offered again matches no running attempt, so it cannot be taken for the next item's.
 */
export function attemptKey(step: Step): string {
  return `${placeOf(step)}#${step.attempts}`;
}

/** What the step sent out of a port, if that port fired. */
export function parcelOn(step: Step, port: string): Parcel | undefined {
  if (step.port === port) return step;
  return step.branches && Object.hasOwn(step.branches, port) ? step.branches[port] : undefined;
}

/** What a run was started with. */
export interface RunInput extends Parcel {
  /** Becomes the trigger's metadata. */
  metadata?: JsonObject | undefined;
}

export interface RunResult {
  output: Json;
  error: RunError | null;
}
