import { describe, expect, test } from 'vitest';
import { chain, get, loop, node, save, set, step, withStore } from '../../../test/support/flows.js';
import { DIALECTS, sandbox } from '../../../test/support/sandbox.js';
import { DAY, HOUR } from '../../core/clock.js';

const STORE = withStore({
  qty: { type: 'number' },
  note: { type: 'string' },
  day: { type: 'string', format: 'date' },
});
const remove = (config) => node('store', { mode: 'delete', store: 's', key: 'k', ...config });
const list = (config) => node('store', { mode: 'list', store: 's', ...config });
const total = (config) => get({ operation: 'aggregate', function: 'total', valuePath: 'qty', ...config });
const lastN = (n, config) => get({ operation: 'lastN', n, ...config });

describe.each(DIALECTS)('the Store node on %s', (dialect) => {
  const runOnce = async (nodes, input = {}, store = STORE) =>
    (await sandbox(dialect)).run(chain(nodes, store), input);
  const result = (run, name) => [step(run, name).payload, step(run, name).metadata.store];

  test('a value outlives a restart, and comes back with its key', async () => {
    const box = await sandbox(dialect);
    const written = await box.run(chain({ write: set({ qty: 1 }, { key: 41051 }) }, STORE));
    const { id } = await box.store();
    expect(result(written, 'write')).toEqual([true, { id, key: '41051' }]);
    const run = await (await box.restart()).run(chain({ hit: get({ key: '41051' }), miss: get() }));
    expect(result(run, 'hit')).toEqual([
      { qty: 1, key: '41051' },
      { id, key: '41051', found: true, count: 1 },
    ]);
    expect(result(run, 'miss')).toEqual([null, { id, key: 'k', found: false, count: 0 }]);
  });

  test('an entry ID is trimmed, replaces in place, counts as newest, and leaves plain entries alone', async () => {
    const run = await runOnce({
      a: set({ qty: 1 }, { entryId: 'A' }),
      plain: set({ qty: 2 }),
      again: set({ qty: 3 }, { entryId: ' A ' }),
      all: lastN(5),
      one: node('store', { mode: 'get', store: 's', key: 'k', entryId: 'A' }),
      none: get({ entryId: 'B', operation: 'lastN' }),
    });
    expect(step(run, 'all').payload).toEqual([
      { qty: 3, key: 'k', entryId: 'A' },
      { qty: 2, key: 'k' },
    ]);
    expect(result(run, 'one')).toMatchObject([{ qty: 3 }, { entryId: 'A', found: true, count: 1 }]);
    expect(result(run, 'none')).toMatchObject([null, { entryId: 'B', found: false, count: 0 }]);
  });

  test('with ifExists fail the first write stands, and the message names key and entry', async () => {
    const box = await sandbox(dialect);
    const workflow = await box.apply(
      chain(
        { write: set({ qty: '{{payload.qty}}' }, { key: 'po-7', entryId: 'S1', ifExists: 'fail' }) },
        STORE,
      ),
    );
    await box.run(workflow, { qty: 1 });
    expect((await box.run(workflow, { qty: 2 })).error.message).toMatch(/"S1".*"po-7"/);
    expect(await box.values()).toEqual([{ qty: 1 }]);
  });

  test.each([
    ['a key with a token that does not resolve', { key: 'po-{{payload.no}}' }, /key.*\{\{payload.no\}\}/],
    ['a key that is a list', { key: '{{payload.list}}' }, /key/],
    ['a key one over the limit', { key: '😀'.repeat(257) }, /256 characters/],
    ['a key with NUL', { key: 'a\u0000b' }, /NUL/],
    ['an entry ID that does not resolve', { entryId: '{{payload.no}}' }, /entryId.*\{\{payload.no\}\}/],
    ['an entry ID that is an object', { entryId: '{{payload}}' }, /entryId/],
    ['an entry ID one over the limit', { entryId: 'x'.repeat(257) }, /256 characters/],
    [
      'a value one byte over the limit',
      { value: { note: 'x'.repeat(262_144 - 10) } },
      /262145 bytes.*256 KB/,
    ],
    ['text where a number belongs', { value: { qty: '1,5' } }, /"qty" must be a number, but is "1,5"/],
    [
      'an unresolved token under failOnNull',
      { failOnNull: true, value: { note: 'a {{payload.no}}' } },
      /the reference \{\{payload.no\}\} did not resolve/,
    ],
    [
      'a null leaf under failOnNull',
      { failOnNull: true, value: { lines: [{ sku: null }] } },
      /'lines\[0\].sku' resolved to a null or empty value/,
    ],
    ['a blank leaf under failOnNull', { failOnNull: true, value: { note: ' ' } }, /'note'/],
  ])('%s is refused on the first attempt, and nothing changes', async (_, config, message) => {
    const box = await sandbox(dialect);
    const run = await box.run(chain({ write: set({ qty: 1 }, config) }, STORE), { list: [1] });
    expect(step(run, 'write')).toMatchObject({
      status: 'failed',
      attempts: 1,
      error: { message: expect.stringMatching(message) },
    });
    expect(await box.entries()).toEqual([]);
  });

  test('what is exactly at a limit is accepted, as are helpers and empty containers under failOnNull', async () => {
    const run = await runOnce({
      big: set({ note: 'x'.repeat(262_144 - 11) }, { key: '😀'.repeat(256), entryId: 'x'.repeat(256) }),
      strict: set({ id: '{{uuid}}', at: '{{now}}', none: [], nothing: {}, zero: 0 }, { failOnNull: true }),
    });
    expect(run.status).toBe('completed');
  });

  test('values are converted to the schema, and an unresolved token fails only a required property', async () => {
    const box = await sandbox(dialect);
    await box.run(
      chain(
        {
          a: set({ qty: '4.50', note: 12, day: null }),
          b: set({ qty: '{{payload.no}}', note: '{{payload.no}}', day: '{{payload.no}}' }),
        },
        STORE,
      ),
    );
    expect(await box.values()).toEqual([
      { qty: 4.5, note: '12', day: null },
      { qty: null, note: '', day: null },
    ]);
    const strict = await runOnce(
      { write: set({ qty: '{{payload.no}}' }) },
      {},
      withStore({ qty: { type: 'number' } }, { required: ['qty'] }),
    );
    expect(strict.error.message).toContain('"qty" is required, but {{payload.no}} did not resolve');
  });

  test('Last N is newest first within one millisecond, and says when there is more', async () => {
    const run = await runOnce({
      each: loop('[1, 2, 3]', { write: set({ qty: '{{payload.item}}' }) }),
      two: lastN(2),
      three: lastN(3),
      none: lastN(3, { key: 'x' }),
    });
    expect(result(run, 'two')).toMatchObject([[{ qty: 3 }, { qty: 2 }], { count: 2, truncated: true }]);
    expect(result(run, 'three')[1]).toMatchObject({ count: 3, truncated: false });
    expect(result(run, 'none')).toMatchObject([[], { found: false, count: 0 }]);
  });

  test.each([
    ['total', 0.3, 2, 0],
    ['average', 0.15, 2, null],
    [undefined, 0.15, 2, null],
    ['lowest', 0.1, 2, null],
    ['highest', 0.2, 2, null],
    ['count', 3, 3, 0],
  ])('the aggregate %s is exact, and skips entries with no number', async (kind, value, count, empty) => {
    const config = { function: kind, valuePath: 'items[0].price' };
    const run = await runOnce({
      each: loop('[0.1, "7", 0.2]', { write: set({ items: [{ price: '{{payload.item}}' }] }) }),
      some: total(config),
      none: total({ ...config, key: 'x' }),
    });
    expect(result(run, 'some')).toMatchObject([value, { found: true, count }]);
    expect(result(run, 'none')).toMatchObject([empty, { found: false, count: 0 }]);
  });

  test('windows take both ends, whole days and calendar months, and a replaced entry is recent again', async () => {
    const box = await sandbox(dialect);
    const write = await box.apply({
      ...chain({ write: set({ qty: '{{payload.qty}}' }, { entryId: '{{payload.qty}}' }) }, STORE),
      name: 'write',
    });
    for (const [qty, wait] of [
      [1, DAY],
      [10, 14 * HOUR],
      [100, 30 * DAY + HOUR],
    ]) {
      await box.run(write, { qty });
      box.clock.advance(wait);
    }
    // Written on 2 March at 09:00, and on 3 March at 09:00 and 23:00. It is now midnight before 3 April.
    const within = async (window) =>
      (await box.run(chain({ sum: total({ window }) }), { day: '2026-03-03' })).output;
    expect(await within({ from: '2026-03-02T09:00:00', to: '2026-03-03T09:00:00Z' })).toBe(11);
    expect(await within({ from: '{{payload.day}}', to: '{{payload.day}}' })).toBe(110);
    expect([await within({ amount: 1, unit: 'months' }), await within({ amount: 4, unit: 'weeks' })]).toEqual(
      [110, 0],
    );
    await box.run(write, { qty: 1 });
    expect(await within({ amount: 1, unit: 'hours' })).toBe(1);
    expect(
      (await box.run(chain({ sum: total({ window: { from: '2026-01-01T10:00:00+05:30' } }) }))).error.message,
    ).toContain('UTC');
    expect(
      (await box.run(chain({ sum: total({ window: { from: '{{payload.no}}' } }) }))).error.message,
    ).toContain('{{payload.no}}');
  });

  test('failWhenNotFound names the key', async () => {
    expect((await runOnce({ read: total({ key: 'A-1', failWhenNotFound: true }) })).error.message).toContain(
      '"A-1"',
    );
  });

  test('Delete gives how many went, and 0 for nothing', async () => {
    const run = await runOnce({
      a: set({}, { entryId: 'A' }),
      b: set({}, { entryId: 'B' }),
      c: set({}),
      one: remove({ target: 'one', entryId: 'A' }),
      all: remove({ target: 'all' }),
      none: remove({ target: 'all' }),
    });
    expect(['one', 'all', 'none'].map((name) => step(run, name).payload)).toEqual([1, 2, 0]);
    expect(step(run, 'one').metadata.store.entryId).toBe('A');
  });

  test('List goes across keys in write order, and a row that lacks the filtered field does not pass', async () => {
    const run = await runOnce({
      a: set({ s: 'paid' }, { key: 'po_2' }),
      b: set({}, { key: 'po_1' }),
      c: set({ s: 'paid' }, { key: 'pox' }),
      d: set({ s: 'paid' }, { key: 'PO_3' }),
      paid: list({ where: { s: 'paid' } }),
      prefixed: list({ keyPrefix: 'po_' }),
    });
    expect(['paid', 'prefixed'].map((name) => step(run, name).payload.map(({ key }) => key))).toEqual([
      ['po_2', 'pox', 'PO_3'],
      ['po_2', 'po_1'],
    ]);
  });

  test('a dry run checks, shows and counts, says that nothing was saved, and changes nothing', async () => {
    const box = await sandbox(dialect);
    await box.run(chain({ write: set({ qty: 1 }) }, STORE));
    const file = chain({
      write: set({ qty: '2' }),
      row: save({ qty: 5 }, { mode: 'increment' }),
      read: get(),
      clear: remove({ target: 'all' }),
    });
    const run = await box.run(file, {}, { dryRun: true });
    expect(step(run, 'write').metadata.store).toMatchObject({ saved: false, value: { qty: 2 } });
    expect([step(run, 'row').payload.data, step(run, 'read').payload.qty, run.output]).toEqual([
      { qty: 6 },
      1,
      1,
    ]);
    expect(await box.values()).toEqual([{ qty: 1 }]);
  });

  test('in a dry run, a store that the file would create reads as empty and is not made', async () => {
    const box = await sandbox(dialect);
    const queue = node('getFromStore', { store: 's', mode: 'list', missingField: 'note' });
    const workflow = await box.apply(chain({ read: get(), queue, write: set({ qty: 'x' }) }, STORE), {
      createStores: false,
      activate: false,
    });
    const run = await box.run(workflow, {}, { dryRun: true, version: 1 });
    expect([step(run, 'read').payload, step(run, 'queue').payload.count, run.error.code]).toEqual([
      null,
      0,
      'schema_violation',
    ]);
    await expect(box.run(workflow, {}, { version: 1 })).rejects.toThrow('Store not found');
    expect(await box.app.stores.list(box.workspaceId)).toEqual([]);
  });

  test('a deleted store fails a run under way, refuses new ones, and one made under its name is another store', async () => {
    const box = await sandbox(dialect);
    const workflow = await box.apply(chain({ pause: node('wait', { seconds: 1 }), read: get() }, STORE));
    const waiting = await box.run(workflow);
    const store = await box.store();
    await box.app.db.transaction(async (tx) => {
      await box.app.stores.remove(tx, store);
      await box.app.stores.create(tx, box.workspaceId, { name: 's', ...STORE.stores.s });
    });
    expect((await box.fastForward(waiting)).error.message).toBe('Store not found or was deleted.');
    await expect(box.run(workflow)).rejects.toMatchObject({
      code: 'invalid_workflow',
      problems: [{ node: 'read', field: 'config.store' }],
    });
  });
});
