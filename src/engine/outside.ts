import { SECOND } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { DatabaseError } from '../db/database.js';
import type { RetrySettings } from '../definition/file.js';
import { attemptKey } from '../runs/step.js';
import { conclude } from './advance.js';
import type { OutsideNode, OutsideOutcome } from './node.js';
import { factsOf } from './outside-context.js';
import { StepContext } from './step-context.js';
import { StepSite } from './steps.js';
import type { Stretch } from './stretch.js';

const DEFAULT_ATTEMPTS = 3;
const LONGEST_GAP_MS = 3600 * SECOND;

export type Report = { outcome: OutsideOutcome<unknown> } | { error: unknown };

/** An outside step whose request is about to be committed. */
export interface Launch {
  key: string;
  perform(signal: AbortSignal): Promise<Report>;
}

function* runningOutsideSteps(stretch: Stretch) {
  for (const frame of stretch.state.root.withNested()) {
    for (const [node, step] of frame.openSteps()) {
      if (step.status === 'running' && node.definition.kind === 'outside') yield { frame, node, step };
    }
  }
}

export function hasHeavyWork(stretch: Stretch): boolean {
  return [...runningOutsideSteps(stretch)].some(
    ({ node }) => (node.definition as OutsideNode<unknown, unknown>).heavy,
  );
}

/** The outside steps that are recorded as running but that nobody is working on: new ones, or a dead owner's. */
export function dueLaunches(stretch: Stretch): Launch[] {
  const launches: Launch[] = [];
  for (const { frame, node, step } of runningOutsideSteps(stretch)) {
    if (stretch.inFlight.has(attemptKey(step))) continue;
    const definition = node.definition as OutsideNode<unknown, unknown>;
    const context = {
      config: node.config,
      node: node.name,
      run: factsOf(stretch.state),
      pages: frame.inputOf(node).pages,
      services: stretch.services,
      idempotencyKey: stretch.fingerprint(frame, node, step.request ?? null),
      attempt: step.attempts,
      isLastAttempt: step.attempts >= (node.file.retry?.attempts ?? DEFAULT_ATTEMPTS),
    };
    const perform = async (signal: AbortSignal): Promise<Report> => {
      try {
        return { outcome: await definition.perform(step.request, { ...context, signal }) };
      } catch (error) {
        return { error };
      }
    };
    launches.push({ key: attemptKey(step), perform });
  }
  return launches;
}

export async function recordReports(stretch: Stretch, reports: ReadonlyMap<string, Report>): Promise<void> {
  for (const { frame, node, step } of [...runningOutsideSteps(stretch)]) {
    const report = reports.get(attemptKey(step));
    if (!report) continue;
    const site = new StepSite(stretch, frame, node);
    if ('error' in report) failOrRetry(site, step.attempts, report.error);
    else await recordOutcome(site, report.outcome);
  }
}

async function recordOutcome(site: StepSite, outcome: OutsideOutcome<unknown>): Promise<void> {
  const { stretch, frame, node } = site;
  try {
    await conclude(
      site,
      typeof outcome === 'function' ? await outcome(new StepContext(stretch, frame, node)) : outcome,
    );
  } catch (error) {
    site.fail(error);
  }
}

function failOrRetry(site: StepSite, attempts: number, thrown: unknown): void {
  // Out here a database fault undid no commit of the run's. It only spoilt this attempt.
  const error =
    thrown instanceof DatabaseError
      ? new SheafError('database_failed', thrown.message, { transient: true })
      : thrown;
  const settings = site.node.file.retry ?? {};
  if (error instanceof SheafError && error.transient && attempts < (settings.attempts ?? DEFAULT_ATTEMPTS)) {
    site.awaitRetry(site.explain(error), site.stretch.now + retryGap(settings, attempts, error.retryAfterMs));
  } else {
    site.fail(error);
  }
}

/** A gap that the workflow pins is exact. Otherwise it doubles from a second, with up to a quarter of jitter. */
export function retryGap({ waitSeconds }: RetrySettings, attemptsMade: number, retryAfterMs = 0): number {
  if (waitSeconds !== undefined) return Math.round(waitSeconds * SECOND);
  const backoff = SECOND * 2 ** (attemptsMade - 1) * (1 + Math.random() / 4);
  return Math.round(Math.min(Math.max(backoff, retryAfterMs), LONGEST_GAP_MS));
}

/** The run's owners keep dying. Whatever it is working on is the likeliest cause, so that fails. */
export function failSuspects(stretch: Stretch): void {
  const { root, run } = stretch.state;
  const message = `The process that worked on this stopped ${run.takeovers} times before it was done, so it is not tried again.`;
  const error = new SheafError('too_many_takeovers', message);
  const suspects = [...runningOutsideSteps(stretch)];
  for (const { frame, node } of suspects) new StepSite(stretch, frame, node).fail(error);
  if (suspects.length === 0) root.failure ??= { code: error.code, message, node: null };
}
