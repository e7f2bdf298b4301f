import type { App } from '../../app/app.js';
import type { SheafError } from '../../core/errors.js';
import { type Family, membersOf, PATIENCE_MS, untilQuiet } from './family.js';

/** What became of one item's start. Only ids are held, so memory stays flat however long the batch is. */
export type Started = Family | SheafError;

export interface Batch<Item> {
  items: Item[];
  /** How many may be at work at once. One that waits leaves its place to the next. */
  parallel: number;
  signal: AbortSignal;
  start(item: Item): Promise<Started>;
  /** Called in the items' order, when nothing more will happen to the item soon. */
  report(item: Item, started: Started): Promise<void>;
  onProgress(done: number): void;
}

/** Starts the items in order and reports them in order. Gives how many were started. */
export async function runBatch<Item>(app: App, batch: Batch<Item>): Promise<number> {
  const failed = new AbortController();
  const signal = AbortSignal.any([batch.signal, failed.signal]);
  const guarded = (work: Promise<void>) => work.catch((error) => failed.abort(error));
  const quiet = async (started: Started, patienceMs: number) => {
    if ('runId' in started) await untilQuiet(app, started, patienceMs, signal);
  };

  const atWork = new Set<Promise<void>>();
  /** A later item may end an earlier one's wait, so from the first that waits, reports are held to the end. */
  const held: [Item, Started][] = [];
  let reporting = Promise.resolve();
  let [begun, done] = [0, 0];

  const reportOrHold = async (item: Item, started: Started) => {
    await quiet(started, PATIENCE_MS);
    if (held.length > 0 || (await isUnfinished(app, started))) held.push([item, started]);
    else await batch.report(item, started);
    batch.onProgress(done);
  };
  const startAll = async () => {
    for (const item of batch.items) {
      while (atWork.size >= batch.parallel) await Promise.race(atWork);
      if (signal.aborted) return;
      const started = await batch.start(item);
      begun++;
      const work = guarded(quiet(started, 0)).then(() => {
        atWork.delete(work);
        batch.onProgress(++done);
      });
      atWork.add(work);
      reporting = guarded(reporting.then(() => reportOrHold(item, started)));
    }
  };

  batch.onProgress(0);
  await guarded(startAll());
  await Promise.all([...atWork, reporting]);
  for (const [item, started] of held) {
    await quiet(started, PATIENCE_MS);
    await batch.report(item, started);
  }
  failed.signal.throwIfAborted();
  return begun;
}

async function isUnfinished(app: App, started: Started): Promise<boolean> {
  return 'runId' in started && (await membersOf(app, started)).some((run) => run.finished_at === null);
}
