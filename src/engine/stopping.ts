import { attemptKey, type Step } from '../runs/step.js';
import type { Frame } from './frame.js';
import { commitEarlierItems } from './loops.js';
import { StepContext } from './step-context.js';
import { StepSite } from './steps.js';
import type { Stretch } from './stretch.js';

/**
 * Winds a frame down after a failure or a cancellation. Outside work that is in flight is left to finish,
 * because what it did has to be recorded. Gives whether the frame is now at rest.
 */
export async function stopFrame(stretch: Stretch, frame: Frame): Promise<boolean> {
  let atRest = true;
  for (const [node, step] of frame.openSteps()) {
    if (!(await stopStep(new StepSite(stretch, frame, node), step))) atRest = false;
  }
  if (!atRest) return false;
  for (const node of frame.graph.nodes) {
    if (!frame.steps.has(node.name)) new StepSite(stretch, frame, node).skip();
  }
  return true;
}

async function stopStep(site: StepSite, step: Step): Promise<boolean> {
  const { stretch, frame, node } = site;
  if (stretch.inFlight.has(attemptKey(step))) return false;
  const loop = frame.loops.get(node.name);
  if (loop) {
    if (!(await stopFrame(stretch, loop.frame))) return false;
    const refusal = await commitEarlierItems(stretch, loop);
    if (refusal) site.fail(refusal);
    else site.cancel();
    loop.close();
    return true;
  }
  if (step.wait && node.definition.kind !== 'loop') {
    const context = new StepContext(stretch, frame, node);
    await context.runs.cancelChildren(step.wait);
    await node.definition.abandon?.(context, step.wait.state ?? null);
  }
  site.cancel();
  return true;
}
