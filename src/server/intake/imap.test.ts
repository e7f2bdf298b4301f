import { once } from 'node:events';
import net from 'node:net';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { findDovecot, IMAP_PASSWORD, startDovecot } from '../../../test/support/dovecot.js';
import { httpFake } from '../../../test/support/http-fake.js';
import { available } from '../../../test/support/needs.js';
import { DIALECTS, sandbox } from '../../../test/support/sandbox.js';
import { HOUR, MINUTE } from '../../core/clock.js';
import { DatabaseError } from '../../db/database.js';
import { query } from '../../db/query.js';
import { updateWorkflowRow } from '../../workflows/saving.js';
import { startIntake } from './intake.js';
import { listMail } from './mail-log.js';
import { MailboxTurn, POLL_MS } from './mailbox-state.js';
import { mailboxStatuses } from './mailboxes.js';
import { testImap } from './probe.js';

const program = findDovecot();
const FOLDER = 'Rechnungen März';
const PATIENCE = 20_000;

describe.runIf(available(program, 'Dovecot 2.3', 'the IMAP tests'))(
  'mail by IMAP',
  { timeout: 60_000 },
  () => {
    let dovecot: Awaited<ReturnType<typeof startDovecot>>;
    beforeAll(async () => {
      dovecot = await startDovecot(program);
    });
    afterAll(() => dovecot?.stop());

    async function setUp(
      dialect = 'sqlite',
      { config = {}, settings = {}, port = dovecot.port, hosts = [] } = {},
    ) {
      const user = dovecot.newUser();
      const env = { SHEAF_ALLOW_HOSTS: [`imap.example:${port}`, ...hosts].join() };
      const box = await sandbox(dialect, { env, resolver: async () => ['127.0.0.1'] });
      const account = {
        host: 'imap.example',
        port,
        security: 'none',
        username: user,
        password: IMAP_PASSWORD,
      };
      const connection = await box.app.db.transaction((tx) =>
        box.app.connections.create(tx, box.workspaceId, {
          name: 'ap',
          type: 'imap',
          settings: { ...account, ...settings },
        }),
      );
      const mail = { type: 'email', config: { connection: 'ap', folder: FOLDER, ...config } };
      const workflow = await box.apply({ sheaf: 1, name: 'inbox', nodes: { mail } });
      const owner = (work) => dovecot.as(user, work);
      await owner((client) => client.mailboxCreate(FOLDER));

      const put = (subject, flags = [], from = 'ann@vendor.example') =>
        owner((client) =>
          client.append(FOLDER, `From: ${from}\r\nSubject: ${subject}\r\n\r\nHello\r\n`, flags),
        );
      const unread = () =>
        owner(async (client) => {
          await client.mailboxOpen(FOLDER);
          return (await client.fetchAll({ seen: false }, { envelope: true })).map(
            ({ envelope }) => envelope.subject,
          );
        });
      const started = async () => {
        const rows = await box.app.db.read.all(
          query((db) => db.selectFrom('runs').select('id').orderBy('id')),
        );
        return Promise.all(rows.map(async (row) => (await box.ended(row)).output.subject));
      };
      const state = () => box.app.db.read.first(query((db) => db.selectFrom('mailboxes').selectAll()));
      /** Lets time pass, then runs the servers until the mailbox has been looked at. */
      const poll = async (ms = POLL_MS, servers = [box]) => {
        box.clock.advance(ms);
        const intakes = await Promise.all(servers.map(({ app }) => startIntake(app, { host: '127.0.0.1' })));
        const rested = async () => {
          const row = await state();
          return row?.holder === null && row.due_at > box.clock.now();
        };
        await vi
          .waitUntil(rested, PATIENCE)
          .finally(() => Promise.all(intakes.map((intake) => intake.stop())));
      };
      return { box, user, workflow, connection, owner, put, unread, started, state, poll };
    }

    describe.each(DIALECTS)('on %s', (dialect) => {
      it('takes unread mail at first, then all new mail whether or not a person has read it', async () => {
        const { put, poll, started, unread } = await setUp(dialect);
        await put('history', ['\\Seen']);
        await put('waiting');
        await poll();
        await put('read by a person', ['\\Seen']);
        await put('new');
        await poll();
        await poll();
        expect(await started()).toEqual(['waiting', 'read by a person', 'new']);
        expect(await unread()).toEqual([]);
      });

      it('signs in once a round when two servers compete', async () => {
        const { box, user, put, poll, started } = await setUp(dialect);
        const servers = [box, await box.another()];
        for (const subject of ['a', 'b']) await put(subject);
        await poll(0, servers);
        await poll(POLL_MS, servers);
        expect(await started()).toEqual(['a', 'b']);
        // The test itself signed in three times.
        await vi.waitFor(() => expect(dovecot.logins(user)).toBe(3 + 2));
      });

      it('leaves the middle one of three unread when it fails, and takes it later', async () => {
        const { box, put, poll, started, unread } = await setUp(dialect);
        for (const subject of ['a', 'b', 'c']) await put(subject);
        const { intake } = box.app.engine;
        vi.spyOn(intake, 'enqueue')
          .mockImplementationOnce(Object.getPrototypeOf(intake).enqueue.bind(intake))
          .mockRejectedValueOnce(new DatabaseError({ code: 'SQLITE_FULL' }));
        await poll();
        expect([await started(), await unread()]).toEqual([['a', 'c'], ['b']]);
        await poll(2 * MINUTE);
        expect([await started(), await unread()]).toEqual([['a', 'c', 'b'], []]);
      });

      it('takes over from a server that died, which can then change nothing', async () => {
        const { box, workflow, put, poll, started, state } = await setUp(dialect);
        await poll();
        box.clock.advance(POLL_MS);
        const { id } = await state();
        const dead = await MailboxTurn.claim(box.app, id, workflow.id);
        expect(await MailboxTurn.claim(box.app, id, workflow.id)).toBeUndefined();
        await put('a');
        await poll(5 * MINUTE);
        expect(await started()).toEqual(['a']);
        await expect(dead.found('other', 99, [])).rejects.toMatchObject({ code: 'mailbox_taken_over' });
      });
    });

    it('neither repeats nor misses mail when the folder is renumbered', async () => {
      const { owner, put, poll, started } = await setUp();
      for (const subject of ['a', 'b', 'c']) await put(subject);
      await poll();
      await owner(async (client) => {
        await client.mailboxDelete(FOLDER);
        await client.mailboxCreate(FOLDER);
      });
      await put('d');
      await put('a');
      await poll();
      expect(await started()).toEqual(['a', 'b', 'c', 'd']);
    });

    it('starts nothing new when it stopped between the commit and the flag', async () => {
      const { put, poll, started, unread } = await setUp();
      const { ImapFlow } = await import('imapflow');
      const flag = vi.spyOn(ImapFlow.prototype, 'messageFlagsAdd').mockRejectedValueOnce(new Error('cut'));
      onTestFinished(() => flag.mockRestore());
      await put('a');
      await poll();
      expect(await unread()).toEqual(['a']);
      await poll(2 * MINUTE);
      expect([await started(), await unread()]).toEqual([['a'], []]);
    });

    it('forgets a message that is deleted before its second try', async () => {
      const { box, owner, put, poll, state } = await setUp();
      await put('a');
      vi.spyOn(box.app.engine.intake, 'enqueue').mockRejectedValueOnce(new Error('no'));
      await poll();
      await owner(async (client) => {
        await client.mailboxOpen(FOLDER);
        await client.messageDelete('1');
      });
      await poll(2 * MINUTE);
      expect(await box.app.db.read.all(query((db) => db.selectFrom('mailbox_queue').selectAll()))).toEqual(
        [],
      );
      expect((await state()).problem).toBeNull();
    });

    it('records a sender who is not allowed once, and leaves the message unread', async () => {
      const { box, put, poll, started, unread } = await setUp('sqlite', {
        config: { allowedSenders: ['vendor.example'] },
      });
      await put('spam', [], 'x@other.example');
      await put('bill');
      await poll();
      await poll(HOUR);
      expect([await started(), await unread()]).toEqual([['bill'], ['spam']]);
      expect((await listMail(box.app, box.workspaceId, { limit: 9 })).items).toMatchObject([
        { status: 'accepted', via: 'imap' },
        { status: 'refused', deliveries: 1 },
      ]);
    });

    it('takes the mail of a pause when it ends, and not before', async () => {
      const { box, workflow, put, poll, started, state } = await setUp();
      await poll();
      const before = await state();
      const pause = (paused) => box.app.db.transaction((tx) => updateWorkflowRow(tx, workflow, { paused }));
      await pause(1);
      await put('a');
      box.clock.advance(HOUR);
      await (await startIntake(box.app, { host: '127.0.0.1' })).stop();
      expect(await state()).toEqual(before);
      await pause(0);
      await poll();
      expect(await started()).toEqual(['a']);
    });

    it('says that a folder is missing', async () => {
      const { box, workflow, poll } = await setUp('sqlite', { config: { folder: 'Nope' } });
      await poll();
      expect(await mailboxStatuses(box.app, workflow)).toEqual([
        { node: 'mail', folder: 'Nope', checkedAt: null, problem: expect.stringContaining('no such folder') },
      ]);
    });

    it('stops without waiting for a server that does not answer, and gives the mailbox back', async () => {
      const silent = net.createServer((socket) => socket.resume());
      await once(silent.listen(0, '127.0.0.1'), 'listening');
      onTestFinished(() => void silent.close());
      const { box, state } = await setUp('sqlite', { port: (silent.address() as net.AddressInfo).port });
      const connected = once(silent, 'connection');
      const intake = await startIntake(box.app, { host: '127.0.0.1' });
      await connected;
      await intake.stop();
      expect(await state()).toMatchObject({ holder: null, due_at: box.clock.now(), problem: null });
    });

    it('signs in with XOAUTH2, replaces a token that is refused, and keeps a good one until it expires', async () => {
      const issuer = await httpFake((_, count) => [
        200,
        { access_token: count === 1 ? 'revoked' : IMAP_PASSWORD, expires_in: 3600 },
      ]);
      const settings = {
        auth: 'oauth',
        tokenUrl: issuer.url,
        clientId: 'id',
        clientSecret: 'secret',
        scope: 'mail',
      };
      const { user, put, poll, started } = await setUp('sqlite', { settings, hosts: [issuer.host] });
      await put('one');
      await poll();
      await poll();
      expect([await started(), dovecot.logins(user, 'XOAUTH2'), issuer.requests.length]).toEqual([
        ['one'],
        2,
        2,
      ]);
      await poll(HOUR);
      const form = 'grant_type=client_credentials&client_id=id&client_secret=secret&scope=mail';
      expect(issuer.requests.map(({ text }) => text)).toEqual([form, form, form]);
    });

    it('lists the folders when a connection is tested', async () => {
      const { box, connection } = await setUp();
      expect(await testImap(box.app, box.workspaceId, connection.id)).toEqual({
        ok: true,
        message: `Signed in. The folders are INBOX, ${FOLDER}.`,
      });
    });

    it.each([
      ['a wrong password', { password: 'wrong' }, /refused the sign-in/],
      ['a server without STARTTLS', { security: 'starttls' }, /STARTTLS/],
      ['a private host that is not allowed', { host: 'other.example' }, /SHEAF_ALLOW_HOSTS/],
    ])('explains %s', async (_, settings, message) => {
      const { box, connection } = await setUp('sqlite', { settings });
      expect(await testImap(box.app, box.workspaceId, connection.id)).toEqual({
        ok: false,
        message: expect.stringMatching(message),
      });
    });
  },
);
