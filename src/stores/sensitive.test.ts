import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { chain, get, loop, node, save, set, withStore } from '../../test/support/flows.js';
import { DIALECTS, sandbox } from '../../test/support/sandbox.js';
import { Reviews } from '../app/reviews.js';
import { query } from '../db/query.js';
import { MASK } from './entry.js';
import { setEntry } from './writes.js';

const IBAN = 'DE02120300000000202051';
const SECRET = withStore({
  iban: { type: 'string', sensitive: true, maxLength: 30 },
  name: { type: 'string' },
});
const TABLES = ['store_entries', 'runs', 'journal', 'run_spools', 'run_inbox', 'reviews', 'downloads'];

/** Every row that could hold run data, every file in the data folder, and the log. */
async function allThatIsKept({ app, logged }) {
  const rows = await Promise.all(
    TABLES.map((table) => app.db.read.all(query((db) => db.selectFrom(table).selectAll()))),
  );
  const { dataDir } = app.settings;
  // Closing a file drops this process's locks on it, so the lock files are left alone.
  const files = fs
    .readdirSync(dataDir, { recursive: true })
    .filter((name) => !/^locks|-shm$/.test(name))
    .map((name) => path.join(dataDir, name));
  return (
    JSON.stringify([rows, logged]) +
    files
      .filter((file) => fs.statSync(file).isFile())
      .map((file) => fs.readFileSync(file, 'latin1'))
      .join()
  );
}

describe.each(DIALECTS)('sensitive fields on %s', (dialect) => {
  test('workflows read them in clear, people see a mask, and they are in clear nowhere else', async () => {
    const box = await sandbox(dialect);
    await box.apply({
      sheaf: 1,
      name: 'child',
      nodes: {
        in: node('forward'),
        file: node('download', { fileName: '{{payload.iban}}' }, { after: 'in' }),
      },
    });
    const each = loop('[1, 2]', {
      write: set({ iban: '{{start.payload.iban}}', name: 'A' }),
      look: node('review', { data: '{{start.payload}}' }),
    });
    const run = await box.run(
      chain(
        { each, last: get(), call: node('callWorkflow', { workflow: 'child' }) },
        { ...SECRET, output: '{{last.payload}}' },
      ),
      { iban: IBAN },
    );
    const [reviews, actor] = [new Reviews(box.app), { id: 'k', name: 'key', role: 'admin' }];
    for (let decided = 0; decided < 2; ) {
      const [review] = (await reviews.list(box.workspaceId, actor, { status: 'pending', limit: 1 })).items;
      if (!review) await new Promise((resolve) => setTimeout(resolve, 2));
      else decided += Number(Boolean(await reviews.approve(box.workspaceId, actor, review.id, {})));
    }
    const ended = await box.ended(run);
    expect(ended).toMatchObject({ sensitive: true, output: { iban: IBAN, name: 'A' } });
    expect(await box.values()).toEqual([
      { iban: MASK, name: 'A' },
      { iban: MASK, name: 'A' },
    ]);
    const childId = ended.steps.at(-1).metadata.callWorkflow.runId;
    const [download] = await box.app.downloads.list(childId);
    expect(String((await box.app.downloads.read(childId, download.id)).bytes)).toContain(IBAN);
    expect((await reviews.list(box.workspaceId, { ...actor, role: 'viewer' }, { limit: 9 })).items).toEqual(
      [],
    );
    expect(await allThatIsKept(box)).not.toContain(IBAN);
  });

  test('the run of a workflow that only calls one with such a store is encrypted too', async () => {
    const box = await sandbox(dialect);
    await box.apply({
      sheaf: 1,
      name: 'child',
      ...SECRET,
      nodes: { in: node('forward'), write: save('{{payload}}', {}, { after: 'in' }) },
    });
    const run = await box.ended(
      await box.start(chain({ call: node('callWorkflow', { workflow: 'child' }) }), { iban: IBAN }),
    );
    expect(run.output.data).toEqual({ iban: IBAN });
    expect(await allThatIsKept(box)).not.toContain(IBAN);
  });

  test('turning sensitive on encrypts old entries and leaves no trace of them, and turning it off opens them', async () => {
    const box = await sandbox(dialect);
    await box.apply(chain({}, withStore()));
    const store = await box.store();
    await box.app.stores.write(store, (writer) =>
      setEntry(writer, { key: 'k', entryId: null, value: { iban: IBAN, name: 'A' }, runId: null }),
    );
    expect(await allThatIsKept(box)).toContain(IBAN);
    const update = (schema) => box.app.db.transaction((tx) => box.app.stores.update(tx, store, { schema }));
    expect((await update(SECRET.stores.s.schema)).needsScrub).toBe(true);
    await box.app.db.scrub();
    expect(await allThatIsKept(box)).not.toContain(IBAN);
    await update({ type: 'object', properties: { iban: { type: 'string' } } });
    expect(JSON.stringify(await box.values())).toBe(`[{"iban":"${IBAN}","name":"A"}]`);
  });

  test('a mask is never stored, and a refusal does not quote the value', async () => {
    const box = await sandbox(dialect);
    const workflow = await box.apply(chain({ write: save('{{payload}}') }, SECRET));
    expect((await box.run(workflow, { iban: MASK })).error.code).toBe('masked_value');
    expect((await box.run(workflow, { iban: IBAN + IBAN })).error.message).not.toContain(IBAN);
  });

  test('a wrong secret key stops start-up', async () => {
    const box = await sandbox(dialect);
    const settings = { ...box.app.settings, secretKey: 'another key of at least thirty-two characters' };
    await expect(box.another({ settings })).rejects.toMatchObject({ code: 'wrong_secret_key' });
  });
});
