import { describe, expect, test } from 'vitest';
import { chain, loop, node, save, set, statuses, step, values, withStore } from '../../test/support/flows.js';
import { deferred, eventually, remote } from '../../test/support/outside.js';
import { DIALECTS, sandbox } from '../../test/support/sandbox.js';
import { SheafError } from '../core/errors.js';
import { retryGap } from './outside.js';

const busy = (retryAfterMs) => new SheafError('busy', 'Try later.', { transient: true, retryAfterMs });
const refuse = (error) => Promise.reject(error);

test('the gap doubles from a second, gives way to Retry-After, and is exact when pinned', () => {
  for (const [attempt, least] of [
    [1, 1000],
    [2, 2000],
    [3, 4000],
  ]) {
    expect(retryGap({}, attempt)).toBeGreaterThanOrEqual(least);
    expect(retryGap({}, attempt)).toBeLessThanOrEqual(least * 1.25);
  }
  expect([retryGap({}, 1, 90_000), retryGap({ waitSeconds: 1 }, 5, 90_000)]).toEqual([90_000, 1000]);
});

describe.each(DIALECTS)('outside steps on %s', (dialect) => {
  test('a transient failure is retried with the same request and key, across a restart', async () => {
    const { nodes, calls } = remote(({ attempt }) => (attempt < 3 ? refuse(busy()) : 'ok'));
    const box = await sandbox(dialect, { nodes });
    const waiting = await box.run(
      chain({ post: node('remote', { send: '{{uuid}}' }, { retry: { waitSeconds: 30 } }) }),
    );
    expect(step(waiting, 'post')).toMatchObject({ status: 'waiting', wakesAt: '2026-03-02T09:00:30.000Z' });
    const run = await (await box.restart()).fastForward(waiting);
    expect(step(run, 'post')).toMatchObject({
      attempts: 3,
      payload: 'ok',
      error: null,
      finishedAt: '2026-03-02T09:01:00.000Z',
    });
    expect(new Set(calls.map(({ request, idempotencyKey }) => request + idempotencyKey)).size).toBe(1);
  });

  test.each([
    ['a transient failure', busy(), {}, 3],
    ['a transient failure with attempts set', busy(), { attempts: 5 }, 5],
    ['a permanent failure', new SheafError('refused', 'No.'), { attempts: 5 }, 1],
    ['a bug', new TypeError('oops'), {}, 1],
  ])('%s ends after the right number of attempts', async (_, error, retry, attempts) => {
    const { nodes, calls } = remote(() => refuse(error));
    const box = await sandbox(dialect, { nodes });
    const run = await box.fastForward(await box.start(chain({ post: node('remote', {}, { retry }) })));
    expect([run.status, step(run, 'post').attempts, calls.length]).toEqual(['failed', attempts, attempts]);
  });

  test('branches work at once, and after a failure what is in flight is recorded and nothing new starts', async () => {
    const gates = { a: deferred(), b: deferred() };
    const { nodes, calls } = remote(({ node }) => gates[node].promise);
    const box = await sandbox(dialect, { nodes });
    const run = await box.start(
      chain({
        a: node('remote'),
        b: node('remote', {}, { after: 'start' }),
        next: node('remote'),
        pause: node('wait', { seconds: 5 }, { after: 'start' }),
      }),
    );
    await eventually(() => calls.length === 2);
    gates.a.reject(new SheafError('refused', 'No.'));
    expect((await box.until(run, (now) => statuses(now).a === 'failed')).status).toBe('running');
    gates.b.resolve('posted');
    const ended = await box.ended(run);
    expect(statuses(ended)).toEqual({
      start: 'completed',
      a: 'failed',
      b: 'completed',
      next: 'skipped',
      pause: 'cancelled',
    });
    expect([ended.error.node, step(ended, 'b').payload, calls.length]).toEqual(['a', 'posted', 2]);
  });

  test('a cancelled run records the step in flight, and goes no further', async () => {
    const gate = deferred();
    const { nodes, calls } = remote(() => gate.promise);
    const box = await sandbox(dialect, { nodes });
    const run = await box.start(chain({ post: node('remote'), write: set({}) }, withStore()));
    await eventually(() => calls.length === 1);
    await box.app.db.transaction((tx) => box.app.engine.cancel(tx, box.workspaceId, run.id));
    gate.resolve('posted');
    const ended = await box.ended(run);
    expect([ended.status, statuses(ended)]).toEqual([
      'cancelled',
      { start: 'completed', post: 'completed', write: 'skipped' },
    ]);
    await expect(box.cancel(run)).rejects.toThrow('already ended');
  });

  test('a graceful stop records the step in flight, and the next process goes on from there', async () => {
    const gate = deferred();
    const { nodes, calls } = remote(({ node }) => (node === 'a' ? gate.promise : 'b'));
    const box = await sandbox(dialect, { nodes, abandoned: true });
    const run = await box.start(chain({ a: node('remote'), b: node('remote') }));
    await eventually(() => calls.length === 1);
    const closing = box.app.close(10_000);
    await new Promise((resolve) => setImmediate(resolve));
    gate.resolve('a');
    await closing;
    expect((await (await box.another({ abandoned: false })).ended(run)).output).toBe('b');
    expect(calls.map(({ node }) => node)).toEqual(['a', 'b']);
  });

  test('a retry by hand repeats no store write and sends the same keys', async () => {
    let broken = true;
    const { nodes, calls } = remote(({ request }) =>
      broken && request === 2 ? refuse(new SheafError('refused', 'No.')) : request,
    );
    const box = await sandbox(dialect, { nodes });
    const each = loop('[1, 2, 3]', {
      write: set({ n: '{{payload.item}}' }, { entryId: '{{payload.item}}', ifExists: 'fail' }),
      tally: save({ n: 1 }, { key: 'tally', mode: 'increment' }),
      post: node('remote', { send: '{{payload.item}}' }),
      wrote: values({ wrote: '{{write.payload}}' }),
    });
    const clear = node('store', { mode: 'delete', store: 's', key: 'k', target: 'all' });
    const failed = await box.run(chain({ clear, first: set({ n: 0 }), each }, withStore()));
    broken = false;

    const second = await box.retry(failed);
    expect(second).toMatchObject({ status: 'completed', retryOf: failed.id });
    expect(step(second, 'first').origin).toBe('inherited');
    expect(second.output.results.map(({ wrote }) => wrote)).toEqual([false, true, true]);
    const third = await box.retry(second, { from: 'start' });
    expect([step(third, 'clear').payload, step(third, 'first').payload]).toEqual([0, false]);

    expect((await box.entries()).map(({ key, value }) => key + value.n).sort()).toEqual([
      'k0',
      'k1',
      'k2',
      'k3',
      'tally3',
    ]);
    expect(new Set(calls.map(({ idempotencyKey }) => idempotencyKey)).size).toBe(3);
  });

  test('a retry with corrected input shows the correction as payload and under the earlier name', async () => {
    const box = await sandbox(dialect);
    const file = chain(
      { read: values({ n: 'x' }), write: set({ n: '{{payload.n}}', same: '{{read.payload.n}}' }) },
      withStore({ n: { type: 'number' } }),
    );
    const failed = await box.run(file);
    await expect(box.retry(failed, { from: 'wrote' })).rejects.toThrow('Did you mean "write"?');
    expect((await box.retry(failed, { input: { n: 5 } })).status).toBe('completed');
    expect(await box.values()).toEqual([{ n: 5, same: 5 }]);
  });

  test('a retry also does the branches that the failure cut off', async () => {
    const box = await sandbox(dialect);
    const file = chain(
      { bad: set({ n: '{{payload.n}}' }), other: set({ n: 7 }, {}, { after: 'start' }) },
      withStore({ n: { type: 'number' } }),
    );
    await box.retry(await box.run(file, { n: 'x' }), { input: { n: 1 } });
    expect(await box.values()).toEqual([{ n: 1 }, { n: 7 }]);
  });

  test('a repeated idempotency key gives the first run, from either of two runners, and another body is refused', async () => {
    const a = await sandbox(dialect);
    const b = await a.another();
    const workflow = await a.apply(chain({ write: set({}) }, withStore()));
    const idempotency = { key: 'bill-1', requestHash: 'x' };
    const runs = await Promise.all([a, b, a, b].map((box) => box.start(workflow, {}, { idempotency })));
    expect([new Set(runs.map(({ id }) => id)).size, (await a.entries()).length]).toEqual([1, 1]);
    await expect(
      a.start(workflow, {}, { idempotency: { ...idempotency, requestHash: 'y' } }),
    ).rejects.toThrow('another body');
  });
});
