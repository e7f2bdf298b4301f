import { describe, expect, test } from 'vitest';
import { chain, loop, node, save, set, statuses, step, values, withStore } from '../../test/support/flows.js';
import { deferred, eventually, remote } from '../../test/support/outside.js';
import { DIALECTS, sandbox } from '../../test/support/sandbox.js';
import { resumeByLink, resumeRun } from '../app/resume.js';
import { DAY, SECOND } from '../core/clock.js';

const hook = (config = {}) => node('wait', { webhook: true, ...config });
const call = (box, run, payload, name = 'hook') => resumeRun(box.app, box.workspaceId, run.id, name, payload);
const tokenOf = (url) => url.split('/').at(-1);

describe.each(DIALECTS)('waits on %s', (dialect) => {
  test('a process that only manages data leaves the runs that it queues to others', async () => {
    const manager = await sandbox(dialect, { advances: 'none' });
    const workflow = await manager.apply(chain({ note: values({}) }));
    const { run } = await manager.app.db.transaction((tx) =>
      manager.app.engine.intake.enqueue(tx, { workflow }),
    );
    manager.clock.advance(SECOND);
    // A poll, had one been set off, would have claimed the run by the end of these.
    for (let turn = 0; turn < 10; turn++) await manager.app.db.transaction(async () => {});
    expect((await manager.record(run)).status).toBe('queued');
    expect((await (await manager.another({ advances: 'all' })).ended(run)).status).toBe('completed');
  });

  test.each([[1], [(3 * DAY) / SECOND]])(
    'a wait of %i s outlives a restart and resumes once, on time',
    async (seconds) => {
      const first = await sandbox(dialect);
      const run = await first.run(
        chain(
          { before: set({ at: 1 }), pause: node('wait', { seconds }), after: set({ at: 2 }) },
          withStore(),
        ),
      );
      expect([run.status, first.app.engine.activeRuns]).toEqual(['waiting', 0]);
      const box = await first.restart();
      await box.another();
      const ended = await box.fastForward(run);
      expect(Date.parse(ended.finishedAt) - Date.parse(ended.createdAt)).toBe(seconds * SECOND);
      expect(await box.values()).toEqual([{ at: 1 }, { at: 2 }]);
    },
  );

  test('until takes a token, and a time that has passed does not wait', async () => {
    const box = await sandbox(dialect);
    const workflow = await box.apply(chain({ pause: node('wait', { until: '{{payload.at}}' }) }));
    expect((await box.start(workflow, { at: '2020-01-01' })).status).toBe('completed');
    expect(step(await box.run(workflow, { at: '2026-03-02T12:00:00+02:00' }), 'pause').wakesAt).toBe(
      '2026-03-02T10:00:00.000Z',
    );
    expect((await box.run(workflow, { at: 'soon' })).error.message).toContain('"soon"');
  });

  test('a wake-up is not lost when it comes before the wait begins, and a second one is refused', async () => {
    const gate = deferred();
    const box = await sandbox(
      dialect,
      remoteOptions(() => gate.promise),
    );
    const run = await box.start(chain({ post: node('remote'), hook: hook() }));
    await call(box, run, { n: 1 });
    await expect(call(box, run, { n: 2 })).rejects.toMatchObject({ code: 'wait_ended' });
    gate.resolve(null);
    expect((await box.ended(run)).output).toEqual({ n: 1 });
  });

  test('a wake-up is not lost when it races the run falling asleep on another runner', async () => {
    const a = await sandbox(
      dialect,
      remoteOptions(() => null),
    );
    const b = await a.another();
    const workflow = await a.apply(chain({ post: node('remote'), hook: hook() }));
    const runs = await Promise.all(
      Array.from({ length: 30 }, async (_, n) => {
        const run = await a.start(workflow);
        await call(b, run, { n });
        return run;
      }),
    );
    for (const [n, run] of runs.entries()) expect((await a.ended(run)).output).toEqual({ n });
  });

  test("a link acts once, and an earlier item's link cannot end a later item's wait", async () => {
    const { nodes, calls } = remote();
    const box = await sandbox(dialect, { nodes, env: { SHEAF_PUBLIC_URL: 'https://sheaf.example.com/' } });
    const run = await box.run(
      chain({
        each: loop('[1, 2]', { tell: node('remote', { send: '{{run.resumeUrls.hook}}' }), hook: hook() }),
      }),
    );
    expect(calls[0].request).toMatch(/^https:\/\/sheaf.example.com\/api\/v1\/resume\//);
    const first = tokenOf(calls[0].request);
    await expect(resumeByLink(box.app, first.replace('.0.', '.1.'), {})).rejects.toMatchObject({
      code: 'link_not_found',
    });
    await resumeByLink(box.app, first, { n: 1 });
    await eventually(() => calls.length === 2);
    await expect(resumeByLink(box.app, first, { n: 9 })).rejects.toMatchObject({ code: 'wait_ended' });
    await resumeByLink(box.app, tokenOf(calls[1].request), { n: 2 });
    expect((await box.ended(run)).output.results).toEqual([{ n: 1 }, { n: 2 }]);
  });

  test('a timeout takes its port, and fails the run if that has no edge', async () => {
    const box = await sandbox(dialect);
    const timed = hook({ timeoutSeconds: 60 });
    const handled = await box.fastForward(
      await box.start(chain({ hook: timed, late: values({}, { after: 'hook.timeout' }) })),
    );
    expect([handled.status, statuses(handled).late]).toEqual(['completed', 'completed']);
    expect((await box.fastForward(await box.start(chain({ hook: timed })))).error).toMatchObject({
      node: 'hook',
      code: 'timeout',
    });
  });

  test('an engine that advances only its own runs leaves the others alone', async () => {
    const mine = await sandbox(dialect, { advances: 'own' });
    const theirs = await mine.another();
    const workflow = await mine.apply(chain({ pause: node('wait', { seconds: 1 }) }));
    const other = await theirs.run(workflow);
    await theirs.close();
    await mine.fastForward(await mine.start(workflow));
    expect((await mine.record(other)).status).toBe('waiting');
    mine.app.engine.adopt(other.id);
    expect((await mine.ended(other)).status).toBe('completed');
  });
});

describe.each(DIALECTS)('concurrency limits on %s', (dialect) => {
  test('runs of one key never overlap and go in arrival order, over two runners', async () => {
    const busy = new Set();
    const overlaps = [];
    const { nodes, calls } = remote(async ({ request: { vendor } }) => {
      if (busy.has(vendor)) overlaps.push(vendor);
      busy.add(vendor);
      await new Promise((resolve) => setTimeout(resolve, 5));
      busy.delete(vendor);
      return null;
    });
    const a = await sandbox(dialect, { nodes });
    const b = await a.another();
    const workflow = await a.apply(
      chain(
        { post: node('remote', { send: '{{payload}}' }) },
        { concurrency: { key: '{{payload.vendor}}', limit: 1 } },
      ),
    );
    const runs = [];
    for (let n = 0; n < 10; n++) runs.push(await (n % 3 ? a : b).start(workflow, { vendor: n % 2, n }));
    for (const run of runs) await a.ended(run);
    expect(overlaps).toEqual([]);
    expect(calls.filter(({ request }) => request.vendor === 0).map(({ request }) => request.n)).toEqual([
      0, 2, 4, 6, 8,
    ]);
    await expect(a.start(workflow, {})).rejects.toThrow('{{payload.vendor}}');
  });

  test.each([
    ['gives up its place while it waits for a signal', hook(), false, 'waiting'],
    ['holds it when told to', hook(), true, 'queued'],
    ['holds it through a timer', node('wait', { seconds: 60 }), false, 'queued'],
  ])('a run %s', async (_, wait, holdWhileWaiting, expected) => {
    const box = await sandbox(dialect);
    const workflow = await box.apply(chain({ hook: wait }, { concurrency: { limit: 1, holdWhileWaiting } }));
    const first = await box.run(workflow);
    const second = await box.start(workflow);
    expect(second.status).toBe(expected);
    await box.cancel(first);
    await box.until(second, ({ status }) => status === 'waiting');
  });

  test('a run that wakes queues for its place again, and a queued run can be cancelled', async () => {
    const box = await sandbox(dialect);
    const file = chain(
      { hook: hook(), pause: node('wait', { seconds: 60 }), count: save({ n: 1 }, { mode: 'increment' }) },
      { ...withStore(), concurrency: { limit: 1 } },
    );
    const workflow = await box.apply(file);
    const [first, second] = [await box.run(workflow), await box.run(workflow)];
    await call(box, first, {});
    await box.until(first, (run) => statuses(run).pause === 'waiting');
    await call(box, second, {});
    await box.until(second, ({ status }) => status === 'queued');
    expect((await box.cancel(await box.start(workflow))).status).toBe('cancelled');
    await box.fastForward(first);
    await box.until(second, ({ status }) => status === 'waiting');
    expect((await box.fastForward(second)).output.data).toEqual({ n: 2 });
  });
});

function remoteOptions(answer) {
  return { nodes: remote(answer).nodes };
}
