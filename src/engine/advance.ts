import type { Step } from '../runs/step.js';
import type { Frame } from './frame.js';
import { beginLoop, checkpoint, endPass, failLoop } from './loops.js';
import type { Outcome } from './node.js';
import type { OpenLoop } from './open-loop.js';
import { StepContext } from './step-context.js';
import { StepSite } from './steps.js';
import { stopFrame } from './stopping.js';
import type { Stretch } from './stretch.js';

/**
 * Takes every step that can be taken in a frame without leaving the transaction. What is under way comes
 * before what is new, so a run takes its steps in the same order wherever its commits happen to fall.
 */
export async function advance(stretch: Stretch, frame: Frame): Promise<void> {
  for (const [node, step] of frame.openSteps()) {
    if (frame.failure) return;
    await carryOn(new StepSite(stretch, frame, node), step);
  }
  while (!frame.failure && !frame.finished && stretch.mayGoOn()) {
    const decision = frame.takeDecision();
    if (!decision) return;
    const site = new StepSite(stretch, frame, decision.node);
    if (decision.action === 'skip') site.skip();
    else await begin(site);
  }
}

async function begin(site: StepSite): Promise<void> {
  const { stretch, frame, node } = site;
  const { definition, file } = node;
  const { run } = stretch.state;
  if (file.disabled) return site.passThrough();
  try {
    if (file.mock && (run.dry_run || run.mocks)) return site.useMock();
    const context = new StepContext(stretch, frame, node, frame.inputOf(node), site.openedAt);
    if (definition.kind === 'local') return await conclude(site, await definition.run(context));
    if (definition.kind === 'outside') {
      await context.recallFirstTry();
      const request = await definition.prepare(context);
      const outcome = await definition.shortcut?.(request, context);
      return outcome ? await conclude(site, outcome) : site.startWork(request);
    }
    beginLoop(site, definition, context);
  } catch (error) {
    frame.loops.get(node.name)?.close();
    site.fail(error);
  }
  const loop = frame.loops.get(node.name);
  if (loop) await runLoop(site, loop);
}

export async function conclude(site: StepSite, outcome: Outcome): Promise<void> {
  site.conclude(outcome);
  if (!('wait' in outcome)) return;
  await checkpoint(site.stretch, site.frame.start.loop);
  await endWaitIfDue(site, site.step as Step);
}

async function carryOn(site: StepSite, step: Step): Promise<void> {
  const loop = site.frame.loops.get(step.node);
  if (loop) return runLoop(site, loop);
  if (step.retryAt !== undefined && step.retryAt <= site.stretch.now)
    site.startWork(step.request, step.attempts + 1);
  else await endWaitIfDue(site, step);
}

async function endWaitIfDue(site: StepSite, { wait }: Step): Promise<void> {
  const { stretch, frame, node } = site;
  if (!wait || frame.failure || node.definition.kind === 'loop') return;
  // A signal that is already here counts, even if the time has come as well.
  const signalled = wait.signals?.every((name) => stretch.inbox.has(name)) ?? false;
  if (!signalled && (wait.until === undefined || wait.until > stretch.now)) return;
  const signals = [];
  for (const name of signalled ? (wait.signals ?? []) : []) signals.push(await stretch.inbox.take(name));
  const context = new StepContext(stretch, frame, node);
  const wake = { signals: signalled ? signals : undefined, state: wait.state ?? null };
  try {
    await conclude(site, (await node.definition.resume?.(context, wake)) ?? { payload: context.input });
  } catch (error) {
    site.fail(error);
  }
}

async function runLoop(site: StepSite, loop: OpenLoop): Promise<void> {
  const { stretch } = site;
  while (site.frame.loops.get(loop.node.name) === loop) {
    await advance(stretch, loop.frame);
    const { failure, finished } = loop.frame;
    if (failure) {
      if (await stopFrame(stretch, loop.frame)) await failLoop(site, loop, failure);
      return;
    }
    if (!finished) return;
    await endPass(site, loop);
  }
}
