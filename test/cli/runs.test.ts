import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { chain, loop, node, set, step, values, withStore } from '../support/flows.js';

test('a failed run is found, and retried from its node with corrected input', async () => {
  const sheaf = cli();
  const nodes = {
    keep: set({ a: 1 }),
    given: values({ n: '{{start.payload.n}}' }),
    read: values({ n: '{{payload.n | number}}' }),
  };
  const flow = sheaf.file('f.json', chain(nodes, withStore()));
  await sheaf.run('run', flow, '--input', '{"n":"1"}');
  await sheaf.run('run', flow, '--input', '{"n":"many"}');
  const failed = (
    await sheaf.run('runs', 'list', '--status', 'failed', '--workflow', 'test', '--json')
  ).json();
  expect(failed).toHaveLength(1);
  expect((await sheaf.run('runs', 'show', failed[0].id)).stdout).toMatch(
    /keep +completed.*read +failed .*many/s,
  );

  const retried = await sheaf.run(
    'runs',
    'retry',
    failed[0].id,
    '--from',
    'read',
    '--input',
    '{"n":"12"}',
    '--json',
  );
  const [run] = retried.json();
  expect([retried.code, run.output, run.retryOf, step(run, 'keep').origin]).toEqual([
    0,
    { n: 12 },
    failed[0].id,
    'inherited',
  ]);
});

test("a loop's item steps are shown, and a download never overwrites a file", async () => {
  const sheaf = cli();
  const nodes = {
    each: loop('payload.list', { twice: values({ n: '{{payload.item * 2}}' }) }),
    file: node('download', { format: 'csv', fileName: 'out', data: '{{payload.results}}' }),
  };
  const run = await sheaf.run(
    'run',
    sheaf.file('f.json', chain(nodes)),
    '--input',
    '{"list":[4,5,6]}',
    '--json',
  );
  const [{ id }] = run.json();
  expect((await sheaf.run('runs', 'show', id, '--items', '--node', 'each')).stdout).toMatch(
    /twice\[2\] +completed +{"n":12}/,
  );
  expect((await sheaf.run('runs', 'show', id, '--item', '1', '--json')).json()).toMatchObject([
    { payload: { n: 10 } },
  ]);

  sheaf.file('out.csv', 'mine');
  expect((await sheaf.run('runs', 'download', id)).stdout).toBe('out (2).csv\n');
  expect([sheaf.read('out.csv'), sheaf.read('out (2).csv')]).toEqual(['mine', 'n\r\n8\r\n10\r\n12\r\n']);
});

test('a run that waits for a signal stays waiting on resume, and is cancelled with no server', async () => {
  const sheaf = cli();
  const run = await sheaf.run(
    'run',
    sheaf.file('f.json', chain({ hold: node('wait', { webhook: true }) })),
    '--json',
  );
  const [{ id }] = run.json();
  const resumed = await sheaf.run('runs', 'resume', id);
  expect([run.code, resumed.code, resumed.stdout]).toEqual([
    3,
    3,
    expect.stringContaining('hold waits for a call to its resume link'),
  ]);
  expect(await sheaf.run('runs', 'cancel', id)).toMatchObject({
    code: 0,
    stdout: `Run ${id} is cancelled.\n`,
  });
  expect(await sheaf.run('runs', 'cancel', id)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already ended'),
  });
});
