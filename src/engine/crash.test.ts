import { describe, expect, test } from 'vitest';
import { body, chain, get, loop, node, save, set, values, withStore } from '../../test/support/flows.js';
import { deferred, eventually, forever, remote } from '../../test/support/outside.js';
import { DIALECTS, sandbox } from '../../test/support/sandbox.js';
import { SheafError } from '../core/errors.js';
import { DatabaseError } from '../db/database.js';
import { findRun } from '../runs/run-rows.js';
import { LEASE_MS } from './presence.js';
import { MAX_TAKEOVERS } from './turn.js';

const FILE = chain(
  {
    first: set({ n: 0 }),
    count: save({ n: 1 }, { key: 'counter', mode: 'increment' }),
    outer: loop(
      'start.payload.groups',
      {
        inner: loop('payload.item', {
          held: set(
            { n: '{{payload.item}}' },
            { key: 'items', entryId: '{{payload.item}}', ifExists: 'fail' },
          ),
          tally: save({ n: '{{payload.item}}' }, { key: 'sum', mode: 'increment' }),
        }),
        post: node('remote', { send: '{{payload.item}}' }),
        seen: get({ key: 'items', operation: 'aggregate', function: 'count' }),
      },
      { checkpointEvery: 2 },
    ),
    flaky: node('remote', { send: 'flaky' }),
    pause: node('wait', { seconds: 60 }),
    drain: node(
      'loopUntil',
      { condition: 'payload.data.n >= 3' },
      { body: body({ again: save({ n: 1 }, { key: 'counter', mode: 'increment' }) }) },
    ),
    big: node('if', { condition: 'payload.data.n > 100' }),
    never: set({ n: -1 }, {}, { after: 'big.true' }),
    clear: node('store', { mode: 'delete', store: 's', key: 'k', target: 'all' }, { after: 'big.false' }),
    total: get({ key: 'items', operation: 'aggregate', function: 'total', valuePath: 'n' }),
  },
  withStore({ n: { type: 'number' } }),
);

function answer({ request, attempt }) {
  if (request === 'flaky' && attempt === 1) throw new SheafError('busy', 'Try again.', { transient: true });
  return request;
}

/** The same database, as a process sees it that is killed just after its nth commit: nothing answers again. */
function dyingAfter(db, commits, died) {
  let left = Infinity;
  const dying = {
    ...db,
    close: async () => {},
    arm: () => {
      left = commits;
    },
    async transaction(work) {
      if (left <= 0) return forever();
      const result = await db
        .transaction((tx) => (left <= 0 ? Promise.reject(new Error('dead')) : work(tx)))
        .catch(forever);
      if (--left > 0) return result;
      died();
      return forever();
    },
  };
  return dying;
}

async function outcomeOf(box, run) {
  const shown = ({ node, status, attempts, payload, position }) => ({
    node,
    status,
    attempts,
    payload,
    position,
  });
  const items = await box.app.history.itemSteps(box.workspaceId, run.id, { limit: 1000 });
  return {
    status: run.status,
    output: run.output,
    steps: run.steps.map(shown),
    items: items.items.map(shown),
    entries: (await box.entries()).map(({ key, entryId, value }) => ({ key, entryId, value })),
  };
}

describe.each(DIALECTS)('crashes on %s', (dialect) => {
  /** Gives nothing once the run ends in fewer commits than that. */
  async function cutOffAfter(commits) {
    const { nodes, calls } = remote(answer);
    const keeper = await sandbox(dialect, { nodes, advances: 'none', stretchSteps: 4 });
    const workflow = await keeper.apply(FILE);
    let dead = false;
    const db = dyingAfter(keeper.app.db, commits, () => {
      dead = true;
    });
    const victim = await keeper.another({ db, advances: 'all', abandoned: true });
    db.arm();
    void victim.start(workflow, { groups: [[1, 2, 3], [], [4], [5, 6]] });
    const current = async () => (await keeper.app.history.list(keeper.workspaceId, { limit: 1 })).items[0];
    await eventually(async () => {
      const run = await current();
      const row = run && (await findRun(keeper.app.db.read, run.id));
      if (!dead && row?.status === 'waiting' && row.wake_at)
        keeper.clock.advance(Math.max(row.wake_at - keeper.clock.now(), 0));
      return dead || run?.status === 'completed';
    });
    const wasCut = (await current()).status !== 'completed';
    keeper.clock.advance(LEASE_MS + 1);
    const heir = await keeper.another({ advances: 'all' });
    const outcome = await outcomeOf(heir, await heir.fastForward(await current()));
    await heir.close();
    await keeper.close();
    return { wasCut, outcome, calls };
  }

  test('a run that is cut off after each commit in turn gives the same result and the same store', async () => {
    const whole = await cutOffAfter(Infinity);
    expect(whole.outcome).toMatchObject({ status: 'completed', output: 21 });
    expect(
      whole.outcome.entries.filter(({ key }) => key !== 'items').map(({ key, value }) => [key, value.n]),
    ).toEqual([
      ['sum', 21],
      ['counter', 3],
    ]);
    let commits = 1;
    for (; ; commits++) {
      const { wasCut, outcome, calls } = await cutOffAfter(commits);
      expect(outcome, `cut off after commit ${commits}`).toEqual(whole.outcome);
      // Only a call that was in flight at the cut is made again, and then under the same key.
      expect(calls.length).toBeLessThanOrEqual(whole.calls.length + 1);
      expect(new Set(calls.map(({ idempotencyKey }) => idempotencyKey)).size).toBe(5);
      if (!wasCut) break;
    }
    expect(commits).toBeGreaterThan(15);
  });

  test('outside work that was in flight is done again, with the same request and key', async () => {
    const { nodes, calls } = remote(() => (calls.length === 1 ? forever() : 'done'));
    const box = await sandbox(dialect, { nodes });
    const run = await box.start(
      chain({ write: set({}), post: node('remote', { send: '{{uuid}} {{now}}' }) }, withStore()),
    );
    await eventually(() => calls.length === 1);
    box.clock.advance(5000);
    const heir = await box.restart();
    expect((await heir.ended(run)).output).toBe('done');
    expect(calls[1]).toEqual(calls[0]);
    expect(await heir.entries()).toHaveLength(1);
  });

  test("the report of an owner whose lease lapsed is dropped, and the new owner's stands", async () => {
    const slow = deferred();
    const { nodes, calls } = remote(() => (calls.length === 1 ? slow.promise : 'from B'));
    const a = await sandbox(dialect, { nodes });
    const run = await a.start(
      chain({ post: node('remote'), write: set({ by: '{{payload}}' }) }, withStore()),
    );
    await eventually(() => calls.length === 1);
    // B's clock runs ahead while A's stands still, as if A were frozen.
    const clock = new a.clock.constructor(a.clock.now() + LEASE_MS + 1);
    const b = await a.another({ clock });
    await b.ended(run);
    slow.resolve('from A');
    await eventually(() => a.app.engine.activeRuns === 0);
    expect(await b.record(run)).toMatchObject({ status: 'completed' });
    expect(await b.values()).toEqual([{ by: 'from B' }]);
  });

  test('a live owner keeps its run', async () => {
    const slow = deferred();
    const { nodes, calls } = remote(() => slow.promise);
    const a = await sandbox(dialect, { nodes });
    const run = await a.start(chain({ post: node('remote') }));
    const b = await a.another();
    await b.run(await b.apply({ ...chain({}), name: 'other' }));
    slow.resolve('once');
    expect([(await a.ended(run)).output, calls.length]).toEqual(['once', 1]);
  });

  test('a step that keeps killing its process fails in the end', async () => {
    const { nodes, calls } = remote(forever);
    let box = await sandbox(dialect, { nodes });
    const run = await box.start(chain({ poison: node('remote') }));
    for (let deaths = 1; deaths <= MAX_TAKEOVERS; deaths++) {
      await eventually(() => calls.length === deaths);
      box = await box.another({ clock: new box.clock.constructor(box.clock.now() + LEASE_MS + 1) });
    }
    expect((await box.ended(run)).error).toMatchObject({ node: 'poison', code: 'too_many_takeovers' });
    expect(calls).toHaveLength(MAX_TAKEOVERS);
  });

  test.each([
    ['fails', false],
    ['reaches the disk but is reported as failed', true],
  ])(
    'when a commit %s, no finished outside step is repeated or mistaken for the next',
    async (_, reachesDisk) => {
      const { nodes, calls } = remote();
      const keeper = await sandbox(dialect, { nodes, advances: 'none' });
      const real = keeper.app.db;
      let faults = 0;
      const transaction = async (work) => {
        if (calls.length !== 1 || faults++ > 0) return real.transaction(work);
        const fault = new DatabaseError(new Error('connection lost'));
        await real.transaction(async (tx) => {
          await work(tx);
          if (!reachesDisk) throw fault;
        });
        throw fault;
      };
      const box = await keeper.another({
        db: { ...real, transaction, close: async () => {} },
        advances: 'all',
      });
      const run = await box.start(
        chain({
          each: loop('[1, 2]', {
            post: node('remote', { send: '{{payload.item}}' }),
            keep: values({ got: '{{post.payload}}' }),
          }),
        }),
      );
      await eventually(() => box.logged.length > 0);
      box.clock.advance(1000);
      expect((await box.ended(run)).output.results).toEqual([{ got: 1 }, { got: 2 }]);
      expect(calls.map(({ request }) => request)).toEqual([1, 2]);
    },
  );
});
