import { describe, expect, test } from 'vitest';
import { chain, loop, node, save, set, step, withStore } from '../../../test/support/flows.js';
import { DIALECTS, sandbox } from '../../../test/support/sandbox.js';

const STORE = withStore({ n: { type: 'number' }, note: { type: 'string' } });
const row = (key = 'k') => node('getFromStore', { store: 's', key });
const queue = (config = {}) =>
  node('getFromStore', { store: 's', mode: 'list', missingField: 'note', ...config });

describe.each(DIALECTS)('a store as rows on %s', (dialect) => {
  test("a row is the key's newest entry, and a miss is no failure", async () => {
    const box = await sandbox(dialect);
    const run = await box.run(
      chain(
        {
          a: set({ n: 1 }),
          b: set({ n: 2 }, { entryId: 'B' }),
          fill: save({ note: 'x' }),
          hit: row(),
          miss: row('other'),
        },
        STORE,
      ),
    );
    expect(step(run, 'hit').payload).toEqual({
      found: true,
      key: 'k',
      data: { n: 2, note: 'x' },
      updated_at: '2026-03-02T09:00:00.000Z',
    });
    expect(run.output).toEqual({ found: false, key: 'other', data: null, updated_at: null });
    expect((await box.entries()).map(({ entryId }) => entryId)).toEqual([null, 'B']);
  });

  test.each([
    ['merge', { n: 2, note: 'a' }],
    ['replace', { n: 2 }],
    ['insert', { n: 0.1, note: 'a' }],
    ['increment', { n: 2.1, note: 'a' }],
  ])('%s on a row that exists, and on one that does not', async (mode, data) => {
    const box = await sandbox(dialect);
    const run = await box.run(
      chain(
        {
          first: save({ n: 0.1, note: 'a' }),
          old: save({ n: '2' }, { mode }),
          fresh: save({ n: '2' }, { mode, key: 'new' }),
        },
        STORE,
      ),
    );
    expect(step(run, 'old').payload).toEqual({ key: 'k', data, created: false });
    expect(run.output).toEqual({ key: 'new', data: { n: 2 }, created: true });
    expect(await box.values()).toEqual([data, { n: 2 }]);
  });

  test('the schema is checked after merging, and a refused write changes nothing', async () => {
    const box = await sandbox(dialect);
    const store = withStore({ n: { type: 'number' } }, { required: ['n'] });
    expect((await box.run(chain({ part: save({ note: 'x' }) }, store))).error.message).toContain(
      '"n" is required',
    );
    expect((await box.run(chain({ whole: save({ n: 1 }), part: save({ note: 'x' }) }))).status).toBe(
      'completed',
    );
    expect(
      (await box.run(chain({ add: save({ n: 1, note: 1 }, { mode: 'increment' }) }))).error.message,
    ).toContain('"note" cannot be incremented');
    expect(await box.values()).toEqual([{ n: 1, note: 'x' }]);
  });

  test('the queue gives absent and null but not empty text, by code point, up to the batch size', async () => {
    const box = await sandbox(dialect);
    const rows = { b: {}, '😀': {}, '～': { note: null }, B: {}, done: { note: '' }, é: {}, 10: {}, 9: {} };
    const fill = loop('payload.rows', { add: save('{{payload.item[1]}}', { key: '{{payload.item[0]}}' }) });
    const run = await box.run(chain({ fill, all: queue(), two: queue({ batchSize: 2 }) }, STORE), {
      rows: Object.entries(rows),
    });
    expect(step(run, 'all').payload.rows.map(({ key }) => key)).toEqual([
      '10',
      '9',
      'B',
      'b',
      'é',
      '～',
      '😀',
    ]);
    expect(run.output).toEqual({
      rows: [
        { key: '10', data: {} },
        { key: '9', data: {} },
      ],
      count: 2,
    });
  });

  test('with two runners competing no write is lost, and insert has one winner', async () => {
    const a = await sandbox(dialect);
    const b = await a.another();
    const workflow = await a.apply(
      chain(
        {
          // Half the runs take the keys in the other order, which on PostgreSQL deadlocks and is rerun.
          one: save({ n: 1 }, { key: '{{start.payload.keys[0]}}', mode: 'increment' }),
          two: save({ n: 1 }, { key: '{{start.payload.keys[1]}}', mode: 'increment' }),
          append: set({ n: 1 }, { key: 'log' }),
          merge: save('{{start.payload.own}}', { key: 'merged' }),
          claim: save({ n: 1 }, { key: 'claim', mode: 'insert' }),
        },
        STORE,
      ),
    );
    const inputOf = (n) => ({ keys: n % 25 === 0 ? ['y', 'x'] : ['x', 'y'], own: { [`f${n}`]: n } });
    const runs = await Promise.all(
      Array.from({ length: 100 }, (_, n) => (n % 2 ? a : b).run(workflow, inputOf(n))),
    );
    expect(runs.every((run) => run.steps.every(({ attempts }) => attempts === 1))).toBe(true);
    expect(runs.filter(({ output }) => output.created)).toHaveLength(1);
    const entries = await a.entries();
    const under = (key) => entries.filter((entry) => entry.key === key).map(({ value }) => value);
    expect([under('x'), under('y'), under('log').length]).toEqual([[{ n: 100 }], [{ n: 100 }], 100]);
    expect(Object.keys(under('merged')[0])).toHaveLength(100);
  });

  test('a row written while its field is first being indexed is not missed', async () => {
    const a = await sandbox(dialect);
    const b = await a.another();
    const add = await a.apply({
      ...chain({ add: save({}, { key: '{{payload.key}}' }) }, STORE),
      name: 'add',
    });
    const read = await a.apply(chain({ todo: queue() }));
    await Promise.all(
      Array.from({ length: 40 }, (_, key) => [a.run(add, { key }), key % 10 === 5 && b.run(read)]).flat(),
    );
    expect((await b.run(read)).output.count).toBe(40);
  });
});
