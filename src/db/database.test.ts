import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createSchema } from '../../test/support/postgres.js';
import { DIALECTS, temporaryFolder } from '../../test/support/sandbox.js';
import { openDatabase } from './open.js';
import { tryProcessLock } from './process-lock.js';
import { query } from './query.js';

const insert = query((db, { name }) => db.insertInto('settings').values({ name, value: '' }));
const select = query((db) => db.selectFrom('settings').select('name').orderBy('name'));
const selectValues = query((db) => db.selectFrom('settings').select('value'));
const mark = query((db, { name }) =>
  db
    .updateTable('settings')
    .set((eb) => ({ value: eb('value', '||', 'x') }))
    .where('name', '=', name),
);
const names = async (reader) => (await reader.all(select)).map(({ name }) => name);

describe.each(DIALECTS)('the database on %s', (dialect) => {
  const emptyPlace = async () =>
    dialect === 'sqlite'
      ? { file: path.join(temporaryFolder(), 'test.db') }
      : { url: await createSchema(process.env.SHEAF_TEST_POSTGRES) };
  async function open(place) {
    const db = await openDatabase(place ?? (await emptyPlace()));
    onTestFinished(() => db.close());
    return db;
  }

  test('of transactions that arrive together, one that fails takes no other with it and tells nobody', async () => {
    const db = await open();
    const told = [];
    const write = (name) =>
      db.transaction(async (tx) => {
        await tx.run(insert, { name });
        tx.afterCommit(() => told.push(name));
        if (name === 'b') throw new Error('refused');
      });
    await Promise.allSettled(['a', 'b', 'c'].map(write));
    expect([await names(db.read), told.sort()]).toEqual([
      ['a', 'c'],
      ['a', 'c'],
    ]);
  });

  test('a savepoint undoes its own part, and readers see nothing before the commit', async () => {
    const db = await open();
    await db.transaction(async (tx) => {
      await tx.run(insert, { name: 'a' });
      const clash = tx.savepoint(async () => {
        await tx.run(insert, { name: 'b' });
        await tx.run(insert, { name: 'a' });
      });
      await expect(clash).rejects.toMatchObject({ name: 'DatabaseError', passing: false });
      expect(await names(db.read)).toEqual([]);
    });
    expect(await names(db.read)).toEqual(['a']);
  });

  test('processes that start together migrate once, and data from a newer version is refused', async () => {
    const place = await emptyPlace();
    const [db] = await Promise.all([open(place), open(place), open(place)]);
    await db.transaction((tx) =>
      tx.run(query((sql) => sql.insertInto('migrations').values({ name: '999-future' }))),
    );
    await expect(open(place)).rejects.toThrow('newer version');
  });

  test('transactions that share a lock and take its rows in opposite orders are each rerun at most once', async () => {
    const db = await open();
    await db.transaction(async (tx) => {
      for (const name of ['a', 'b']) await tx.run(insert, { name });
    });
    const triesOf = async (order) => {
      let tries = 0;
      await db.transaction(async (tx) => {
        tries++;
        await tx.lock('rows', 'shared');
        for (const name of order) await tx.run(mark, { name });
      });
      return tries;
    };
    const tries = await Promise.all(Array.from({ length: 30 }, (_, n) => triesOf(n % 2 ? 'ab' : 'ba')));
    expect(Math.max(...tries)).toBeLessThanOrEqual(2);
    expect(await db.read.all(selectValues)).toEqual([{ value: 'x'.repeat(30) }, { value: 'x'.repeat(30) }]);
  });
});

test('a process lock has one holder, and is free again when released', () => {
  const file = path.join(temporaryFolder(), 'lock');
  const lock = tryProcessLock(file);
  expect(tryProcessLock(file)).toBeUndefined();
  lock.release();
  const again = tryProcessLock(file);
  expect(again).toBeDefined();
  again.release();
});
