import { describe, expect, test } from 'vitest';
import { chain, get, loop, node, set, statuses, step, values, withStore } from '../../test/support/flows.js';
import { DIALECTS, sandbox } from '../../test/support/sandbox.js';

const failing = (rest = {}) =>
  node('loop', { source: 'payload.nothing' }, { body: { never: values({}) }, ...rest });

describe.each(DIALECTS)('the graph rules on %s', (dialect) => {
  test('a merge after a branch runs once, and the other side shows as skipped at any depth', async () => {
    const box = await sandbox(dialect);
    const run = await box.run(
      chain({
        big: node('if', { condition: 'payload.n > 10' }),
        yes: values({ v: 1 }, { after: 'big.true' }),
        no: values({ v: 2 }, { after: 'big.false' }),
        noLeft: values({ v: 3 }, { after: 'no' }),
        noRight: values({ v: 4 }, { after: 'no' }),
        inner: node('merge', {}, { after: ['noLeft', 'noRight'] }),
        both: node('merge', {}, { after: ['yes', 'inner'] }),
      }),
      { n: 11 },
    );
    expect(run.output).toEqual({ yes: { v: 1 } });
    expect(statuses(run)).toMatchObject({
      no: 'skipped',
      noLeft: 'skipped',
      inner: 'skipped',
      both: 'completed',
    });
  });

  test('triggers that did not start the run are skipped, with what follows them', async () => {
    const box = await sandbox(dialect);
    const file = chain({ a: values({ from: 'start' }) });
    Object.assign(file.nodes, { other: node('upload'), b: values({ from: 'other' }, { after: 'other' }) });
    expect(statuses(await box.run(file))).toEqual({
      start: 'completed',
      a: 'completed',
      other: 'skipped',
      b: 'skipped',
    });
    expect((await box.run(file, {}, { trigger: 'other' })).output).toEqual({ from: 'other' });
    await expect(box.run(file, {}, { trigger: 'othr' })).rejects.toThrow('Did you mean "other"?');
  });

  test('payload is that of the first input in after that fired, and the output that of the last node in the file', async () => {
    const box = await sandbox(dialect);
    const run = await box.run(
      chain({
        first: values({ got: '{{payload.v}}' }, { after: ['b', 'a'] }),
        a: values({ v: 'a' }, { after: 'start' }),
        b: values({ v: 'b' }, { after: 'start' }),
      }),
    );
    expect([step(run, 'first').payload, run.output]).toEqual([{ got: 'b' }, { v: 'b' }]);
  });

  test('an unhandled failure fails the run, names its node, and starts nothing more', async () => {
    const box = await sandbox(dialect);
    const run = await box.run(chain({ bad: failing(), write: set({}, {}, { after: 'start' }) }, withStore()));
    expect(run).toMatchObject({ status: 'failed', output: null, error: { node: 'bad', code: 'not_a_list' } });
    expect(statuses(run).write).toBe('skipped');
    expect(await box.entries()).toEqual([]);
  });

  test('an edge from the error port gets the failure, and the run completes', async () => {
    const box = await sandbox(dialect);
    const run = await box.run(
      chain({
        bad: failing(),
        next: values({}),
        rescue: values(
          { got: '{{payload}}', ok: '{{bad.success}}', code: '{{bad.error.code}}' },
          { after: 'bad.error' },
        ),
      }),
    );
    expect(statuses(run)).toMatchObject({ bad: 'failed', next: 'skipped' });
    expect(run).toMatchObject({
      status: 'completed',
      output: {
        got: { node: 'bad', code: 'not_a_list', message: expect.stringContaining('payload.nothing') },
        ok: false,
        code: 'not_a_list',
      },
    });
  });

  test('with continueOnFail the step stays failed, and a node that has another fired input still runs', async () => {
    const box = await sandbox(dialect);
    const run = await box.run(
      chain({
        bad: failing({ continueOnFail: true }),
        next: values({}),
        both: node('merge', {}, { after: ['bad', 'start'] }),
      }),
    );
    expect([run.status, run.output]).toEqual(['completed', { start: {} }]);
    expect(statuses(run)).toMatchObject({ bad: 'failed', next: 'skipped' });
  });

  test('a disabled node passes its input on, and a disabled branching node fires no port', async () => {
    const box = await sandbox(dialect);
    const run = await box.run(
      chain({
        off: values({ v: 0 }, { disabled: true }),
        next: values({ v: '{{payload.v}}' }),
        gate: node('if', { condition: 'true' }, { disabled: true }),
        yes: values({}, { after: 'gate.true' }),
      }),
      { v: 7 },
    );
    expect(run.output).toEqual({ v: 7 });
    expect(statuses(run)).toMatchObject({ off: 'skipped', gate: 'skipped', yes: 'skipped' });
  });

  test('mocks are used by dry runs and runs that ask, never by a live run', async () => {
    const box = await sandbox(dialect);
    const file = chain(
      {
        last: get({}, { mock: { payload: { qty: 9 }, metadata: { found: true } } }),
        gate: node('if', { condition: 'false' }, { mock: { payload: 1, port: 'true' } }),
        yes: values(
          { qty: '{{last.payload.qty}}', found: '{{last.metadata.store.found}}' },
          { after: 'gate.true' },
        ),
      },
      withStore(),
    );
    expect(statuses(await box.run(file)).yes).toBe('skipped');
    for (const request of [{ mocks: true }, { dryRun: true }]) {
      const run = await box.run(file, {}, request);
      expect([run.output, step(run, 'last').origin]).toEqual([{ qty: 9, found: true }, 'mock']);
    }
  });

  test('switch takes the first case that holds, else the fallback', async () => {
    const box = await sandbox(dialect);
    const cases = [
      { name: 'huge', condition: 'payload.n > 100' },
      { name: 'big', condition: '{{payload.n > 10}}' },
    ];
    const workflow = await box.apply(chain({ size: node('switch', { cases }) }));
    const ports = [];
    for (const n of [500, 50, 5]) ports.push(...step(await box.run(workflow, { n }), 'size').ports);
    expect(ports).toEqual(['huge', 'big', 'fallback']);
  });

  test('merge combines objects, appends lists and joins on a field', async () => {
    const box = await sandbox(dialect);
    const list = (name) =>
      loop(
        `start.payload.${name}`,
        { [`${name}Item`]: values({}) },
        {},
        { after: 'start', mock: { payload: LISTS[name] } },
      );
    const LISTS = {
      a: [{ sku: 'x', qty: 1 }, { sku: 'y', qty: 2 }, { qty: 3 }],
      b: [
        { sku: 'x', price: 5 },
        { sku: 'z', price: 6 },
      ],
    };
    const run = await box.run(
      chain({
        a: list('a'),
        b: list('b'),
        joined: node('merge', { mode: 'join', on: 'sku' }, { after: ['a', 'b'] }),
        appended: node('merge', { mode: 'append' }, { after: ['a', 'b'] }),
        more: values({ n: 2, m: 3 }, { after: 'start' }),
        combined: node('merge', { mode: 'combine' }, { after: ['start', 'more'] }),
      }),
      { n: 1, k: 0 },
      { mocks: true },
    );
    expect(step(run, 'joined').payload).toEqual([
      { sku: 'x', qty: 1, price: 5 },
      LISTS.a[1],
      LISTS.a[2],
      LISTS.b[1],
    ]);
    expect(step(run, 'appended').payload).toEqual([...LISTS.a, ...LISTS.b]);
    expect(run.output).toEqual({ n: 2, k: 0, m: 3 });
  });

  test('a payload past the size or nesting limit fails its step, and names the limit', async () => {
    const box = await sandbox(dialect);
    const twice = await box.run(chain({ big: values({ a: '{{payload.v}}', b: '{{payload.v}}' }) }), {
      v: 'é'.repeat(4_500_000),
    });
    expect(twice.error).toMatchObject({ node: 'big', message: expect.stringContaining('16 MB') });
    const v = JSON.parse(`${'['.repeat(99)}${']'.repeat(99)}`);
    const deep = await box.run(chain({ deep: values({ a: { b: '{{payload.v}}' } }) }), { v });
    expect(deep.error).toMatchObject({ node: 'deep', message: expect.stringContaining('100 levels') });
  });

  test('a run stays on its version', async () => {
    const box = await sandbox(dialect);
    const version = (v) => chain({ pause: node('wait', { seconds: 60 }), say: values({ v }) });
    const waiting = await box.run(version('old'));
    await box.apply(version('new'));
    expect(await box.fastForward(waiting)).toMatchObject({ version: 1, output: { v: 'old' } });
  });

  test('the record in memory and the record read back are the same', async () => {
    const box = await sandbox(dialect);
    const started = await box.start(
      chain({ each: loop('[1, 2]', { write: set({ nul: 'a\u0000b' }) }), last: get() }, withStore()),
    );
    expect(started.output).toEqual({ nul: 'a\u0000b', key: 'k' });
    expect(await box.record(started)).toEqual(started);
  });
});
