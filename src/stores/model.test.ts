import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DIALECTS, sandbox } from '../../test/support/sandbox.js';
import { DAY, HOUR } from '../core/clock.js';
import { browseEntries, browseRows, storeSize } from './listing.js';
import { rowsMissing } from './row-lists.js';
import { saveRow } from './rows.js';
import { aggregate, lastEntries } from './series.js';
import { sweepExpired } from './upkeep.js';
import { deleteEntries, setEntry } from './writes.js';

/** A store as a plain list, oldest first. */
class Model {
  entries = [];

  constructor(retention, clock) {
    Object.assign(this, { retention, clock });
  }

  under(key) {
    const oldest = this.clock.now() - (this.retention.maxAgeDays ?? Infinity) * DAY;
    this.entries = this.entries.filter(({ writtenAt }) => writtenAt >= oldest);
    return this.entries.filter((entry) => key === undefined || entry.key === key);
  }

  remove(gone) {
    this.entries = this.entries.filter((entry) => !gone.includes(entry));
    return gone.length;
  }

  named(key, entryId) {
    return this.under(key).filter((entry) => entryId === null || entry.entryId === entryId);
  }

  put(key, entryId, value, replaced) {
    this.remove(replaced);
    this.entries.push({ key, entryId, value, writtenAt: this.clock.now(), runId: null });
    this.remove(this.under(key).slice(0, -(this.retention.maxEntriesPerKey ?? Infinity)));
  }

  rows() {
    return KEYS.flatMap((key) => this.under(key).slice(-1));
  }
}

const KEYS = ['A', 'a', 'b'];
const key = fc.constantFrom(...KEYS);
const entryId = fc.constantFrom(null, 'x', 'y');
const value = fc.record(
  { n: fc.integer({ min: -9, max: 9 }), note: fc.constantFrom('', null, 'done') },
  { requiredKeys: [], noNullPrototype: true },
);

/** Each does one thing to the store and to the model, and gives both answers. */
const OPERATIONS = {
  async set(store, model, { key, entryId, value, flag }) {
    const existing = entryId === null ? [] : model.named(key, entryId);
    const refused = flag && existing.length > 0;
    if (!refused) model.put(key, entryId, value, existing);
    const answer = await setEntry(
      store,
      { key, entryId, value, runId: null },
      flag ? 'fail' : 'replace',
    ).catch((error) => error.code);
    return [answer, refused ? 'entry_exists' : undefined];
  },
  async save(store, model, { key, value, mode }) {
    const [row] = model.under(key).slice(-1);
    const given = mode === 'increment' ? { n: value.n ?? 1 } : value;
    const data = {
      merge: { ...row?.value, ...given },
      replace: given,
      insert: row?.value ?? given,
      increment: { ...row?.value, n: (row?.value.n ?? 0) + given.n },
    }[mode];
    if (mode !== 'insert' || !row) model.put(key, row?.entryId ?? null, data, [row]);
    return [await saveRow(store, { key, data: given, mode, runId: null }), { data, created: !row }];
  },
  remove: async (store, model, { key, entryId }) => [
    await deleteEntries(store, key, entryId),
    model.remove(model.named(key, entryId)),
  ],
  last: async (store, model, { key }) => [
    (await lastEntries(store, key, 2)).entries,
    model.under(key).slice(-2).reverse(),
  ],
  total: async (store, model, { key }) => [
    (await aggregate(store, key, { kind: 'total', path: ['n'] })).value,
    model.under(key).reduce((sum, entry) => sum + (entry.value.n ?? 0), 0),
  ],
  queue: async (store, model, { flag }) => [
    await rowsMissing(store, flag ? 'note' : 'n', 2),
    model
      .rows()
      .filter((row) => (row.value[flag ? 'note' : 'n'] ?? null) === null)
      .slice(0, 2),
  ],
  sweep: async (store) => [await sweepExpired(store), false],
};

const operation = fc.record({
  kind: fc.constantFrom('set', 'set', 'save', ...Object.keys(OPERATIONS)),
  key,
  entryId,
  value,
  flag: fc.boolean(),
  mode: fc.constantFrom('merge', 'replace', 'insert', 'increment'),
  hours: fc.constantFrom(0, 0, 0, 1, 12),
});
const retention = fc.record(
  { maxEntriesPerKey: fc.integer({ min: 1, max: 3 }), maxAgeDays: fc.constant(1) },
  { requiredKeys: [], noNullPrototype: true },
);

async function allPages(browse, reader, filter = {}, cursor = undefined) {
  const { items, next } = await browse(reader, { ...filter, limit: 2, cursor });
  return next === null ? items : [...items, ...(await allPages(browse, reader, filter, next))];
}

describe.each(DIALECTS)('stores on %s', (dialect) => {
  test('behave as a plain list does, under any operations and retention', async () => {
    const { app, clock, workspaceId } = await sandbox(dialect, { advances: 'none' });
    const property = fc.asyncProperty(
      retention,
      fc.array(operation, { minLength: 10, maxLength: 40 }),
      async (rule, operations) => {
        const store = await app.db.transaction((tx) =>
          app.stores.create(tx, workspaceId, { name: 's', schema: { type: 'object' }, retention: rule }),
        );
        const model = new Model(rule, clock);
        await app.stores.write(store, async (writer) => {
          for (const step of operations) {
            clock.advance(step.hours * HOUR);
            const [actual, expected] = await OPERATIONS[step.kind](writer, model, step);
            expect(actual, step.kind).toEqual(expected);
          }
        });
        const reader = app.stores.reader(store);
        expect(await allPages(browseEntries, reader, { order: 'asc' })).toEqual(model.under());
        expect(await allPages(browseEntries, reader)).toEqual(model.under().reverse());
        expect(await allPages(browseRows, reader)).toEqual(model.rows());
        expect(await storeSize(reader)).toEqual({ keys: model.rows().length, entries: model.under().length });
      },
    );
    await fc.assert(property, { numRuns: dialect === 'sqlite' ? 150 : 40 });
  });
});
