import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, test, vi } from 'vitest';
import { cli } from '../support/cli.js';
import { chain, get, node, set, values, withStore } from '../support/flows.js';
import { makePdf, pageOfLines } from '../support/pdf.js';
import { createSchema } from '../support/postgres.js';
import { DIALECTS, SECRET } from '../support/sandbox.js';

const names = (records) => records.map((record) => record.document?.name ?? record.file);

describe('a batch', () => {
  test('a folder gives its documents in natural order, and a file named outright always gets its run', async () => {
    const sheaf = cli();
    for (const name of [
      '10.txt',
      '2.txt',
      '3/1.txt',
      '.hidden.txt',
      '~$lock.docx',
      'notes.json',
      '.git/x.txt',
    ]) {
      sheaf.file(`in/${name}`, name);
    }
    fs.symlinkSync('..', path.join(sheaf.folder, 'in/3/up'));
    const run = await sheaf.run('run', sheaf.file('f.json', chain({})), 'in', 'in/notes.json', '--json');
    expect(names(run.json())).toEqual(['2.txt', '1.txt', '10.txt', 'notes.json']);
    expect(run.stderr).toContain('Passed over 1 file that is not a document (.json)');
    expect(run.code).toBe(0);
  });

  test('each bad file fails alone with its cause, and has its line', async () => {
    const sheaf = cli();
    const pages = [pageOfLines(['Hello from a sound file'])];
    const sound = await makePdf(pages);
    sheaf.file('in/1-empty.pdf', '');
    sheaf.file('in/2-cut.pdf', sound.subarray(0, 200));
    sheaf.file('in/3-locked.pdf', await makePdf(pages, { password: 'secret' }));
    sheaf.file(
      'in/4-odd.bin',
      Uint8Array.from({ length: 400 }, (_, at) => at % 7),
    );
    fs.truncateSync(path.join(sheaf.folder, sheaf.file('in/5-huge.pdf', '')), 101 * 2 ** 20);
    fs.symlinkSync('nowhere', path.join(sheaf.folder, 'in/6-gone.pdf'));
    sheaf.file('in/7-sound.pdf', sound);
    const run = await sheaf.run('run', sheaf.file('f.json', chain({ read: node('parse') })), 'in', '--json');
    const causes = [/empty/, /damaged or truncated/, /password/, /type|kind/, /100 MB/, /cannot be read/];
    const records = run.json();
    expect(records.slice(0, 6).map(({ error }) => error.message)).toEqual(
      causes.map((cause) => expect.stringMatching(cause)),
    );
    expect(records[6].output.text).toBe('Hello from a sound file');
    expect([run.code, run.stderr]).toEqual([
      1,
      `Started a new data folder in ${sheaf.data}.\n7 runs: 1 completed, 6 failed.\n`,
    ]);
  });

  test('a wrong name, input or trigger is bad usage, and nothing runs', async () => {
    const sheaf = cli();
    const [flow, good] = [sheaf.file('f.json', chain({})), sheaf.file('a.txt', 'a')];
    const attempts = [
      [good, 'typo.pdf'],
      ['--input', '{a:1}'],
      ['--trigger', 'stat'],
      ['--parallel', '0'],
    ];
    const results = await Promise.all(attempts.map((args) => sheaf.run('run', flow, ...args)));
    expect(results.map(({ code, stdout }) => [code, stdout])).toEqual(attempts.map(() => [2, '']));
    const said = results.map(({ stderr }) => stderr).join('');
    expect(said).toMatch(/typo.pdf cannot be read.*not valid JSON.*Did you mean "start".*whole number/s);
    expect(said).not.toMatch(/^\s+at /m);
    expect((await sheaf.run('runs', '--json')).stdout).toBe('');
  });
});

describe.each(DIALECTS)('on %s', (dialect) => {
  const open = async () =>
    dialect === 'sqlite'
      ? cli()
      : cli({
          SHEAF_DATABASE_URL: await createSchema(process.env.SHEAF_TEST_POSTGRES),
          SHEAF_SECRET_KEY: SECRET,
        });

  test('with a store, each file sees what the one before it wrote, though that one is slower', async () => {
    const sheaf = await open();
    const nodes = { read: node('parse'), last: get(), keep: set({ name: '{{document.name}}' }) };
    const flow = sheaf.file(
      'f.json',
      chain(nodes, { ...withStore(), output: '{{last.payload.name ?? null}}' }),
    );
    const long = await makePdf(Array.from({ length: 40 }, () => pageOfLines(['A page of many'])));
    const files = [sheaf.file('a.pdf', long), sheaf.file('b.txt', 'b'), sheaf.file('c.txt', 'c')];
    const run = await sheaf.run('run', flow, ...files, '--json');
    expect(run.json().map(({ output }) => output)).toEqual([null, 'a.pdf', 'b.txt']);
  });

  test('it sits through short timers and a queue, moves on while one waits, and a failure outranks a wait', async () => {
    const sheaf = await open();
    const nodes = {
      pause: node('wait', { seconds: '{{document.name}}' }),
      keep: set({ name: '{{document.name}}' }),
    };
    const flow = sheaf.file(
      'f.json',
      chain(nodes, { ...withStore(), concurrency: { key: '{{document.name}}', limit: 1 } }),
    );
    const [long, short, bad] = ['3600', '0.4', 'never'].map((name) => sheaf.file(name, name));
    const run = await sheaf.run('run', flow, long, short, short, long, '--json');
    expect(run.json().map(({ status }) => status)).toEqual(['waiting', 'completed', 'completed', 'queued']);
    expect(run.code).toBe(3);
    expect(run.stderr).toContain(`sheaf runs resume ${run.json()[0].id}`);
    expect((await sheaf.run('run', flow, long, bad)).code).toBe(1);
  });
});

test('it follows the runs that its runs start, and a forward that fails counts', async () => {
  const sheaf = cli();
  const nodes = { pause: node('wait', { seconds: 0.3 }), read: values({ n: '{{payload.n | number}}' }) };
  const called = chain(nodes, { name: 'called' });
  called.nodes.start.type = 'forward';
  await sheaf.run('apply', sheaf.file('called.json', called));
  const caller = chain(
    {
      call: node('callWorkflow', { workflow: 'called', input: { n: '7' } }),
      next: values({ n: '{{start.payload.n}}' }),
      send: node('forwardOutput', { workflow: 'called' }),
    },
    { output: '{{call.payload.n}}' },
  );
  const run = await sheaf.run('run', sheaf.file('f.json', caller), '--input', '{"n":"many"}', '--json');
  expect(run.json()).toMatchObject([{ status: 'completed', output: 7 }]);
  expect([run.code, run.stderr]).toEqual([1, expect.stringMatching(/called +failed.*many/s)]);
});

test('a dry run says that nothing was saved, and creates no store', async () => {
  const sheaf = cli();
  const run = await sheaf.run(
    'run',
    sheaf.file('f.json', chain({ keep: set({ a: 1 }) }, withStore())),
    '--dry-run',
  );
  expect([run.code, run.stderr]).toEqual([0, expect.stringContaining('writes were not saved')]);
  expect((await sheaf.run('store', 'list', '--json')).stdout).toBe('');
});

test('Ctrl-C hands the run back, and resume finishes it with no step repeated', async () => {
  const sheaf = cli();
  const nodes = {
    before: set({ at: 'before' }),
    pause: node('wait', { seconds: 4 }),
    later: set({ at: 'after' }),
  };
  const running = sheaf.start('run', sheaf.file('f.json', chain(nodes, withStore())), '--json');
  await once(running.child.stderr, 'data');
  const database = new Database(path.join(sheaf.data, 'sheaf.db'), { readonly: true });
  const status = database.prepare('select status from runs').pluck();
  await vi.waitUntil(() => status.get() === 'waiting', { timeout: 60_000, interval: 10 });
  database.close();
  running.child.kill('SIGINT');
  const stopped = await running.ended;
  expect([stopped.code, stopped.json()[0].status]).toEqual([130, 'waiting']);

  const resumed = await sheaf.run('runs', 'resume', '--json');
  expect([resumed.code, resumed.json()[0].id]).toEqual([0, stopped.json()[0].id]);
  const entries = (await sheaf.run('store', 'get', 's', 'k', '--json')).json();
  expect(entries.map(({ value }) => value.at)).toEqual(['after', 'before']);
});

describe('output', () => {
  const echo = chain({ same: values({ text: '{{payload.text}}' }) });

  test('control characters never reach the terminal, and long text is shortened', async () => {
    const sheaf = cli();
    const input = JSON.stringify({ text: `\u001b[2J\u009b1m\u0007\r${'x'.repeat(5000)}` });
    const { stdout } = await sheaf.run(
      'run',
      sheaf.file('f.json', echo),
      sheaf.file('a\u001b[31m.txt', 'a'),
      '--input',
      input,
    );
    expect(stdout).toContain('\\u001b[2J\\u009b1m');
    expect(stdout).not.toMatch(/[^\P{Control}\n]/u);
    expect(stdout.length).toBeLessThan(1000);
  });

  test('megabytes arrive whole, and a reader that leaves early causes no complaint', async () => {
    const sheaf = cli();
    const text = 'é'.repeat(2_000_000);
    const args = [
      'run',
      sheaf.file('f.json', echo),
      '--input',
      `@${sheaf.file('in.json', { text })}`,
      '--json',
    ];
    expect((await sheaf.run(...args)).json()[0].output.text === text).toBe(true);

    const cut = sheaf.start(...args);
    cut.child.stdout.once('data', () => cut.child.stdout.destroy());
    expect(await cut.ended).toMatchObject({ code: 0, stderr: '' });
  });
});
