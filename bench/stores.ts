import { sql } from 'kysely';
import type { App } from '../src/app/app.js';
import { raw } from '../src/db/copy.js';
import { storeSize } from '../src/stores/listing.js';
import { setEntry } from '../src/stores/writes.js';
import { chain, get, loop, node, save, set, withStore } from '../test/support/flows.js';
import { apply, expectEqual, run, withApp } from './support/in-process.js';
import { type Figure, inFolder, median, millisecondsOf, shown, sideBySide } from './support/measure.js';

const STORE = withStore({ amount: { type: 'number' }, note: { type: 'string' } });
const upTo = (length: number) => Array.from({ length }, (_, index) => index);
const onEmptyData = <T>(work: (app: App) => Promise<T>) => inFolder((folder) => withApp(folder, {}, work));

export async function benchStores(): Promise<Figure[]> {
  return [
    await loopOfWrites('Store Set', set({ amount: '{{payload.item}}' }, { key: 'k{{payload.item}}' })),
    await loopOfWrites('Save to store', save({ amount: '{{payload.item}}' }, { key: 'k{{payload.item}}' })),
    await queue(),
    ...(await onEmptyData(longSeries)),
  ];
}

async function entriesIn(app: App): Promise<number> {
  return (await storeSize(app.stores.reader(await app.stores.get(app.defaultWorkspaceId, 's')))).entries;
}

async function loopOfWrites(label: string, write: object): Promise<Figure> {
  const times: number[] = [];
  for (let round = 0; round < 5; round++) {
    await onEmptyData(async (app) => {
      const workflow = await apply(app, chain({ each: loop('payload.list', { write }) }, STORE));
      times.push(await millisecondsOf(() => run(app, workflow, { list: upTo(10_000) })));
      expectEqual(await entriesIn(app), 10_000);
    });
  }
  const time = median(times);
  return {
    name: `A loop of 10,000 writes (${label})`,
    measured: `${shown(time)} ms`,
    target: 'under 1,000 ms',
    met: time < 1000,
  };
}

function fillAndDrain(rows: number): Promise<void> {
  const body = {
    todo: node('getFromStore', { store: 's', mode: 'list', missingField: 'note' }),
    each: loop(
      'payload.rows',
      { done: save({ note: 'done' }, { key: '{{payload.item.key}}' }) },
      {},
      { after: 'todo' },
    ),
  };
  const file = chain(
    {
      fill: loop(
        'payload.list',
        { add: save({ amount: 1 }, { key: 'k{{payload.item}}' }) },
        { collect: false },
      ),
      drain: node('loopUntil', { condition: 'payload.count == 0' }, { body }),
    },
    { ...STORE, output: '{{drain.metadata.loopUntil.iterations}}' },
  );
  return onEmptyData(async (app) => {
    const { output } = await run(app, await apply(app, file), { list: upTo(rows) });
    expectEqual(output, rows / 50 + 1);
  });
}

async function queue(): Promise<Figure> {
  const [small = 0, large = 0] = await sideBySide(
    3,
    () => fillAndDrain(5_000),
    () => fillAndDrain(50_000),
  );
  return {
    name: 'Filling and draining a queue, 50,000 rows against 5,000',
    measured: `${shown(large / small, 1)} times (${shown(large)} ms, ${shown(small)} ms)`,
    target: 'at most 12 times',
    met: large <= 12 * small,
  };
}

async function fill(app: App, key: string, count: number): Promise<void> {
  const store = await app.stores.get(app.defaultWorkspaceId, 's');
  for (let done = 0; done < count; done += 1000) {
    await app.stores.write(store, async (writer) => {
      for (const index of upTo(1000))
        await setEntry(writer, { key, entryId: null, value: { amount: index / 100 }, runId: null });
    });
  }
}

async function longSeries(app: App): Promise<Figure[]> {
  const latest = await apply(
    app,
    chain({ read: get({ key: '{{payload.key}}', failWhenNotFound: true }) }, STORE),
  );
  await fill(app, 'short', 1000);
  await fill(app, 'long', 1_000_000);
  // Runs that arrive together share a commit, so this times the reads and not the disk.
  const read = (key: string) => () => Promise.all(upTo(200).map(() => run(app, latest, { key })));
  const [short = 0, long = 0] = await sideBySide(15, read('short'), read('long'));

  const total = await apply(
    app,
    chain({ sum: get({ key: 'long', operation: 'aggregate', function: 'total', valuePath: 'amount' }) }),
  );
  const { id } = await app.stores.get(app.defaultWorkspaceId, 's');
  const plainSum = raw(
    sql`select sum(value ->> 'amount') from store_entries where store_id = ${id} and key = 'long'`,
  );
  const [ours = 0, plain = 0] = await sideBySide(
    3,
    async () => expectEqual((await run(app, total)).output, 4_995_000),
    () => app.db.read.first(plainSum),
  );
  return [
    {
      name: 'Latest, on a key of a million entries against a thousand',
      measured: `${shown(long / short, 2)} times (${shown(long * 5)} µs, ${shown(short * 5)} µs a run)`,
      target: 'at most 2 times',
      met: long <= 2 * short,
    },
    {
      name: 'An exact total of a million entries',
      measured: `${shown(ours)} ms, beside ${shown(plain)} ms for a plain SQL sum of doubles`,
    },
  ];
}
