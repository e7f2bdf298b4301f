import { describe, expect, test } from 'vitest';
import { chain, loop, node, save, set, step, values, withStore } from '../../../test/support/flows.js';
import { eventually, remote } from '../../../test/support/outside.js';
import { DIALECTS, sandbox } from '../../../test/support/sandbox.js';
import { getWorkspace, updateWorkspace } from '../../accounts/workspaces.js';

const STORE = withStore({ n: { type: 'number' } });
const call = (workflow, config = {}) => node('callWorkflow', { workflow, ...config });
const file = { name: 'note.txt', bytes: 'Delivery note 7' };

function callable(name, nodes, rest = {}) {
  const workflow = chain(nodes, { name, ...rest });
  workflow.nodes.start.type = 'forward';
  return workflow;
}

describe.each(DIALECTS)('related runs on %s', (dialect) => {
  const allRuns = async (box) => (await box.app.history.list(box.workspaceId, { limit: 100 })).items;

  test('a child has the same document, and its failure fails the step with its cause', async () => {
    const box = await sandbox(dialect);
    await box.apply(
      callable('child', { write: set({ n: '{{payload.n}}' }) }, { ...STORE, output: '{{document.sha256}}' }),
    );
    const workflow = await box.apply(chain({ call: call('child') }));
    const run = await box.ended(await box.start(workflow, { n: 1 }, { file }));
    expect(run.output).toBe(run.document.sha256);
    const failed = await box.ended(await box.start(workflow, { n: 'x' }));
    expect(failed.error).toMatchObject({
      node: 'call',
      code: 'schema_violation',
      message: expect.stringContaining('at "write"'),
    });
  });

  test('cancelling a run cancels its child, and leaves a forwarded run alone', async () => {
    const box = await sandbox(dialect);
    await box.apply(callable('child', { pause: node('wait', { seconds: 60 }) }));
    const run = await box.run(
      chain({
        out: node('forwardOutput', { workflow: 'child' }),
        call: { ...call('child'), after: 'start' },
      }),
      { n: 1 },
    );
    await box.cancel(run);
    expect((await box.ended({ id: step(run, 'call').metadata.callWorkflow.runId })).status).toBe('cancelled');
    expect(await box.fastForward({ id: step(run, 'out').payload.runId })).toMatchObject({
      status: 'completed',
      parentId: null,
      output: { n: 1 },
    });
  });

  test('a workflow that calls itself stops at the depth limit', async () => {
    const box = await sandbox(dialect);
    const run = await box.ended(await box.start(callable('again', { call: call('again') })));
    expect([run.error.code, (await allRuns(box)).length]).toEqual(['call_too_deep', 17]);
  });

  test("a retry repeats none of a child's writes, while each item's child makes its own", async () => {
    const box = await sandbox(dialect);
    await box.apply(callable('child', { count: save({ n: 1 }, { mode: 'increment' }) }, STORE));
    const run = await box.ended(
      await box.start(chain({ each: loop('[1, 1]', { call: call('child', { input: {} }) }) })),
    );
    await box.ended(await box.retry(run));
    expect(await box.values()).toEqual([{ n: 2 }]);
  });

  test('Retry From starts again with corrected input, reuses earlier steps and other branches, and is bounded', async () => {
    const { nodes, calls } = remote();
    const box = await sandbox(dialect, { nodes });
    const workflow = await box.apply(
      chain(
        {
          read: node('remote', { send: '{{payload}}' }),
          side: node('wait', { seconds: 60 }),
          check: node('if', { condition: 'payload.n >= 3' }, { after: 'read' }),
          again: node(
            'retryFrom',
            { node: 'check', input: { n: '{{payload.n + 1}}' } },
            { after: 'check.false' },
          ),
          done: set({ n: '{{payload.n}}' }, {}, { after: 'check.true' }),
        },
        STORE,
      ),
    );
    await box.run(workflow, { n: 1 });
    await eventually(async () => (await box.values()).length === 1);
    expect([await box.values(), calls.length]).toEqual([[{ n: 3 }], 1]);
    expect((await allRuns(box)).map(({ status }) => status)).toEqual(['completed', 'completed', 'waiting']);
    await box.run(workflow, { n: 0 });
    await eventually(async () => (await allRuns(box))[0].error?.code === 'too_many_attempts');
    expect(await allRuns(box)).toHaveLength(6);
  });

  test('the failure workflow hears of each failure once, and its own failure starts nothing', async () => {
    const box = await sandbox(dialect);
    const report = {
      write: set({ workflow: '{{payload.workflow}}', node: '{{payload.error.node}}' }),
      bad: loop('payload', { x: values({}) }),
    };
    const { id } = await box.apply(callable('alarm', report, STORE));
    const workspace = await getWorkspace(box.app.db.read, box.workspaceId);
    await box.app.db.transaction((tx) =>
      updateWorkspace(tx, { ...workspace, settings: { failureWorkflowId: id } }),
    );
    const failing = await box.apply(chain({ write: set({ n: 'x' }) }));
    await box.run(failing, {}, { dryRun: true });
    await box.run(failing);
    await box.ended((await allRuns(box))[0]);
    expect([await box.values(), (await allRuns(box)).length]).toEqual([
      [{ workflow: 'test', node: 'write' }],
      3,
    ]);

    await box.apply(callable('inner', { write: set({ n: 'x' }) }));
    await box.ended(await box.start(chain({ call: node('callWorkflow', { workflow: 'inner' }) })));
    await box.ended((await allRuns(box))[0]);
    expect((await box.values()).map(({ node }) => node)).toEqual(['write', 'call']);
  });
});
