import { SheafError } from '../core/errors.js';
import type { Json } from '../core/json.js';
import type { RunError } from '../runs/step.js';
import type { LoopNode } from './node.js';
import type { OpenLoop } from './open-loop.js';
import { StepContext } from './step-context.js';
import type { StepSite } from './steps.js';
import type { Stretch } from './stretch.js';

export function beginLoop(
  site: StepSite,
  definition: LoopNode<unknown>,
  context: StepContext<unknown>,
): void {
  const { items = [], ...settings } = definition.plan(context);
  const next = definition.next(context, { passes: 0, items, results: [] });
  if (!('pass' in next)) {
    site.conclude(next);
    return;
  }
  site.startWork(settings);
  const loop = site.stretch.state.openLoop(site.frame, site.node, settings);
  for (const item of items) loop.items.push(item);
  loop.beginPass(next.pass);
}

/** Ends the current pass, and begins the next one or ends the loop. */
export async function endPass(site: StepSite, loop: OpenLoop): Promise<void> {
  const { stretch } = site;
  try {
    const result = loop.frame.lastPayload();
    loop.endPass(result);
    const next = askForNext(site, loop, result);
    const { checkpointEvery = Infinity } = loop.settings;
    if (!('pass' in next) || loop.index % checkpointEvery === 0) await commitOwnWrites(stretch, loop);
    if ('pass' in next) return loop.beginPass(next.pass);
    site.conclude(next);
  } catch (error) {
    site.fail((await commitEarlierItems(stretch, loop)) ?? error);
  }
  loop.close();
}

function askForNext({ stretch, frame, node }: StepSite, loop: OpenLoop, result: Json) {
  const context = new StepContext(stretch, frame, node, {
    payload: result,
    pages: frame.inputOf(node).pages,
  });
  const progress = { passes: loop.index, items: loop.items.items, results: loop.results.items };
  return (node.definition as LoopNode<unknown>).next(context, progress);
}

export async function failLoop(site: StepSite, loop: OpenLoop, failure: RunError): Promise<void> {
  const place = `${loop.items.items.length > 0 ? 'Item' : 'Pass'} ${loop.index}`;
  const message =
    failure.node === null ? failure.message : `${place} failed at "${failure.node}": ${failure.message}`;
  site.fail((await commitEarlierItems(site.stretch, loop)) ?? new SheafError(failure.code, message));
  loop.close();
}

/** A loop that stops early still commits the items that it finished. Gives the refusal, if one of them is refused. */
export async function commitEarlierItems(stretch: Stretch, loop: OpenLoop): Promise<SheafError | undefined> {
  try {
    await commitOwnWrites(stretch, loop);
    return undefined;
  } catch (error) {
    if (error instanceof SheafError) return error;
    throw error;
  }
}

/** Before a wait, so that finished items do not go unsaved for as long as it lasts. */
export async function checkpoint(stretch: Stretch, around: OpenLoop | undefined): Promise<void> {
  const holder = around?.holder;
  const refusal = holder && (await commitEarlierItems(stretch, holder));
  if (!refusal) return;
  for (const frame of holder.frame.withNested())
    frame.failure ??= { code: refusal.code, message: refusal.message, node: null };
}

async function commitOwnWrites(stretch: Stretch, loop: OpenLoop): Promise<void> {
  if (loop.holder === loop) await loop.held?.checkpoint(stretch.tx, (id) => stretch.openStore(id));
}
