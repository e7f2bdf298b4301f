import { expect, it } from 'vitest';
import { createClient } from '../../src/api/client.js';
import { cli } from '../support/cli.js';
import { chain, node } from '../support/flows.js';
import { PASSWORD, refusal, tokenOf } from '../support/server.js';

const PATIENCE = { timeout: 60_000 };
const held = chain({ hold: node('wait', { webhook: true }) });

async function serve(sheaf, ...args) {
  const server = sheaf.start('serve', ...args, '--port', '0');
  await expect.poll(() => server.output.stdout, PATIENCE).toContain('listening on');
  const origin = /listening on (\S+)/.exec(server.output.stdout)[1];
  const withKey = (key) => createClient({ origin, headers: () => ({ 'x-api-key': key }) });
  return { ...server, origin, withKey, nobody: createClient({ origin }) };
}

it('applies its files, stops gracefully on SIGTERM, and takes waiting runs up again', async () => {
  const sheaf = cli();
  const first = await serve(sheaf, sheaf.file('held.json', held));
  expect((await fetch(`${first.origin}/healthz`)).status).toBe(200);
  const key = (await sheaf.run('keys', 'create', 'erp')).stdout.trim();
  const poll = first
    .withKey(key)
    .startRun({ params: { slug: 'test' }, query: { wait: 600 }, body: { iban: 'DE89' } });
  await expect.poll(async () => (await first.withKey(key).listRuns()).items, PATIENCE).toHaveLength(1);
  first.child.kill('SIGTERM');
  const [{ id }, { code, stderr }] = [await poll, await first.ended];
  expect(code).toBe(0);
  expect(
    stderr
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).msg),
  ).toEqual(['Listening', 'Stopping']);

  const api = (await serve(sheaf)).withKey(key);
  await api.resumeRun({ params: { id, node: 'hold' }, body: { paid: true } });
  expect((await api.getRun({ params: { id }, query: { wait: 30 } })).output).toEqual({ paid: true });
  const [listed] = (await sheaf.run('keys', 'list', '--json')).json();
  await sheaf.run('keys', 'revoke', listed.id);
  expect((await refusal(api.listRuns())).status).toBe(401);
});

it('refuses a second server on the same data or port, until the first has gone', async () => {
  const sheaf = cli();
  const first = await serve(sheaf);
  expect(await sheaf.run('serve', '--port', '0')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already running'),
  });
  const samePort = await cli().run('serve', '--port', new URL(first.origin).port);
  expect(samePort).toMatchObject({ code: 1, stderr: expect.stringContaining('in use') });
  first.child.kill('SIGKILL');
  await first.ended;
  await serve(sheaf);
});

it('does not start with an invalid file', async () => {
  const sheaf = cli();
  const file = sheaf.file('bad.json', chain({ check: node('if') }));
  expect(await sheaf.run('serve', file, '--port', '0')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"check"'),
  });
});

it('prints the set-up link outside the log, and lets a locked-out admin back in', async () => {
  const sheaf = cli();
  const { output, nobody } = await serve(sheaf);
  await expect.poll(() => output.stdout, PATIENCE).toContain('/setup?token=');
  const token = tokenOf(output.stdout.trim().split('\n').at(-1));
  const email = 'admin@example.com';
  await nobody.completeSetup({ body: { token, name: 'Admin', email, password: PASSWORD } });
  expect(output.stderr).not.toContain(token);
  expect((await sheaf.run('users', 'list', '--json')).json()).toMatchObject([{ email, role: 'admin' }]);

  const reset = await sheaf.run('users', 'reset', 'Admin@example.com');
  const password = 'a password that is remembered';
  await nobody.resetPassword({ body: { token: tokenOf(reset.stdout), password } });
  expect((await nobody.signIn({ body: { email, password } })).role).toBe('admin');
  const invited = await sheaf.run('users', 'invite', 'b@example.com', '--role', 'reviewer');
  expect((await nobody.previewInvitation({ body: { token: tokenOf(invited.stdout) } })).role).toBe(
    'reviewer',
  );
});

it('says so when a workflow that is applied stays paused', async () => {
  const sheaf = cli();
  const flow = sheaf.file('held.json', { ...held, name: 'held' });
  const server = await serve(sheaf, flow);
  const key = (await sheaf.run('keys', 'create', 'erp')).stdout.trim();
  await server.withKey(key).pauseWorkflow({ params: { slug: 'held' } });
  expect((await sheaf.run('apply', flow)).stderr).toContain('held is paused');
});
