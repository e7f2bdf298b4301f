import { describe, expect, it } from 'vitest';
import { issueResetToken, issueSetupToken } from '../../src/accounts/password-links.js';
import { CSRF_HEADER } from '../../src/api/route.js';
import { DAY, MINUTE } from '../../src/core/clock.js';
import { query } from '../../src/db/query.js';
import { chain } from '../support/flows.js';
import { DIALECTS } from '../support/sandbox.js';
import { PASSWORD, refusal, served, tokenOf } from '../support/server.js';

const email = 'admin@example.com';
const OTHER_PASSWORD = 'another long password';
const newStore = { body: { name: 's', schema: { type: 'object' } } };

describe.each(DIALECTS)('accounts on %s', (dialect) => {
  it('makes one first admin, and only with the printed link', async () => {
    const { box, nobody, enter } = await served(dialect, {
      env: { SHEAF_PUBLIC_URL: 'https://sheaf.example.com' },
    });
    const [token, spare] = [await issueSetupToken(box.app), await issueSetupToken(box.app)];
    const form = { name: 'Admin', email: ' Admin@Example.com ', password: PASSWORD };
    expect([await nobody.getSetup(), await nobody.getSession()]).toEqual([{ needed: true }, null]);
    expect((await refusal(nobody.completeSetup({ body: { ...form, token: 'guess' } }))).status).toBe(404);
    expect(
      (await refusal(nobody.completeSetup({ body: { ...form, token, password: 'short' } }))).errors,
    ).toMatchObject([{ field: 'password' }]);

    const admin = await enter('/setup', { ...form, token });
    expect(await admin.api.getSession()).toMatchObject({ role: 'admin', user: { email } });
    expect(admin.setCookie).toMatch(/HttpOnly; SameSite=Lax.*; Secure$/);
    for (const used of [token, spare]) {
      expect(
        (await refusal(nobody.completeSetup({ body: { ...form, email: 'b@example.com', token: used } })))
          .status,
      ).toBe(404);
    }
    expect(await issueSetupToken(box.app)).toBeUndefined();
  });

  it('wants the CSRF token for a change, and a new one after a change of workspace', async () => {
    const { person, send } = await served(dialect);
    const { api, headers } = await person('admin');
    const bare = await send('POST', '/stores', newStore.body, {
      'x-api-key': undefined,
      cookie: headers.cookie,
    });
    expect(bare).toMatchObject({ status: 403, body: { code: 'csrf_failed' } });
    await api.createStore(newStore);

    await api.createWorkspace({ body: { name: 'Second' } });
    const moved = await api.switchWorkspace({ body: { workspace: 'second' } });
    expect((await refusal(api.createStore(newStore))).code).toBe('csrf_failed');
    expect((await api.listStores()).items).toEqual([]);
    headers[CSRF_HEADER] = moved.csrfToken;
    await api.signOut();
    expect((await refusal(api.listStores())).status).toBe(401);
  });

  it('throttles wrong passwords, also when they come together, and tells nobody who has an account', async () => {
    const { box, person, nobody } = await served(dialect);
    await person('admin');
    const attempt = (password, who = email) => nobody.signIn({ body: { email: who, password } });
    const refusals = await Promise.all(Array.from({ length: 13 }, () => refusal(attempt('wrong'))));
    expect(refusals.map(({ status }) => status).sort()).toEqual([...Array(10).fill(401), 429, 429, 429]);
    expect(refusals).toContainEqual(await refusal(attempt('wrong', 'nobody@example.com')));
    expect((await refusal(attempt(PASSWORD))).status).toBe(429);
    box.clock.advance(15 * MINUTE);
    expect((await attempt(PASSWORD)).user.email).toBe(email);
  });

  it('ends other sessions on a change of password, all on a reset, and each after two weeks', async () => {
    const { box, person, enter, nobody } = await served(dialect);
    const first = await person('admin');
    const second = await enter('/session', { email, password: PASSWORD });
    const change = (current) => first.api.changePassword({ body: { current, password: OTHER_PASSWORD } });
    expect((await refusal(change('wrong'))).code).toBe('wrong_password');
    await change(PASSWORD);
    expect([await first.api.getSession(), await second.api.getSession()]).toEqual([first.session, null]);

    const body = { token: await issueResetToken(box.app, email), password: PASSWORD };
    const third = await enter('/password-reset', body);
    expect([await first.api.getSession(), await third.api.getSession()]).toEqual([null, third.session]);
    expect((await refusal(nobody.resetPassword({ body }))).status).toBe(404);
    box.clock.advance(14 * DAY);
    expect(await third.api.getSession()).toBeNull();
  });

  it("an invitation works once, lapses, and does not open someone's account without their password", async () => {
    const { api, box, person, withKey, nobody, enter } = await served(dialect);
    await person('admin');
    const other = withKey((await api.createWorkspace({ body: { name: 'Other' } })).key);
    const invite = async (who) =>
      tokenOf((await other.invite({ body: { email: who, role: 'viewer' } })).link);
    const [token, late] = [await invite(email), await invite('late@example.com')];
    const accept = (token, password) =>
      refusal(nobody.acceptInvitation({ body: { token, name: 'A', password } }));
    expect(await nobody.previewInvitation({ body: { token } })).toEqual({
      email,
      role: 'viewer',
      workspace: 'Other',
      hasAccount: true,
    });
    expect((await accept(token, OTHER_PASSWORD)).status).toBe(401);
    const { session } = await enter('/invitations/accept', { token, password: PASSWORD });
    expect(session).toMatchObject({ role: 'viewer', workspaces: [{ role: 'admin' }, { role: 'viewer' }] });
    expect((await accept(token, PASSWORD)).status).toBe(404);
    expect((await accept(late, 'short')).status).toBe(400);
    box.clock.advance(7 * DAY);
    expect((await accept(late, PASSWORD)).status).toBe(404);
  });

  it('applies a new role, a removal or a revocation at once, and keeps the last admin', async () => {
    const { api, person, withKey } = await served(dialect);
    const [admin, member] = [await person('admin'), await person('member')];
    await api.updateMember({ params: member.session.user, body: { role: 'viewer' } });
    expect((await refusal(member.api.createStore(newStore))).status).toBe(403);
    await api.removeMember({ params: member.session.user });
    expect((await refusal(member.api.listStores())).status).toBe(401);
    expect((await refusal(api.removeMember({ params: admin.session.user }))).code).toBe('last_admin');

    const key = await api.createKey({ body: { name: 'erp', role: 'viewer' } });
    await withKey(key.key).listStores();
    await api.revokeKey({ params: key });
    expect((await refusal(withKey(key.key).listStores())).status).toBe(401);
  });

  it('stores no key, token or password in clear', async () => {
    const { api, box, person } = await served(dialect);
    const { headers } = await person('admin');
    const { key } = await api.createKey({ body: { name: 'erp', role: 'admin' } });
    const { link } = await api.invite({ body: { email: 'b@example.com', role: 'viewer' } });
    const tables = ['users', 'sessions', 'api_keys', 'invitations', 'password_links', 'audit_log'];
    const secrets = [
      PASSWORD,
      key,
      tokenOf(link),
      headers.cookie.split('=')[1],
      await issueResetToken(box.app, email),
    ];
    const rows = await Promise.all(
      tables.map((table) => box.app.db.read.all(query((db) => db.selectFrom(table).selectAll()))),
    );
    expect(rows.every((found) => found.length > 0)).toBe(true);
    for (const secret of secrets) expect(JSON.stringify(rows)).not.toContain(secret);
  });

  it('records who changed what, and nothing for a change that was refused', async () => {
    const { api, person } = await served(dialect);
    const member = await person('member');
    const { id } = await member.api.createWorkflow({ body: { file: chain({}) } });
    await member.api.activateWorkflow({ params: { slug: 'test' } });
    await refusal(member.api.activateWorkflow({ params: { slug: 'test' }, body: { version: 9 } }));
    expect((await api.listAudit({ query: { action: 'workflow' } })).items).toMatchObject([
      {
        action: 'workflow.activate',
        actor: { id: member.session.user.id },
        subject: { id },
        details: { version: 1 },
      },
      { action: 'workflow.create' },
    ]);

    await api.updateWorkspace({ body: { settings: { failureWorkflowId: 'test' } } });
    const { settings } = await api.updateWorkspace({ body: { settings: { runRetentionDays: 30 } } });
    expect(settings).toEqual({ failureWorkflowId: id, runRetentionDays: 30, documentRetentionDays: null });
    expect(
      (await refusal(api.updateWorkspace({ body: { settings: { failureWorkflowId: 'none' } } }))).status,
    ).toBe(404);
  });
});
