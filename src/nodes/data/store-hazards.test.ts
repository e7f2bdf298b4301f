import { describe, expect, test } from 'vitest';
import { chain, loop, node, save, set, step, values, withStore } from '../../../test/support/flows.js';
import { remote } from '../../../test/support/outside.js';
import { DIALECTS, sandbox } from '../../../test/support/sandbox.js';
import { SheafError } from '../../core/errors.js';

describe.each(DIALECTS)('store writes on %s', (dialect) => {
  test('a retry does not take an item for its own duplicate, and a true duplicate stays one', async () => {
    const { nodes, calls } = remote(({ request }) => {
      if (calls.length === 2) throw new SheafError('refused', 'Not this time.');
      return request;
    });
    const box = await sandbox(dialect, { nodes });
    const body = {
      first: save({ at: '{{now}}' }, { mode: 'insert', key: '{{payload.item}}' }),
      isNew: node('if', { condition: 'payload.created' }, { after: 'first' }),
      post: node('remote', { send: '{{payload.item}}' }, { after: 'isNew.true' }),
    };
    const failed = await box.ended(
      await box.start(chain({ each: loop('["A", "A", "B"]', body) }, withStore())),
    );
    box.clock.advance(1000);
    const { output } = await box.ended(await box.retry(failed));
    expect(output.results).toMatchObject(['A', { created: false }, 'B']);
  });

  test('a retry does not conflict with its own entry when the value has changed', async () => {
    const box = await sandbox(dialect);
    const write = set({ at: '{{now}}' }, { entryId: 'e', ifExists: 'fail' });
    const first = await box.run(chain({ before: values({}), write }, withStore()));
    box.clock.advance(1000);
    expect(step(await box.retry(first, { from: 'before' }), 'write').payload).toBe(false);
  });

  test('a row that is too deep to give back is not written', async () => {
    const box = await sandbox(dialect);
    const deep = Array.from({ length: 99 }).reduce((inner) => ({ inner }), 1);
    const run = await box.run(chain({ write: save({ deep: '{{payload}}' }) }, withStore()), deep);
    expect([run.error.code, await box.entries()]).toEqual(['nested_too_deep', []]);
  });

  test('a dry queue read finds its rows and leaves no index', async () => {
    const box = await sandbox(dialect);
    const fill = loop('[1, null, null, null]', {
      row: save({ n: '{{payload.item}}' }, { key: '{{payload.index}}' }),
    });
    await box.run(chain({ fill }, withStore()));
    const read = node('getFromStore', { store: 's', mode: 'list', missingField: 'n', batchSize: 2 });
    const { output } = await box.run(chain({ read }), {}, { dryRun: true });
    expect([output.rows.map(({ key }) => key), (await box.store()).queueFields]).toEqual([['1', '2'], []]);
  });

  test('a sensitive property cannot be dropped from under its values', async () => {
    const box = await sandbox(dialect);
    await box.run(
      chain({ write: set({ iban: 'X' }) }, withStore({ iban: { type: 'string', sensitive: true } })),
    );
    const store = await box.store();
    const drop = box.app.db.transaction((tx) =>
      box.app.stores.update(tx, store, { schema: { type: 'object' } }),
    );
    await expect(drop).rejects.toThrow('"iban" cannot be removed');
    expect((await box.values())[0].iban).not.toBe('X');
  });
});
