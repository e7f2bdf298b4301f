import { describe, expect, it } from 'vitest';
import { ROLES } from '../../src/api/accounts.js';
import { urlOf } from '../../src/api/client.js';
import { API_BASE } from '../../src/api/route.js';
import { ROUTES } from '../../src/api/route-table.js';
import { chain, node, set, withStore } from '../support/flows.js';
import { makePdf, pageOfLines } from '../support/pdf.js';
import { DIALECTS } from '../support/sandbox.js';
import { API_KEY, formOf, PASSWORD, served } from '../support/server.js';

/** Everything in the first workspace carries this, so that a leak shows in any reply. */
const MARK = 'firstonly';
const schema = { type: 'object' };
const guarded = Object.entries(ROUTES).filter(([, route]) => route.role !== 'open');

/** The routes that end something come last, so that the others still find it. */
const isEnding = ([name, { method }]) => method === 'DELETE' || /^(cancel|approve|reject)/.test(name);
const inOrder = [...guarded.filter((entry) => !isEnding(entry)), ...guarded.filter(isEnding).reverse()];

async function furnish({ api, box, person, origin }) {
  const flow = chain(
    {
      save: set({ note: MARK }),
      keep: node('download', { fileName: MARK }),
      pair: node('correlate', { key: MARK, role: 'a', roles: ['a', 'b'] }, { after: 'save' }),
      hold: node('wait', { webhook: true }, { after: 'save' }),
      look: node('review', {}, { after: 'save' }),
    },
    { name: MARK, ...withStore() },
  );
  const run = await box.run(
    flow,
    {},
    { file: { name: `${MARK}.pdf`, bytes: await makePdf([pageOfLines([MARK])]) } },
  );
  const first = async (list) => (await list).items[0].id;
  const settings = { baseUrl: origin, token: 'secret' };
  const lessons = ['total', 'tax'].map((path) => ({
    lesson: { path, description: MARK },
    reviewId: run.id,
    by: MARK,
    at: run.createdAt,
  }));
  const shelf = { workspaceId: box.workspaceId, schemaName: 'invoice' };
  await box.app.db.transaction((tx) =>
    box.app.lessons.suppliers.teach(tx, shelf, { name: MARK, keys: [MARK] }, lessons),
  );
  const [supplier] = (await api.listSuppliers()).items;
  const ids = {
    suppliers: supplier.id,
    runs: run.id,
    documents: run.document.id,
    reviews: await first(api.listReviews()),
    correlations: await first(api.listCorrelations()),
    connections: (await api.createConnection({ body: { name: MARK, type: 'http', settings } })).id,
    members: (await person('viewer', `${MARK}@example.com`)).session.user.id,
    invitations: (await api.invite({ body: { email: `${MARK}2@example.com`, role: 'viewer' } })).id,
    keys: (await api.createKey({ body: { name: MARK, role: 'viewer' } })).id,
    workflows: run.workflowId,
    stores: (await api.updateStore({ params: { slug: 's' }, body: { description: MARK } })).id,
  };
  const downloadId = await first(api.listDownloads({ params: { id: run.id } }));
  const bodies = {
    createWorkflow: { file: chain({}) },
    validateWorkflow: { file: chain({}) },
    importWorkflow: { source: JSON.stringify(chain({})) },
    draftWorkflow: { description: 'Read invoices.' },
    saveWorkflow: { file: flow },
    retryRuns: { ids: [run.id] },
    uploadDocument: formOf('a.txt', 'text'),
    createStore: { name: 'new', schema },
    setEntry: { key: 'k', value: {} },
    saveRow: { key: 'k', value: {} },
    importEntries: formOf('a.jsonl', '{"key":"k","value":{}}'),
    assignReview: { assignee: null },
    saveReviewDraft: { data: {} },
    createConnection: { name: 'new', type: 'http', settings },
    finishConnectionSignIn: { state: 'x', code: 'x', realmId: '1' },
    switchWorkspace: { workspace: 'default' },
    changePassword: { current: PASSWORD, password: PASSWORD },
    createWorkspace: { name: 'new' },
    updateMember: { role: 'viewer' },
    invite: { email: 'new@example.com', role: 'viewer' },
    createKey: { name: 'new', role: 'viewer' },
  };
  return (name, route) => {
    const id = ids[route.path.split('/')[1]];
    const params = {
      id,
      slug: id,
      downloadId,
      lessonId: supplier.lessons[0].id,
      version: 1,
      page: 1,
      node: 'hold',
    };
    const path = urlOf(name, { params, query: name === 'deleteEntries' ? { key: 'k' } : {} });
    return { path: path.slice(API_BASE.length), body: bodies[name] };
  };
}

async function expectRefusals(call, name, route, keys) {
  for (const key of [undefined, `${API_KEY}x`])
    expect.soft((await call(name, route, key)).status, name).toBe(401);
  const tooLow = [...(route.triggers ? [] : ['trigger']), ...ROLES.slice(0, ROLES.indexOf(route.role))];
  for (const role of tooLow)
    expect.soft((await call(name, route, keys[role])).status, `${name} as ${role}`).toBe(403);

  const foreign = await call(name, route, keys.stranger);
  if (route.params) expect.soft(foreign.status, `${name} from another workspace`).toBe(404);
  expect.soft(JSON.stringify(foreign.body), name).not.toContain(MARK);
}

describe.each(DIALECTS)('access on %s', (dialect) => {
  it('every route refuses no key, too low a role and the key of another workspace, and lets the right key in', async () => {
    const site = await served(dialect);
    const requestFor = await furnish(site);
    const keyOf = async (role) => (await site.api.createKey({ body: { name: role, role } })).key;
    const keys = { trigger: await keyOf('trigger') };
    for (const role of ROLES) keys[role] = await keyOf(role);
    const stranger = (await site.api.createWorkspace({ body: { name: 'Other' } })).key;
    const call = (name, route, key) => {
      const { path, body } = requestFor(name, route);
      return site.send(route.method, path, body, { 'x-api-key': key });
    };

    for (const [name, route] of guarded) await expectRefusals(call, name, route, { ...keys, stranger });

    const watchToEnd = () => call('watchRun', ROUTES.watchRun, keys.viewer);
    const refusedControls = {};
    for (const [name, route] of inOrder) {
      if (route.reply === 'events') continue;
      // The rejected review ends the run a moment after it is answered.
      if (name === 'cancelRun') await watchToEnd();
      const { status, body } = await call(name, route, keys[route.role]);
      if (status >= 300) refusedControls[name] = body.code;
    }
    expect((await watchToEnd()).body).toContain('event: end');
    expect(refusedControls).toEqual({
      draftWorkflow: 'no_model',
      retryRun: 'run_not_ended',
      saveRunAsTest: 'run_not_ended',
      approveReview: 'review_closed',
      cancelRun: 'run_ended',
      beginConnectionSignIn: 'wrong_connection_type',
      finishConnectionSignIn: 'invalid_sign_in',
      signOut: 'not_a_person',
      switchWorkspace: 'not_a_person',
      changePassword: 'not_a_person',
    });
  });

  it('junk in any parameter or body is refused with a problem document, never a 500', async () => {
    const site = await served(dialect);
    const requestFor = await furnish(site);
    await site.api.cancelRun({ params: (await site.api.listRuns()).items[0] });
    const texts = [
      '%00',
      'a%00b',
      '%ED%A0%80',
      '%',
      '-1',
      '1e400',
      '9'.repeat(30),
      'x'.repeat(3000),
      '__proto__',
    ];
    const values = [null, '\0', '\ud800', -1, 1e300, [], { a: '\0' }];

    for (const [name, route] of Object.entries(ROUTES).filter(([, { method }]) => method !== 'DELETE')) {
      const { path, body } = requestFor(name, route);
      const requests = [
        ...Object.keys(route.params?.shape ?? {}).flatMap((parameter) => {
          const at = route.path.split('/').indexOf(`{${parameter}}`);
          return texts.map((text) => [path.split('/').with(at, text).join('/'), body]);
        }),
        ...Object.keys(route.query?.shape ?? {})
          .flatMap((parameter) => texts.map((text) => `${path}?${parameter}=${text}`))
          .map((address) => [address, body]),
        ...Object.keys(route.body?.shape ?? {}).flatMap((field) =>
          values.map((value) => [path, { ...body, [field]: value }]),
        ),
      ];
      for (const [address, sent] of requests) {
        const { status, headers } = await site.send(route.method, address, sent);
        const label = `${name} ${address.slice(0, 120)} ${JSON.stringify(sent)?.slice(0, 200)}`;
        expect.soft(status, label).toBeLessThan(500);
        if (status >= 400)
          expect.soft(headers.get('content-type'), label).toContain('application/problem+json');
      }
    }
  });
});

it('only these routes are open', () => {
  const open = Object.values(ROUTES).filter(({ role }) => role === 'open');
  expect(open.map(({ method, path }) => `${method} ${path}`).sort()).toEqual([
    'GET /session',
    'GET /setup',
    'POST /invitations/accept',
    'POST /invitations/preview',
    'POST /password-reset',
    'POST /resume/{token}',
    'POST /session',
    'POST /setup',
  ]);
});
