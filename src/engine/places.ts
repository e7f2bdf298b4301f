import { signalKind } from '../runs/inbox.js';
import { fillPlaces, hasBusyChild, hasPlaceFor, rouse } from '../runs/lanes.js';
import type { Wait } from '../runs/step.js';
import type { Stretch } from './stretch.js';

/** Whether the run may work now. It takes a place under its concurrency limit if it needs one and one is free. */
export async function holdsPlace({ tx, state: { run, workflow } }: Stretch): Promise<boolean> {
  if (run.lane === null) run.lane_state = null;
  if (run.lane === null || run.lane_state === 'holding' || !workflow.concurrency) return true;
  if (!(await hasPlaceFor(tx, { lane: run.lane, limit: workflow.concurrency.limit }, run))) return false;
  run.lane_state = 'holding';
  return true;
}

/**
 * A run that waits only for people, signals and counterparts gives up its place. So does one whose children all do:
 * otherwise the counterpart that a child waits for could be queued behind its parent for ever.
 */
export async function stepAside({ tx, state, runtime, now }: Stretch): Promise<void> {
  const { run, workflow } = state;
  if (workflow.concurrency?.holdWhileWaiting || (run.lane === null && run.parent_id === null)) return;
  const waits = state.waitingSteps().map((step) => step.wait);
  if (!waits.every((wait) => wait?.yieldsPlace || isForChildren(wait))) return;
  if (waits.some(isForChildren) && (await hasBusyChild(tx, run.id))) return;
  run.lane_state = 'released';
  if (run.parent_id === null) return;
  await rouse(tx, run.parent_id, now);
  runtime.intake.announce(tx, run.parent_id);
}

export async function passPlaceOn({ tx, state, runtime, now }: Stretch, lane: string): Promise<void> {
  const limit = state.workflow.concurrency?.limit ?? 1;
  for (const id of await fillPlaces(tx, { lane, limit }, now)) runtime.intake.announce(tx, id);
}

function isForChildren(wait: Wait | undefined): boolean {
  return wait?.signals?.some((name) => signalKind(name) === 'child') ?? false;
}
