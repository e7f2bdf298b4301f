import { describe, expect, test } from 'vitest';
import {
  body,
  chain,
  get,
  loop,
  node,
  save,
  set,
  step,
  values,
  withStore,
} from '../../test/support/flows.js';
import { deferred, eventually, remote } from '../../test/support/outside.js';
import { DIALECTS, sandbox } from '../../test/support/sandbox.js';

const STORE = withStore({ n: { type: 'number' } });
const item = { n: '{{payload.item}}' };
const count = get({ operation: 'aggregate', function: 'count' });
const remove = (config) => node('store', { mode: 'delete', store: 's', key: 'k', ...config });
const numbers = async (box) => (await box.values()).map(({ n }) => n);

describe.each(DIALECTS)('loops on %s', (dialect) => {
  test('an inner loop starts afresh for each outer item, and item and index are the innermost', async () => {
    const box = await sandbox(dialect);
    const inner = loop('payload.item', {
      other: values({ item: 'not this' }),
      say: values({
        text: '{{outer.payload.index}}.{{payload.index}}={{payload.item}} of {{inner.metadata.loop.itemCount}}',
      }),
    });
    const run = await box.run(chain({ outer: loop('payload.rows', { inner }) }), {
      rows: [
        ['a', 'b', 'c'],
        ['d', 'e'],
      ],
    });
    expect(run.output.results.flatMap(({ results }) => results.map(({ text }) => text))).toEqual([
      '0.0=a of 3',
      '0.1=b of 3',
      '0.2=c of 3',
      '1.0=d of 2',
      '1.1=e of 2',
    ]);
    expect(run.steps.map(({ node }) => node)).toEqual(['start', 'outer']);
  });

  test.each([[30], [0]])('the step after a loop of %i items runs once', async (length) => {
    const box = await sandbox(dialect);
    const file = chain(
      { each: loop('payload.list', { say: values(item) }), after: set({ n: '{{payload.count}}' }) },
      STORE,
    );
    const run = await box.run(file, { list: Array(length).fill(null) });
    expect(step(run, 'each').payload.results).toHaveLength(length);
    expect(await numbers(box)).toEqual([length]);
  });

  test('item steps are paged, and can be narrowed to one item', async () => {
    const box = await sandbox(dialect, { stretchSteps: 3 });
    const run = await box.ended(
      await box.start(chain({ each: loop('[0, 1, 2, 3, 4]', { a: values(item), b: values({}) }) })),
    );
    const page = (filter) => box.app.history.itemSteps(box.workspaceId, run.id, filter);
    const first = await page({ limit: 7 });
    const rest = await page({ limit: 7, cursor: first.next });
    expect([...first.items, ...rest.items].map(({ node, position }) => node + position).join()).toBe(
      'a0,b0,a1,b1,a2,b2,a3,b3,a4,b4',
    );
    expect(rest.next).toBeNull();
    expect((await page({ limit: 7, position: [3], nodes: new Set(['a']) })).items).toMatchObject([
      { payload: { n: 3 } },
    ]);
  });

  test('reads see committed entries only, and writes are committed at each checkpoint', async () => {
    const box = await sandbox(dialect);
    const run = await box.run(
      chain({ each: loop('[1, 2, 3, 4, 5]', { write: set(item), count }, { checkpointEvery: 2 }) }, STORE),
    );
    expect(run.output.results).toEqual([0, 0, 2, 2, 4]);
    expect(await numbers(box)).toEqual([1, 2, 3, 4, 5]);
  });

  test("a failed item's own writes are dropped, inner loops' too, and the earlier items' are committed", async () => {
    const box = await sandbox(dialect);
    const inner = loop(
      'payload.item',
      { write: set(item), row: save(item, { key: 'row' }) },
      { checkpointEvery: 1 },
    );
    const run = await box.run(chain({ outer: loop('[[1, 2], [3, "x"], [5]]', { inner }) }, STORE));
    expect(run.error).toMatchObject({ node: 'outer', code: 'schema_violation' });
    expect(run.error.message).toMatch(/^Item 1 failed at "inner": Item 1 failed at "write"/);
    const entries = (await box.entries()).map(({ key, value }) => `${key}=${value.n}`);
    expect(entries.sort()).toEqual(['k=1', 'k=2', 'row=3']);
  });

  test('with ifExists fail, a second item that writes the same entry fails at once', async () => {
    const box = await sandbox(dialect);
    const write = set({ n: '{{payload.index}}' }, { entryId: '{{payload.item}}', ifExists: 'fail' });
    const run = await box.run(chain({ each: loop('["a", "b", "a", "c"]', { write }) }, STORE));
    expect(run.error.message).toMatch(/Item 2 failed at "write".*"a".*"k"/);
    expect(await numbers(box)).toEqual([0, 1]);
  });

  test("Delete counts the loop's own earlier Sets and Deletes", async () => {
    const box = await sandbox(dialect);
    const steps = {
      named: set(item, { entryId: 'old' }),
      fresh: set(item, { entryId: 'new' }),
      plain: set(item),
      one: remove({ target: 'one', entryId: 'new' }),
      again: remove({ target: 'one', entryId: 'new' }),
      all: remove({ target: 'all' }),
      counts: values({ seen: ['{{one.payload}}', '{{again.payload}}', '{{all.payload}}'] }),
    };
    const run = await box.run(
      chain({ a: set({ n: 0 }, { entryId: 'old' }), b: set({ n: 0 }), each: loop('[1, 2]', steps) }, STORE),
    );
    expect(run.output.results.map(({ seen }) => seen)).toEqual([
      [1, 0, 3],
      [1, 0, 2],
    ]);
    expect(await numbers(box)).toEqual([]);
  });

  test('a conflict that appears only at the checkpoint fails the loop, names the item, and leaves none of that item', async () => {
    const gate = deferred();
    const { nodes, calls } = remote(({ request }) => (request === 3 ? gate.promise : null));
    const box = await sandbox(dialect, { nodes });
    const steps = {
      log: set(item, { key: 'log' }),
      claim: set(item, { entryId: '{{payload.item}}', ifExists: 'fail' }),
      post: node('remote', { send: '{{payload.item}}' }),
    };
    const run = await box.start(chain({ each: loop('[1, 2, 3]', steps) }, STORE));
    await eventually(() => calls.length === 3);
    await box.run({ ...chain({ rival: set({ n: 99 }, { entryId: 2 }) }), name: 'rival' });
    gate.resolve(null);
    expect((await box.ended(run)).error.message).toMatch(/Item 1 could not be saved.*"2"/);
    expect(await numbers(box)).toEqual([99, 1, 1]);
  });

  test('a wait commits the finished items; held writes outlive a restart; a cancelled item leaves nothing', async () => {
    let box = await sandbox(dialect);
    const run = await box.run(
      chain({ each: loop('[1, 2, 3]', { write: set(item), pause: node('wait', { seconds: 10 }) }) }, STORE),
    );
    expect(await numbers(box)).toEqual([]);
    box = await box.restart();
    box.clock.advance(10_000);
    await eventually(async () => (await numbers(box)).length > 0);
    const open = await box.app.history.itemSteps(box.workspaceId, run.id, { limit: 10, position: [1] });
    expect(open.items.map(({ status }) => status)).toEqual(['completed', 'waiting']);
    expect(step(await box.cancel(run), 'each').status).toBe('cancelled');
    expect(await numbers(box)).toEqual([1]);
  });

  test('a long loop yields, so that another run gets in between', async () => {
    const box = await sandbox(dialect, { stretchSteps: 5 });
    const short = await box.apply({ ...chain({ count }, STORE), name: 'short' });
    const long = await box.start(
      chain({ each: loop('payload.list', { write: set(item) }, { checkpointEvery: 1 }) }),
      { list: Array(300).fill(1) },
    );
    expect((await box.run(short)).output).toBeLessThan(300);
    expect((await box.ended(long)).output.count).toBe(300);
  });

  test('results fail as soon as they outgrow a payload, unless they are not collected', async () => {
    const box = await sandbox(dialect);
    const file = (collect) =>
      chain({ each: loop('payload.list', { copy: values({ v: '{{start.payload.big}}' }) }, { collect }) });
    const input = { list: [1, 2, 3, 4, 5], big: 'x'.repeat(6_000_000) };
    expect((await box.ended(await box.start(file(true), input))).error.message).toMatch(/at item 2.*16 MB/);
    expect((await box.ended(await box.start(file(false), input))).output).toEqual({ results: [], count: 5 });
  });

  test('more items than the limit are refused before the first', async () => {
    const box = await sandbox(dialect);
    const run = await box.run(chain({ each: loop('payload.list', { write: set({}) }) }, STORE), {
      list: Array(100_001).fill(0),
    });
    expect([run.error.code, await numbers(box)]).toEqual(['too_many_items', []]);
  });

  test('loopUntil feeds each pass the last one, fails at its cap, and makes one pass in a dry run', async () => {
    const box = await sandbox(dialect);
    const double = body({ double: values({ n: '{{payload.n * 2}}' }) });
    const workflow = await box.apply(
      chain({ grow: node('loopUntil', { condition: 'payload.n > 20', maxIterations: 4 }, { body: double }) }),
    );
    const run = await box.run(workflow, { n: 2 });
    expect([run.output, step(run, 'grow').metadata]).toEqual([{ n: 32 }, { loopUntil: { iterations: 4 } }]);
    expect((await box.run(workflow, { n: 1 })).error.message).toContain('4 passes');
    expect((await box.run(workflow, { n: 1 }, { dryRun: true })).output).toEqual({ n: 2 });
  });

  test('a loopUntil by itself holds no writes, and inside a loop adds them to the item', async () => {
    const box = await sandbox(dialect);
    const until = (condition) =>
      node('loopUntil', { condition, maxIterations: 3 }, { body: body({ write: set({ n: 1 }), count }) });
    expect((await box.run(chain({ fill: until('payload == 2') }, STORE))).output).toBe(2);
    expect((await box.run(chain({ each: loop('[1]', { fill: until('payload > 2') }) }))).error.code).toBe(
      'too_many_iterations',
    );
    expect(await numbers(box)).toEqual([1, 1]);
  });
});
