import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { chain } from '../support/flows.js';

test('a connection made with a command can be used by a workflow, and never shows its secret', async () => {
  const sheaf = cli();
  const flow = sheaf.file(
    'flow.json',
    chain({ get: { type: 'http', config: { connection: 'ERP', url: '/a' } } }),
  );
  const settings = sheaf.file('erp.json', { baseUrl: 'https://erp.example', token: 'the-secret-token' });
  expect((await sheaf.run('validate', flow)).code).toBe(2);
  await sheaf.run('connections', 'create', 'ERP', '--type', 'http', '--settings', `@${settings}`);
  expect((await sheaf.run('validate', flow)).code).toBe(0);

  const moved = { baseUrl: 'https://new.example' };
  const update = (given) => sheaf.run('connections', 'update', 'ERP', '--settings', JSON.stringify(given));
  expect(await update(moved)).toMatchObject({ code: 2, stderr: expect.stringMatching(/token/i) });
  await update({ ...moved, token: 'another-secret-token' });
  const listed = await sheaf.run('connections', 'list', '--json');
  expect(listed.json()).toMatchObject([{ name: 'ERP', type: 'http', settings: moved, secrets: ['token'] }]);
  expect(listed.stdout).not.toContain('secret-token');
});
