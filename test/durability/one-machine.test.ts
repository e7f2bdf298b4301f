import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { chain, node, save, set, withStore } from '../support/flows.js';
import { allowing, httpFake } from '../support/http-fake.js';
import { available } from '../support/needs.js';
import { deferred, eventually } from '../support/outside.js';
import { temporaryFolder } from '../support/sandbox.js';
import { formOf } from '../support/server.js';
import { installation } from '../support/services.js';

const posting = (url) =>
  chain(
    {
      before: set({ n: '{{start.payload.n}}' }, { key: 'before' }),
      post: node('http', { url, method: 'POST', body: '{{start.payload}}' }),
      after: set({ n: '{{start.payload.n}}' }, { key: 'after' }),
      count: save({ n: 1 }, { key: 'count', mode: 'increment' }),
    },
    withStore(),
  );

const numbersUnder = async (sheaf, key) =>
  (await sheaf.all(`/stores/s/entries?key=${key}`)).map(({ value }) => value.n).sort((a, b) => a - b);
const upTo = (length) => Array.from({ length }, (_, n) => n);

test('200 runs in flight when the server is killed all complete after a restart, with each write made once', async () => {
  let holding = true;
  const erp = await httpFake(() => (holding ? undefined : [200, {}]));
  const sheaf = await installation(allowing(erp));
  const server = await sheaf.serve([posting(erp.url)]);
  const accepted = await Promise.all(upTo(200).map((n) => sheaf.call('POST', '/workflows/test/runs', { n })));
  expect(accepted.every(({ status }) => status === 202)).toBe(true);
  await eventually(() => erp.requests.length === 200);
  await server.kill();
  holding = false;

  await sheaf.serve();
  // Shorter than a lease, so this also shows that a restart does not wait for one.
  for (const { body } of accepted)
    expect((await sheaf.call('GET', `/runs/${body.id}?wait=25`)).body.status).toBe('completed');
  expect([
    await numbersUnder(sheaf, 'before'),
    await numbersUnder(sheaf, 'after'),
    await numbersUnder(sheaf, 'count'),
  ]).toEqual([upTo(200), upTo(200), [200]]);
  expect(new Set(erp.requests.map(({ headers }) => headers['idempotency-key'])).size).toBe(200);
});

const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'tmpfs', '/mnt']).status === 0;

test.runIf(available(canMount, 'unshare, with the right to mount,', 'the full-disk test'))(
  'a full disk gives clear errors and no damage, and work goes on once there is room',
  async () => {
    const gate = deferred();
    const erp = await httpFake(() => gate.promise.then(() => [200, {}]));
    const sheaf = await installation(allowing(erp));
    fs.mkdirSync(sheaf.data);
    // The small disk exists only for the server. The test reaches it through that process's view of the files.
    const wrap = [
      'unshare',
      '-rm',
      'sh',
      '-c',
      'mount -t tmpfs -o size=16m tmpfs "$0" && exec "$@"',
      sheaf.data,
    ];
    const server = await sheaf.serve([posting(erp.url)], { wrap });
    const disk = `/proc/${server.child.pid}/root${sheaf.data}`;
    const first = await sheaf.call('POST', '/workflows/test/runs', { n: 0 });
    await eventually(() => erp.requests.length === 1);

    expect(() => fs.writeFileSync(`${disk}/filler`, Buffer.alloc(16 * 2 ** 20))).toThrow('ENOSPC');
    gate.resolve();
    for (const body of [{ n: 9 }, formOf('note.txt', 'some text')]) {
      expect(await sheaf.call('POST', '/workflows/test/runs', body)).toMatchObject({
        status: 503,
        body: { detail: expect.stringMatching(/disk.* is full/) },
      });
    }
    expect((await sheaf.call('GET', `/runs/${first.body.id}`)).body.status).toBe('running');

    fs.rmSync(`${disk}/filler`);
    expect((await sheaf.call('GET', `/runs/${first.body.id}?wait=25`)).body.status).toBe('completed');
    expect((await sheaf.call('POST', '/workflows/test/runs?wait=25', { n: 1 })).body.status).toBe(
      'completed',
    );
    expect([
      await numbersUnder(sheaf, 'before'),
      await numbersUnder(sheaf, 'after'),
      erp.requests.length,
    ]).toEqual([[0, 1], [0, 1], 2]);

    server.child.kill('SIGSTOP');
    const copy = temporaryFolder();
    for (const name of ['sheaf.db', 'sheaf.db-wal'])
      fs.writeFileSync(path.join(copy, name), fs.readFileSync(`${disk}/${name}`));
    const db = new Sqlite(path.join(copy, 'sheaf.db'));
    expect(db.pragma('integrity_check', { simple: true })).toBe('ok');
    db.close();
  },
);
