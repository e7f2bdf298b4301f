import { describe, expect, it } from 'vitest';
import { chain, node, set, values, withStore } from '../support/flows.js';
import { DIALECTS } from '../support/sandbox.js';
import { refusal, served } from '../support/server.js';

const params = { slug: 'test' };
const giving = (n, rest = {}) => chain({ out: values({ n }) }, rest);
const storing = chain({ save: set({ n: 1 }) }, withStore());

describe.each(DIALECTS)('workflows on %s', (dialect) => {
  it('runs the active version until another is activated, and restores an old one', async () => {
    const { api } = await served(dialect);
    const output = async () => (await api.startRun({ params })).output;
    await api.createWorkflow({ body: { file: giving(1) } });
    expect(await refusal(output())).toMatchObject({ status: 409, code: 'workflow_not_active' });
    await api.activateWorkflow({ params });
    await api.saveWorkflow({ params, body: { file: giving(2), baseVersion: 1 } });
    expect(await output()).toEqual({ n: 1 });
    expect((await api.startRun({ params, query: { version: 2 } })).output).toEqual({ n: 2 });

    expect(await api.restoreVersion({ params: { ...params, version: 1 } })).toMatchObject({
      version: 3,
      file: giving(1),
    });
    const page = await api.listVersions({ params, query: { limit: 2 } });
    const rest = await api.listVersions({ params, query: { cursor: page.next } });
    expect([...page.items, ...rest.items].map(({ version, active }) => [version, active])).toEqual([
      [3, false],
      [2, false],
      [1, true],
    ]);
    expect((await api.listWorkflows()).items).toMatchObject([
      { valid: true, triggers: [{ node: 'start', type: 'webhook' }], lastRun: { status: 'completed' } },
    ]);
  });

  it('refuses a save over a newer version, and makes no version for a move or a rename', async () => {
    const { api } = await served(dialect);
    await api.createWorkflow({ body: { file: giving(1) } });
    const file = giving(1, { name: 'Renamed', layout: { out: { x: 1, y: 2 } } });
    expect(await api.saveWorkflow({ params, body: { file, baseVersion: 1 } })).toMatchObject({
      slug: 'test',
      name: 'Renamed',
      version: 1,
      file,
    });
    await api.saveWorkflow({ params, body: { file: giving(2), baseVersion: 1 } });
    expect(
      await refusal(api.saveWorkflow({ params, body: { file: giving(3), baseVersion: 1 } })),
    ).toMatchObject({ status: 409 });
    expect((await api.getWorkflow({ params })).file).toEqual(giving(2, { layout: file.layout }));
  });

  it('saves an invalid draft with its problems and ports, but does not activate or run it', async () => {
    const { api } = await served(dialect);
    const file = chain({ check: node('if') });
    const draft = await api.createWorkflow({ body: { file } });
    expect(draft).toMatchObject({
      problems: [{ node: 'check', field: 'config.condition' }],
      ports: { check: ['true', 'false'] },
    });
    expect(await api.validateWorkflow({ body: { file } })).toEqual({
      problems: draft.problems,
      ports: draft.ports,
    });
    for (const call of [
      () => api.activateWorkflow({ params }),
      () => api.startRun({ params, query: { version: 1 } }),
    ]) {
      expect(await refusal(call())).toMatchObject({ status: 422, problems: draft.problems });
    }
  });

  it('refuses a file that has no outline of a workflow, and keeps nothing of it', async () => {
    const { api } = await served(dialect);
    for (const rest of [
      { nodes: { a: null } },
      { nodes: { a: { type: 'loop', body: 3 } } },
      { name: 'a\0' },
      { extra: 1 },
    ]) {
      const { status, problems } = await refusal(api.createWorkflow({ body: { file: chain({}, rest) } }));
      expect([status, problems.length > 0]).toEqual([422, true]);
    }
    const broken = await refusal(api.importWorkflow({ body: { source: 'sheaf: 1\nname: [' } }));
    expect(broken).toMatchObject({ status: 422, problems: [{ line: 2 }] });
    expect((await api.listWorkflows()).items).toEqual([]);
  });

  it('refuses triggers while paused, but for a dry run or a repeated request', async () => {
    const { api, box } = await served(dialect);
    await box.apply(giving(1));
    const headers = { 'idempotency-key': 'once' };
    const first = await api.startRun({ params, headers });
    await api.pauseWorkflow({ params });
    expect(await refusal(api.startRun({ params }))).toMatchObject({ status: 409, code: 'workflow_paused' });
    expect((await api.startRun({ params, headers })).id).toBe(first.id);
    expect((await api.startRun({ params, query: { dryRun: true } })).dryRun).toBe(true);
    await api.resumeWorkflow({ params });
    expect((await api.startRun({ params })).status).toBe('completed');
  });

  it('frees the slug of a deleted workflow, and still shows its runs with their graph', async () => {
    const { api, box } = await served(dialect);
    const run = await box.run(giving(1));
    expect(await api.duplicateWorkflow({ params })).toMatchObject({
      slug: 'test-copy',
      activeVersion: null,
      file: { nodes: giving(1).nodes },
    });
    expect((await refusal(api.createWorkflow({ body: { file: giving(2) } }))).status).toBe(409);
    await api.deleteWorkflow({ params });
    expect((await refusal(api.getWorkflow({ params }))).status).toBe(404);
    expect((await api.createWorkflow({ body: { file: giving(2) } })).slug).toBe('test');
    expect(await api.getRunWorkflow({ params: run })).toMatchObject({ slug: 'test', file: giving(1) });
  });

  it('does not bind to a new store of an old name when the file is saved back', async () => {
    const { api, box } = await served(dialect);
    await box.apply(storing);
    await api.deleteStore({ params: { slug: 's' } });
    expect((await refusal(api.startRun({ params }))).status).toBe(422);
    await api.createStore({ body: { name: 's', schema: { type: 'object' } } });
    const { file } = await api.getWorkflow({ params });
    expect(await api.saveWorkflow({ params, body: { file } })).toMatchObject({
      version: 1,
      problems: [{ node: 'save' }],
    });
  });

  it('imports by name, clears and reports what it cannot bind, and creates stores only when asked', async () => {
    const { api, box, withKey } = await served(dialect);
    await box.apply(storing);
    const source = await (await api.exportWorkflow({ params })).text();
    const other = withKey((await api.createWorkspace({ body: { name: 'Other' } })).key);

    const bare = await other.importWorkflow({ body: { source } });
    expect(bare.unbound).toEqual([
      { kind: 'store', name: 's', node: 'save', field: 'config.store', reason: 'missing' },
    ]);
    expect(bare.workflow).toMatchObject({
      file: { nodes: { save: { config: { store: '' } } } },
      problems: [{ node: 'save' }],
    });
    expect((await other.listStores()).items).toEqual([]);
    await other.deleteWorkflow({ params });

    const whole = await other.importWorkflow({ body: { source, createStores: true } });
    expect(whole).toMatchObject({
      unbound: [],
      stores: [{ store: 's', action: 'created' }],
      workflow: { problems: [] },
    });
    expect(await (await other.exportWorkflow({ params })).text()).toBe(source);

    await other.createStore({ body: { name: 's', schema: { type: 'object' } } });
    expect(await other.importWorkflow({ body: { source } })).toMatchObject({
      workflow: { name: 'test 2' },
      unbound: [{ reason: 'ambiguous' }],
    });
  });
});

it('describes every node type with a JSON Schema of what a file may say', async () => {
  const { api, box } = await served();
  const { items } = await api.listNodes();
  expect(items.map(({ type }) => type)).toEqual([...box.app.nodes.keys()]);
  expect(items.find(({ type }) => type === 'loop')).toMatchObject({
    hasBody: true,
    preview: true,
    config: { required: ['source'], properties: { source: { field: 'expression' } } },
  });
});
