import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { chain, get, node, set, withStore } from '../../../test/support/flows.js';
import { createSchema } from '../../../test/support/postgres.js';
import { DIALECTS, SECRET, sandbox, temporaryFolder } from '../../../test/support/sandbox.js';
import { readSettings } from '../settings.js';
import { backup } from './backup.js';
import { restore } from './restore.js';

const STORE = withStore({ iban: { type: 'string', sensitive: true } });

async function emptySettings(dialect, secret = SECRET) {
  const url = dialect === 'postgres' ? await createSchema(process.env.SHEAF_TEST_POSTGRES) : undefined;
  return readSettings(temporaryFolder(), { SHEAF_SECRET_KEY: secret, SHEAF_DATABASE_URL: url });
}

async function backedUp(box) {
  const file = path.join(temporaryFolder(), 'all.backup');
  await backup(box.app, file);
  return file;
}

test.each(DIALECTS.flatMap((from) => DIALECTS.map((to) => [from, to])))(
  'a backup of %s, restored to %s, finishes a waiting run',
  async (from, to) => {
    const box = await sandbox(from);
    const file = chain(
      {
        a: set({ iban: 'one' }),
        pause: node('wait', { seconds: 60 }),
        b: set({ iban: 'two' }),
        all: get({ operation: 'lastN', n: 9 }),
      },
      STORE,
    );
    const bytes = 'a line of text\n'.repeat(100_000);
    const run = await box.run(file, {}, { file: { name: 'note.txt', bytes } });
    const settings = await emptySettings(to);
    await restore(settings, await backedUp(box));
    await box.close();
    const restored = await box.another({ settings });
    expect((await restored.fastForward(run)).output.map(({ iban }) => iban)).toEqual(['two', 'one']);
    expect(fs.readFileSync(await restored.app.blobs.pathOf(run.document.sha256), 'utf8')).toBe(bytes);
  },
);

test.each(DIALECTS)('a backup of %s taken under load holds each run with its write', async (dialect) => {
  const box = await sandbox(dialect);
  const workflow = await box.apply(chain({ write: set({}) }, withStore()));
  await box.run(workflow);
  let busy = true;
  const load = (async () => {
    while (busy) await box.run(workflow);
  })();
  const file = await backedUp(box);
  busy = false;
  await load;
  const settings = await emptySettings('sqlite');
  await restore(settings, file);
  const restored = await box.another({ settings });
  const runs = (await restored.app.history.list(restored.workspaceId, { limit: 100_000 })).items;
  expect(runs.length).toBeGreaterThan(0);
  expect((await restored.entries()).map(({ runId }) => runId).reverse()).toEqual(runs.map(({ id }) => id));
});

test('a restore refuses existing data, a wrong key, and a file that is cut off or no backup', async () => {
  const box = await sandbox();
  const file = await backedUp(box);
  expect(fs.readFileSync(file, 'latin1')).not.toContain(SECRET);
  await expect(backup(box.app, file)).rejects.toMatchObject({ code: 'file_exists' });
  await expect(restore(box.app.settings, file)).rejects.toMatchObject({ code: 'data_exists' });
  await expect(restore(await emptySettings('sqlite', 'x'.repeat(32)), file)).rejects.toMatchObject({
    code: 'wrong_secret_key',
  });
  for (const bytes of [fs.readFileSync(file).subarray(0, 20_000), 'not a backup', '']) {
    fs.writeFileSync(file, bytes);
    await expect(restore(await emptySettings('sqlite'), file)).rejects.toMatchObject({
      code: 'invalid_backup',
    });
  }
});
