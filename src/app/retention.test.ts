import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { TestClock } from '../../test/support/clock.js';
import { chain, get, node, set, withStore } from '../../test/support/flows.js';
import { DIALECTS, sandbox } from '../../test/support/sandbox.js';
import { getWorkspace, updateWorkspace } from '../accounts/workspaces.js';
import { DAY } from '../core/clock.js';
import { query } from '../db/query.js';
import { sweep } from './retention.js';

const rowsIn = async ({ app }, table) =>
  (await app.db.read.all(query((db) => db.selectFrom(table).selectAll()))).length;
const file = (text) => ({ file: { name: `${text}.txt`, bytes: text } });

describe.each(DIALECTS)('retention on %s', (dialect) => {
  async function keeping(settings) {
    // Stored files carry the machine's time, so this clock starts there.
    const box = await sandbox(dialect, { clock: new TestClock(Date.now()) });
    const workspace = await getWorkspace(box.app.db.read, box.workspaceId);
    await box.app.db.transaction((tx) => updateWorkspace(tx, { ...workspace, settings }));
    return box;
  }
  const isStored = async (box, run) => fs.existsSync(await box.app.blobs.pathOf(run.document.sha256));
  const runIds = async (box) =>
    (await box.app.history.list(box.workspaceId, { limit: 99 })).items.map(({ id }) => id);

  test('with none set, everything is still there a year later', async () => {
    const box = await keeping({});
    const run = await box.run(
      chain({ write: set({ n: 1 }), keep: node('download') }, withStore()),
      {},
      file('a'),
    );
    box.clock.advance(366 * DAY);
    await sweep(box.app);
    const [download] = await box.app.downloads.list(run.id);
    expect(String((await box.app.downloads.read(run.id, download.id)).bytes)).toBe('true\n');
    expect([await runIds(box), await isStored(box, run), await box.values()]).toEqual([
      [run.id],
      true,
      [{ n: 1 }],
    ]);
  });

  test('expired entries are invisible at once, swept later, and do not come back under a longer rule', async () => {
    const box = await keeping({});
    await box.run(chain({ write: set({ n: 1 }) }, withStore({}, { retention: { maxAgeDays: 1 } })));
    box.clock.advance(DAY + 1);
    expect([(await box.run(chain({ read: get() }))).output, await rowsIn(box, 'store_entries')]).toEqual([
      null,
      1,
    ]);
    await sweep(box.app);
    expect([await rowsIn(box, 'store_entries'), await rowsIn(box, 'store_keys')]).toEqual([0, 0]);

    await box.run(chain({ write: set({ n: 2 }) }));
    box.clock.advance(DAY + 1);
    await box.run(chain({ a: set({ n: 3 }), b: set({ n: 4 }) }));
    const store = await box.store();
    const change = (retention) =>
      box.app.db.transaction((tx) => box.app.stores.update(tx, store, { retention }));
    await change({});
    expect(await box.values()).toEqual([{ n: 3 }, { n: 4 }]);
    await change({ maxEntriesPerKey: 1 });
    expect(await box.values()).toEqual([{ n: 4 }]);
  });

  test('old runs go with their journal and receipts, but not unfinished ones, nor a chain with a recent retry', async () => {
    const box = await keeping({ runRetentionDays: 10 });
    const workflow = await box.apply(chain({ write: set({}) }, withStore()));
    const [gone, retried] = [await box.run(workflow), await box.run(workflow)];
    const waiting = await box.run(chain({ hook: node('wait', { webhook: true }) }, { name: 'slow' }));
    box.clock.advance(9 * DAY);
    const retry = await box.retry(retried);
    box.clock.advance(2 * DAY);
    await sweep(box.app);
    expect(await runIds(box)).toEqual([retry.id, waiting.id, retried.id]);
    expect([await rowsIn(box, 'store_receipts'), (await box.entries())[0].runId]).toEqual([1, gone.id]);
  });

  test('old documents go, but not those that an unfinished run or a Correlate needs', async () => {
    const box = await keeping({ documentRetentionDays: 10 });
    const done = await box.run(chain({}), {}, file('done'));
    const waiting = await box.run(chain({ hook: node('wait', { webhook: true }) }), {}, file('waiting'));
    const deposited = await box.run(
      chain({ meet: node('correlate', { key: 1, role: 'a', roles: ['a', 'b'] }) }),
      {},
      file('deposited'),
    );
    box.clock.advance(11 * DAY);
    await sweep(box.app);
    expect([await isStored(box, done), await isStored(box, waiting), await isStored(box, deposited)]).toEqual(
      [false, true, true],
    );
    expect((await box.record(done)).document.name).toBe('done.txt');
    await expect(box.retry(done)).rejects.toThrow('removed by retention');
  });
});
