import { describe, expect, test } from 'vitest';
import { DIALECTS, sandbox } from '../../test/support/sandbox.js';
import { createWorkspace } from '../accounts/workspaces.js';
import { DAY } from '../core/clock.js';
import { query } from '../db/query.js';

const TOKEN = 'tok-9f3a1c77e2';
const ERP = { baseUrl: 'https://erp.example.com/api', token: TOKEN };

async function setUp(dialect, options) {
  const box = await sandbox(dialect, options);
  const { connections, db } = box.app;
  const { workspaceId } = box;
  return {
    box,
    db,
    connections,
    workspaceId,
    create: (name, type, settings) =>
      db.transaction((tx) => connections.create(tx, workspaceId, { name, type, settings })),
    update: ({ id }, changes) => db.transaction((tx) => connections.update(tx, workspaceId, id, changes)),
    open: ({ id, type }) => connections.open(workspaceId, id, type),
    rows: () => db.read.all(query((sql) => sql.selectFrom('connections').selectAll())),
  };
}

describe.each(DIALECTS)('connections on %s', (dialect) => {
  test('a secret is in no record and no column, and only a node gets it back', async () => {
    const { create, open, rows, connections, workspaceId } = await setUp(dialect);
    const erp = await create('ERP', 'http', {
      ...ERP,
      token: ` ${TOKEN}\n`,
      username: '',
      password: 'unused',
    });
    expect(erp).toMatchObject({ status: 'ready', secrets: ['token'] });
    expect(await connections.get(workspaceId, 'ERP')).toEqual(erp);
    expect(JSON.stringify([erp, await rows()])).not.toContain(TOKEN);
    expect(await open(erp)).toEqual({ ...ERP, auth: 'bearer' });
  });

  test('an omitted secret is kept, but never for another address', async () => {
    const { create, update, open } = await setUp(dialect);
    const erp = await create('ERP', 'http', ERP);
    await update(erp, { name: 'Ledger', settings: { ...erp.settings, token: '' } });
    const baseUrl = 'https://other.example.com';
    await expect(update(erp, { settings: { baseUrl } })).rejects.toThrow('"token" must be entered again');
    expect(await open(erp)).toMatchObject(ERP);
    const moved = await update(erp, { settings: { baseUrl, auth: 'basic', username: 'u', password: 'p' } });
    expect(moved).toMatchObject({ name: 'Ledger', secrets: ['password'] });
    expect((await update(erp, { settings: { ...moved.settings, password: null } })).secrets).toEqual([]);
  });

  test('a sign-in outlasts a new client secret, but not a new address', async () => {
    const { create, update, rows, db } = await setUp(dialect);
    const books = await create('Books', 'quickbooks', { clientId: 'a', clientSecret: 'b' });
    expect(books.status).toBe('needs_sign_in');
    const signIn = query((sql) => sql.updateTable('connections').set({ tokens: 'sealed', status: 'ready' }));
    await db.transaction((tx) => tx.run(signIn));
    await update(books, { settings: { clientId: 'a', clientSecret: 'c' } });
    expect(await rows()).toMatchObject([{ tokens: 'sealed', status: 'ready' }]);
    await update(books, { settings: { clientId: 'a', clientSecret: 'c', baseUrl: 'https://x.example.com' } });
    expect(await rows()).toMatchObject([{ tokens: null, status: 'needs_sign_in' }]);
  });

  test('one model at most is the default', async () => {
    const { create, update, connections, workspaceId } = await setUp(dialect);
    const settings = { provider: 'anthropic', model: 'm', default: true };
    const first = await create('First', 'model', settings);
    await create('Second', 'model', settings);
    expect((await connections.defaultModel(workspaceId)).name).toBe('Second');
    await update(first, { settings });
    expect((await connections.list(workspaceId)).map((one) => one.settings.default)).toEqual([true, false]);
  });

  test('bad settings are named without their values', async () => {
    const { create } = await setUp(dialect);
    await create('ERP', 'http', ERP);
    await expect(create(' ERP ', 'http', ERP)).rejects.toMatchObject({ code: 'connection_exists' });
    await expect(create('x', 'smpt', {})).rejects.toThrow('smtp');
    await expect(create('x', 'http', { baseUrl: 'erp.example.com' })).rejects.toThrow('"token" is required');
    await expect(create('x', 'http', { ...ERP, tokn: 'a' })).rejects.toThrow('Did you mean "token"');
    await expect(create('x', 'http', { ...ERP, token: `${TOKEN}\nX: y` })).rejects.toMatchObject({
      message: 'The setting "token" must be one line of plain ASCII.',
    });
  });

  test("a deleted connection, another workspace's and one of another type cannot be opened", async () => {
    const { box, create, open, connections, db, workspaceId } = await setUp(dialect);
    const erp = await create('ERP', 'http', ERP);
    const other = await db.transaction((tx) => createWorkspace(tx, 'Other', box.clock));
    const missing = { code: 'connection_not_found' };
    await expect(connections.open(other.id, erp.id, 'http')).rejects.toMatchObject(missing);
    await expect(db.transaction((tx) => connections.remove(tx, other.id, erp.id))).rejects.toMatchObject(
      missing,
    );
    await expect(open({ ...erp, type: 'smtp' })).rejects.toThrow('smtp is needed');
    await db.transaction((tx) => connections.remove(tx, workspaceId, erp.id));
    await expect(open(erp)).rejects.toThrow('If it was deleted');
  });

  test('callers that race get one signing key, and a replaced key signs for one more day', async () => {
    const { box, db, workspaceId } = await setUp(dialect);
    const keys = box.app.signingKeys;
    const [[first], again] = await Promise.all([keys.active(workspaceId), keys.active(workspaceId)]);
    expect(again).toEqual([first]);
    const { secret } = await db.transaction((tx) => keys.rotate(tx, workspaceId));
    box.clock.advance(DAY - 1);
    expect(await keys.active(workspaceId)).toEqual([secret, first]);
    box.clock.advance(1);
    expect(await keys.active(workspaceId)).toEqual([secret]);
  });
});

test('SHEAF_WEBHOOK_SECRET takes the place of the keys, and a malformed one stops start-up', async () => {
  const secret = `whsec_${Buffer.alloc(32, 7).toString('base64')}`;
  const { box, db, workspaceId } = await setUp('sqlite', { env: { SHEAF_WEBHOOK_SECRET: secret } });
  expect(await box.app.signingKeys.active(workspaceId)).toEqual([secret]);
  await expect(db.transaction((tx) => box.app.signingKeys.rotate(tx, workspaceId))).rejects.toThrow(
    'unset it',
  );
  await expect(sandbox('sqlite', { env: { SHEAF_WEBHOOK_SECRET: 'hunter2' } })).rejects.toThrow('whsec_');
});
