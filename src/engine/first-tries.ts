import { readSteps, settledItemSteps } from '../runs/journal.js';
import { earlierTries } from '../runs/run-rows.js';
import { placeOf, type Step } from '../runs/step.js';
import type { Stretch } from './stretch.js';

/** When, and in which run, a step was first tried. */
export interface FirstTry {
  now: number;
  runId: string;
}

/** By place, the steps that earlier runs of this retry chain tried. */
export async function firstTries({ tx, services, state }: Stretch): Promise<Map<string, FirstTry>> {
  const tries = new Map<string, FirstTry>();
  for (const runId of await earlierTries(tx, state.run)) {
    const note = (step: Step) => {
      if (step.attempts > 0 && !tries.has(placeOf(step)))
        tries.set(placeOf(step), { now: step.startedAt, runId });
    };
    for (const step of await readSteps(tx, services.codec, runId)) note(step);
    for await (const { step } of settledItemSteps(tx, services.codec, runId)) note(step);
  }
  return tries;
}
