import { describe, expect, test } from 'vitest';
import { chain, get, loop, set, values, withStore } from '../../test/support/flows.js';
import { DIALECTS, sandbox } from '../../test/support/sandbox.js';
import { createWorkspace } from '../accounts/workspaces.js';
import { readSource, writeSource } from '../definition/source.js';

const STORE = withStore({ qty: { type: 'number' } });
const FILE = chain(
  { each: loop('payload.list', { write: set({ qty: '{{payload.item}}', code: '007' }) }), last: get() },
  { ...STORE, layout: { last: { x: 1, y: 2 } } },
);

describe.each(DIALECTS)('workflows on %s', (dialect) => {
  const save = async (box, file, options = {}) =>
    (
      await box.app.db.transaction((tx) => box.app.workflows.saveByName(tx, box.workspaceId, [file], options))
    )[0];
  const exported = async (box, row) =>
    writeSource(await box.app.workflows.export(box.app.db.read, row), 'yaml');

  test('only a change of behaviour makes a version, and saving does not activate', async () => {
    const box = await sandbox(dialect);
    await box.apply(FILE);
    expect(
      await save(box, { ...FILE, description: 'Moved', layout: { last: { x: 9, y: 9 } } }),
    ).toMatchObject({ version: 1, changed: false });
    expect(await save(box, { ...FILE, output: 1 })).toMatchObject({
      version: 2,
      changed: true,
      workflow: { active_version: 1 },
    });
  });

  test('an invalid version can be saved, but neither activated nor run', async () => {
    const box = await sandbox(dialect);
    const file = chain({ bad: values({ a: '{{nobody.payload}}' }) });
    await expect(box.apply(file)).rejects.toMatchObject({ code: 'invalid_workflow' });
    const { workflow, version } = await save(box, file);
    await expect(box.start(workflow, {}, { version })).rejects.toMatchObject({ code: 'invalid_workflow' });
    await expect(box.start(workflow)).rejects.toMatchObject({ code: 'workflow_not_active' });
  });

  test('export, import into another workspace and export gives the same bytes, with names and no ids', async () => {
    const box = await sandbox(dialect);
    const text = await exported(box, await box.apply(FILE));
    const { id: workspaceId } = await box.app.db.transaction((tx) => createWorkspace(tx, 'Other', box.clock));
    const other = await box.another({ workspaceId });
    expect(await exported(other, await other.apply(readSource(text).value))).toBe(text);
    expect(readSource(text).value).toEqual(FILE);
    await expect(other.apply(chain({ read: get({ store: (await box.store()).id }) }))).rejects.toThrow(
      'Store not found',
    );
  });

  test('renaming a store breaks nothing, keeps its slug, and shows in the export', async () => {
    const box = await sandbox(dialect);
    const workflow = await box.apply(FILE);
    const store = await box.store();
    await box.app.db.transaction((tx) => box.app.stores.update(tx, store, { name: 'Größe & Co' }));
    expect((await box.run(workflow, { list: [3] })).output.qty).toBe(3);
    expect(await exported(box, workflow)).toContain('store: Größe & Co');
    expect((await box.store('Größe & Co')).slug).toBe('s');
  });

  test('a store that differs from its declaration is reported, and altered only when asked', async () => {
    const box = await sandbox(dialect);
    await box.run(chain({ write: set({ qty: 1 }) }, STORE));
    const changed = chain({}, withStore({ qty: { type: 'string' } }));
    expect((await save(box, changed, { createStores: true })).stores).toEqual([
      { store: 's', action: 'differs', parts: ['schema'] },
    ]);
    expect((await box.store()).schema).toEqual(STORE.stores.s.schema);
    await save(box, changed, { updateStores: true });
    expect([(await box.store()).schema, await box.values()]).toEqual([changed.stores.s.schema, [{ qty: 1 }]]);
  });

  test('two processes that apply one file at once make one workflow and one store', async () => {
    const a = await sandbox(dialect);
    const b = await a.another();
    const rows = await Promise.all([a.apply(FILE), b.apply(FILE)]);
    expect([rows[0].id === rows[1].id, (await a.app.stores.list(a.workspaceId)).length]).toEqual([true, 1]);
  });
});
