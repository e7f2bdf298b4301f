import { expect, test } from 'vitest';
import { testFromRun } from '../../src/app/testing/from-run.js';
import { cli, ROOT } from '../support/cli.js';
import { chain, get, loop, node, set, withStore } from '../support/flows.js';
import { allowing, httpFake } from '../support/http-fake.js';
import { served } from '../support/server.js';

const flow = (url, body = { total: '{{look.payload.n}}', ref: '{{uuid}}' }) =>
  chain(
    {
      last: get(),
      look: node('review', { data: '{{start.payload}}', when: { condition: 'start.payload.n > 100' } }),
      each: loop('[1, 2]', { post: node('http', { url, method: 'POST', body }) }),
      write: set({ n: '{{look.payload.n}}' }),
    },
    {
      ...withStore({ n: { type: 'number' } }),
      output: { before: '{{last.payload.n ?? null}}', ids: '{{each.payload.results | map: "id"}}' },
    },
  );

test('cases run with their stores, mocks, decisions and waits, fail with a diff, and call nothing', async () => {
  const erp = await httpFake();
  const sheaf = cli(allowing(erp));
  const file = flow(erp.url);
  file.nodes.pause = node('wait', { seconds: 86_400 }, { after: 'write' });
  const mocks = { post: [{ payload: { id: 1 } }, { payload: { id: 2 } }] };
  const cases = [
    {
      name: 'a large one is reviewed',
      input: { n: 500 },
      stores: { s: [{ key: 'k', value: { n: 4 } }] },
      mocks,
      reviews: { look: { decision: 'approve', data: { n: 50 } } },
      expect: {
        output: { before: 4, ids: [1, 2] },
        stores: {
          s: [
            { key: 'k', value: '$any' },
            { key: 'k', value: { n: 50 } },
          ],
        },
      },
    },
    { name: 'with no decision it waits', input: { n: 500 }, expect: { status: 'waiting' } },
    { name: 'a <wrong> output', input: { n: 1 }, mocks, expect: { output: { before: null, ids: [1, 3] } } },
    { name: 'no mock', input: { n: 1 }, expect: {} },
  ];
  sheaf.file('flow.json', file);
  sheaf.file('tests/flow.test.json', { workflow: '../flow.json', cases });
  const { code, stdout } = await sheaf.run('test', '--junit', 'results.xml');
  expect(stdout).toMatch(
    /✓ a large one.*✓ with no decision.*✗ a <wrong> output\s+output.ids\[1\]\s+- expected 3\s+\+ got +2\s+✗ no mock.*Give "post" a mock.*2 passed, 2 failed/s,
  );
  expect([code, erp.requests]).toEqual([1, []]);
  expect(sheaf.read('results.xml')).toMatch(/tests="4" failures="2".*a &lt;wrong&gt; output/s);
});

test("a run saved as a test passes, and after a mapping changes it fails with that node's diff and calls nothing", async () => {
  const erp = await httpFake((_, count) => [200, { id: count }]);
  const sheaf = cli(allowing(erp));
  const run = (n) =>
    sheaf.run(
      'run',
      sheaf.file('flow.json', flow(erp.url)),
      sheaf.file('note.txt', 'A note'),
      '--input',
      `{"n":${n}}`,
      '--json',
    );
  await run(4);
  const [{ id }] = (await run(5)).json();
  expect(
    (await sheaf.run('runs', 'save-test', id, '--workflow-file', 'flow.json', '-o', 'saved.test.yaml')).code,
  ).toBe(0);
  expect(await sheaf.run('test')).toMatchObject({ code: 0, stdout: expect.stringContaining('1 passed') });

  sheaf.file('flow.json', flow(erp.url, { total: '{{look.payload.n * 100}}', ref: '{{uuid}}' }));
  expect(await sheaf.run('test')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/steps\.post\[0\]\.request.*total\s+- expected 5\s+\+ got +500/),
  });
  expect(erp.requests).toHaveLength(4);
});

test('a saved run notices a changed row, and a review that no longer pauses', async () => {
  const checked = ({ tolerance = 0, n = '{{payload.n}}' }) =>
    chain(
      {
        compare: node('reconcile', {
          a: '{{payload}}',
          b: { n: 100 },
          fields: [{ a: 'n', compare: 'absolute', tolerance }],
        }),
        look: node('review', { when: 'reconcileMismatch' }),
        keep: node('saveToStore', { store: 's', key: 'k', data: { n } }),
      },
      withStore({ n: { type: 'number' } }),
    );
  const { api, box } = await served();
  const run = await box.run(checked({}), { n: 105 });
  const [{ id }] = (await api.listReviews({ query: {} })).items;
  await api.approveReview({ params: { id }, body: { data: { n: 104 } } });
  await box.ended(run);
  const sheaf = cli();
  sheaf.file('saved.test.yaml', await testFromRun(box.app, box.workspaceId, run.id, 'flow.json'));
  const tested = async (change) => {
    sheaf.file('flow.json', checked(change));
    return (await sheaf.run('test')).stdout;
  };
  expect(await tested({})).toContain('1 passed');
  expect(await tested({ n: '{{payload.n * 2}}' })).toMatch(
    /keep.request.data.n\s+- expected 104\s+\+ got +208/,
  );
  expect(await tested({ tolerance: 5 })).toContain('gives a decision for "look", but nobody was asked');
});

test("a saved run keeps its document's id, and one that cannot be played again is refused", async () => {
  const { box } = await served();
  const saved = async (id) => {
    const look = node('review', { when: { condition: `payload.id != ${id}` } });
    const nodes = { write: set({ id: `{{${id}}}` }), last: get(), look };
    const file = { name: 'note.txt', bytes: 'A note' };
    const run = await box.run(chain(nodes, withStore({ id: { type: 'string' } })), {}, { file });
    return testFromRun(box.app, box.workspaceId, run.id);
  };
  expect(await saved('document.id')).toContain('status: completed');
  await expect(saved('run.id')).rejects.toThrow('waiting and not completed');
});

test('a slip in a test file is bad usage, with its line', async () => {
  const sheaf = cli();
  sheaf.file('a.test.yaml', 'workflow: a.yaml\ncases:\n  - name: a\n    expect: {}\n    mokcs: {}\n');
  expect(await sheaf.run('test')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/a.test.yaml:5: .*Did you mean "mocks"/),
  });
});

test("the examples' own cases pass", async () => {
  expect(await cli().run('test', `${ROOT}/examples`)).toMatchObject({ code: 0, stderr: '' });
});
