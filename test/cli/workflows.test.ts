import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { cli, ROOT } from '../support/cli.js';
import { chain, get, set, withStore } from '../support/flows.js';

const BROKEN = `sheaf: 1
name: broken
nodes:
  start: { type: webhook }
  first:
    type: varaible
    after: start
  second:
    type: if
    after: strat
    config: { condition: "true" }
`;

test('validate gives every problem with its file and line, and makes no data folder', async () => {
  const sheaf = cli();
  const result = await sheaf.run(
    'validate',
    sheaf.file('bad.yaml', BROKEN),
    sheaf.file('good.json', chain({})),
  );
  expect(result.code).toBe(2);
  expect(result.stdout).toMatch(
    /^bad.yaml:6: node "first": .*"variable".*^bad.yaml:10: node "second": .*"start"/ms,
  );
  expect(result.stdout).toContain('good.json is valid.');
  expect(fs.existsSync(sheaf.data)).toBe(false);
});

test('a file saved by Windows Notepad reads like any other', async () => {
  const sheaf = cli();
  const text = '\ufeffsheaf: 1\r\nname: Größe\r\nnodes:\r\n  start: { type: webhook }\r\n';
  const files = [
    sheaf.file('a.yaml', text),
    sheaf.file('b.yaml', Buffer.from(text.replace('G', 'H'), 'utf16le')),
  ];
  expect((await sheaf.run('validate', ...files)).code).toBe(0);
});

test('apply takes all files or none, and one may use a store that a later one declares', async () => {
  const sheaf = cli();
  const reader = sheaf.file('reader.json', chain({ last: get() }, { name: 'reader' }));
  const writer = sheaf.file(
    'writer.json',
    chain({ keep: set({ a: 1 }) }, { name: 'writer', ...withStore() }),
  );
  expect((await sheaf.run('apply', writer, sheaf.file('bad.yaml', BROKEN))).code).toBe(2);
  expect((await sheaf.run('export', 'writer')).stderr).toContain('There is no workflow "writer"');
  const applied = await sheaf.run('apply', reader, writer, '--json');
  expect(applied.json().map(({ workflow, version }) => [workflow, version])).toEqual([
    ['reader', 1],
    ['writer', 1],
  ]);
});

test('a store that differs is changed only when asked, and export, apply, export gives the same bytes', async () => {
  const sheaf = cli();
  const flow = (type: string) =>
    sheaf.file('f.json', chain({ keep: set({ a: 1 }) }, withStore({ a: { type } })));
  await sheaf.run('apply', flow('number'));
  expect((await sheaf.run('apply', flow('string'))).stderr).toMatch(/differs.*schema.*--update-stores/);
  expect((await sheaf.run('export', 'test')).stdout).toContain('type: number');
  await sheaf.run('apply', flow('string'), '--update-stores');
  await sheaf.run('export', 'test', '-o', 'out.yaml');
  expect(sheaf.read('out.yaml')).toContain('type: string');

  const elsewhere = cli();
  await elsewhere.run('apply', elsewhere.file('in.yaml', sheaf.read('out.yaml')));
  expect((await elsewhere.run('export', 'test')).stdout).toBe(sheaf.read('out.yaml'));
});

test('the workflow that opens its page in the manual runs as the page says', async () => {
  const sheaf = cli();
  const page = fs.readFileSync(path.join(ROOT, 'docs/workflows.md'), 'utf8');
  const flow = sheaf.file('f.yaml', /```yaml\n(.*?)```/s.exec(page)?.[1]);
  const run = async () =>
    (await sheaf.run('run', flow, '--input', '{"sku":"A-1","price":4.2}', '--json')).json()[0].output;
  expect([await run(), await run()]).toEqual([{ before: null }, { before: 4.2 }]);
});

test('tests that lie beside their workflows are passed over', async () => {
  const sheaf = cli();
  const [flow, tests] = [sheaf.file('a.json', chain({})), sheaf.file('a.test.yaml', 'workflow: a.json')];
  expect(await sheaf.run('validate', flow, tests)).toMatchObject({ code: 0, stdout: 'a.json is valid.\n' });
  expect((await sheaf.run('apply', flow, tests)).code).toBe(0);
  expect(await sheaf.run('apply', tests)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('sheaf test'),
  });
});

test('a command in the wrong folder is refused, or says that it starts new data', async () => {
  const sheaf = cli();
  const refused = await sheaf.run('runs', 'list');
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining(`no data in ${sheaf.data}`) });
  expect(fs.existsSync(sheaf.data)).toBe(false);
  expect((await sheaf.run('keys', 'create', 'erp')).stderr).toContain(`new data folder in ${sheaf.data}`);
});
