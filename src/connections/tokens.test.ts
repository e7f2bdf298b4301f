import { describe, expect, test } from 'vitest';
import { company, first } from '../../test/support/accounting/company.js';
import { ACCOUNTING_SYSTEMS, accountingFake } from '../../test/support/accounting/fakes.js';
import { allowing } from '../../test/support/http-fake.js';
import { deferred, eventually } from '../../test/support/outside.js';
import { DIALECTS } from '../../test/support/sandbox.js';
import { refusal, served } from '../../test/support/server.js';
import { HOUR, MINUTE } from '../core/clock.js';
import { currentTokens, tokensIn } from './tokens.js';

const isTokenRequest = ({ path }) => path === '/token';

async function setUp(type, dialect) {
  const made = await company(type, dialect);
  const { box, connection } = made;
  const row = () => box.app.connections.row(box.app.db.read, box.workspaceId, connection.id);
  const saved = async () => tokensIn(box.app.connections, await row());
  return {
    ...made,
    row,
    saved,
    tokens: (app = box.app) => currentTokens(app, box.workspaceId, connection.id),
  };
}

describe.each(DIALECTS)('tokens on %s', (dialect) => {
  test.each(ACCOUNTING_SYSTEMS)(
    'ten steps on two runners refresh once for %s, and save before use',
    async (type) => {
      const { books, box, flow, saved } = await setUp(type, dialect);
      const runners = [box, await box.another()];
      const workflow = await box.apply(flow({ operation: 'lookup', entity: 'vendor' }));
      box.clock.advance(HOUR);
      const before = books.tokenRequests.length;
      const wasSaved = new Set();
      books.intercept = async (request) => {
        if (!isTokenRequest(request))
          wasSaved.add(request.headers.authorization === `Bearer ${(await saved())?.accessToken}`);
      };
      const runs = await Promise.all(Array.from({ length: 10 }, (_, at) => runners[at % 2].run(workflow)));
      expect(runs.map(({ status }) => status)).toEqual(Array(10).fill('completed'));
      expect([books.tokenRequests.length - before, [...wasSaved]]).toEqual([1, [true]]);
    },
  );

  test('a token that is turned down is replaced within the attempt, and each rotation is kept', async () => {
    const { books, call, row, saved } = await setUp('quickbooks', dialect);
    for (const _ of [1, 2]) {
      books.accessTokens.clear();
      expect(await call('lookup', 'vendor')).toMatchObject({ attempts: 1, payload: { found: true } });
      expect((await saved()).refreshToken).toBe(books.refreshToken);
    }
    expect(JSON.stringify(await row())).not.toContain(books.refreshToken);
  });

  test('invalid_grant asks to reconnect, an outage does not, and neither erases anything', async () => {
    const { books, box, call, row, tokens } = await setUp('quickbooks', dialect);
    const before = (await row()).tokens;
    box.clock.advance(HOUR);
    books.intercept = () => [503, 'Down'];
    await expect(tokens()).rejects.toMatchObject({ transient: true });
    expect(await row()).toMatchObject({ status: 'ready', tokens: before });
    books.intercept = () => [400, { error: 'invalid_grant' }];
    expect(await call('lookup', 'vendor')).toMatchObject({
      attempts: 1,
      error: { code: 'reconnect_needed' },
    });
    expect(await row()).toMatchObject({ status: 'reconnect', tokens: before });
    books.intercept = () => undefined;
    await tokens();
    expect((await row()).status).toBe('ready');
  });

  test('a refresh that hangs is taken over, and its late failure spoils nothing', async () => {
    const { books, box, row, tokens } = await setUp('quickbooks', dialect);
    const [late, hangs] = [deferred(), first(1)];
    books.intercept = (request) => (hangs(request) ? late.promise : undefined);
    box.clock.advance(HOUR);
    const slow = tokens();
    await eventually(() => books.tokenRequests.length === 2);
    box.clock.advance(MINUTE);
    const taken = await tokens();
    late.resolve([400, { error: 'invalid_grant' }]);
    expect([await slow, (await row()).status]).toEqual([taken, 'ready']);
  });
});

describe('connecting through the API', () => {
  async function site(type) {
    const books = await accountingFake(type);
    const server = await served('sqlite', { env: allowing(books) });
    const create = async (changes = {}) => {
      const body = { name: 'Books', type, settings: { ...books.settings, ...changes } };
      return { params: { id: (await server.api.createConnection({ body })).id } };
    };
    return { ...server, books, create };
  }

  test.each(ACCOUNTING_SYSTEMS)('the test of %s names the company', async (type) => {
    const { books, api } = await site(type);
    const { id, status } = await books.connect(api);
    const { ok, message } = await api.testConnection({ params: { id } });
    expect([status, ok, message]).toEqual(['ready', true, expect.stringContaining('Harbor Works')]);
  });

  test.each([
    ['quickbooks', {}, 'Nobody has signed in'],
    ['businessCentral', { clientSecret: 'wrong' }, 'Invalid client secret provided.). Check'],
    ['businessCentral', { company: 'Harbour' }, 'It has: Harbor Works'],
  ])('the test of %s with %j says what is wrong', async (type, changes, message) => {
    const { api, create } = await site(type);
    expect(await api.testConnection(await create(changes))).toEqual({
      ok: false,
      message: expect.stringContaining(message),
    });
  });

  test('a state holds once, for 15 minutes, for whoever began, and a reconnect keeps the company', async () => {
    const { books, box, api, as, create } = await site('quickbooks');
    const connection = await create();
    const consent = async () => books.consent((await api.beginConnectionSignIn(connection)).url);
    const refused = async (body, client = api) =>
      (await refusal(client.finishConnectionSignIn({ body }))).code;
    const old = await consent();
    box.clock.advance(15 * MINUTE);
    const body = await consent();
    expect(await refused(old)).toBe('invalid_sign_in');
    expect(await refused({ ...body, state: `${body.state}x` })).toBe('invalid_sign_in');
    expect(await refused(body, await as('admin'))).toBe('invalid_sign_in');
    expect(books.tokenRequests).toEqual([]);
    expect((await api.finishConnectionSignIn({ body })).status).toBe('ready');
    expect(await refused(body)).toBe('invalid_sign_in');
    expect(await refused({ ...(await consent()), realmId: '42' })).toBe('other_company');
    expect((await api.finishConnectionSignIn({ body: await consent() })).status).toBe('ready');
  });
});
