import { expect, test } from 'vitest';
import { allowing, httpFake } from '../../test/support/http-fake.js';
import { sandbox } from '../../test/support/sandbox.js';
import { smtpSink } from '../../test/support/smtp-sink.js';
import { sendMail } from './mail.js';
import { testConnection } from './probe.js';

const MESSAGE = { to: ['a@example.com'], subject: 'Hello', text: 'Hi', messageId: 'm1' };
const login = { username: 'sheaf', password: 'right-password' };

async function connect(type, settings, env) {
  const { app, workspaceId } = await sandbox('sqlite', { env, resolver: async () => ['127.0.0.1'] });
  const { id } = await app.db.transaction((tx) =>
    app.connections.create(tx, workspaceId, { name: 'c', type, settings }),
  );
  return {
    send: (message = {}) => sendMail(app, workspaceId, id, { ...MESSAGE, ...message }),
    probe: () => testConnection(app, workspaceId, 'c'),
  };
}

const mailer = (sink, settings = {}) => connect('smtp', { ...sink.settings, ...settings }, allowing(sink));

test('a mail goes to the address that the guard gave, and says who was refused', async () => {
  const sink = await smtpSink({ login, refuseRecipient: (address) => address.startsWith('gone') && 550 });
  const { send } = await connect(
    'smtp',
    { ...sink.settings, host: 'mail.test' },
    { SHEAF_ALLOW_HOSTS: 'mail.test' },
  );
  expect(await send({ cc: ['gone@example.com'] })).toEqual({
    messageId: '<m1@example.com>',
    accepted: ['a@example.com'],
    rejected: ['gone@example.com'],
  });
  expect(sink.mails).toMatchObject([{ subject: 'Hello', messageId: '<m1@example.com>' }]);
  await expect(send({ to: ['gone@example.com'] })).rejects.toMatchObject({ transient: false });
});

test('4xx and a server that is down are transient, and 5xx is permanent', async () => {
  const sink = await smtpSink({ refuse: (_, count) => (count === 1 ? 451 : 554) });
  const { send } = await mailer(sink);
  await expect(send()).rejects.toMatchObject({ code: 'mail_refused', transient: true });
  await expect(send()).rejects.toMatchObject({ code: 'mail_refused', transient: false });
  await sink.close();
  await expect(send()).rejects.toMatchObject({ code: 'network_failed', transient: true });
});

test('nothing is sent to a private server that is not allowed, or over an untrusted certificate', async () => {
  const sink = await smtpSink();
  const guarded = await connect('smtp', sink.settings, {});
  await expect(guarded.send()).rejects.toMatchObject({ code: 'address_not_allowed' });
  const encrypted = await mailer(sink, { security: 'starttls' });
  await expect(encrypted.send()).rejects.toMatchObject({ code: 'bad_certificate' });
  expect(sink.mails).toEqual([]);
});

test('testing a mail server tries the sign-in, and never repeats the password', async () => {
  const sink = await smtpSink({ login });
  expect(await (await mailer(sink)).probe()).toMatchObject({ ok: true });
  const { ok, message } = await (await mailer(sink, { password: 'wrong-password' })).probe();
  expect([ok, message]).toEqual([false, expect.stringContaining('535 Wrong password: [secret]')]);
  expect(sink.mails).toEqual([]);
});

test('testing an API tells refused credentials from a base address with nothing at it', async () => {
  const server = await httpFake((_, count) => [[200, 401, 404][count - 1]]);
  const { probe } = await connect('http', { baseUrl: server.url, token: 't' }, allowing(server));
  expect([await probe(), await probe(), await probe()]).toMatchObject([
    { ok: true },
    { ok: false },
    { ok: true, message: expect.stringContaining('not confirmed') },
  ]);
  expect(server.requests[0].headers.authorization).toBe('Bearer t');
});
