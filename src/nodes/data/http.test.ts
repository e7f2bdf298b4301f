import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { chain, loop, node, step } from '../../../test/support/flows.js';
import { allowing, httpFake } from '../../../test/support/http-fake.js';
import { DIALECTS, sandbox } from '../../../test/support/sandbox.js';
import { httpNode } from './http.js';

const TOKEN = 'tok-9f3a1c77e2';

async function setUp(answer, dialect = 'sqlite') {
  const server = await httpFake(answer);
  const box = await sandbox(dialect, {
    nodes: [httpNode],
    env: allowing(server),
    resolver: async () => ['127.0.0.1'],
  });
  const flow = (config, rest) => chain({ call: node('http', { url: server.url, ...config }, rest) });
  const connect = (settings) =>
    box.app.db.transaction((tx) =>
      box.app.connections.create(tx, box.workspaceId, {
        name: 'ERP',
        type: 'http',
        settings: { baseUrl: `${server.url}/api`, ...settings },
      }),
    );
  return { server, box, flow, connect, sent: server.requests };
}

describe.each(DIALECTS)('retries on %s', (dialect) => {
  test('every attempt sends the same request and key, after the wait that the server asks for', async () => {
    const answer = (_, count) =>
      count === 1 ? [429, {}, { 'retry-after': '90' }] : [201, { id: 7 }, { 'x-id': '7' }];
    const { box, flow, sent } = await setUp(answer, dialect);
    const began = box.clock.now();
    const run = await box.fastForward(await box.start(flow({ body: { at: '{{now}}', id: '{{uuid}}' } })));
    expect(step(run, 'call')).toMatchObject({
      attempts: 2,
      payload: { id: 7 },
      metadata: { http: { status: 201, headers: { 'x-id': '7' } } },
    });
    expect(box.clock.now() - began).toBe(90_000);
    expect(sent[0].headers['idempotency-key']).toMatch(/^"[\w-]{32}"$/);
    expect(sent[1]).toMatchObject({ method: 'POST', text: sent[0].text, headers: sent[0].headers });
  });

  test('a 4xx is not retried, and a retry by hand keeps the key that another run would not have', async () => {
    const { box, flow, sent } = await setUp(
      (_, count) => (count === 1 ? [400, 'No such vendor'] : [200]),
      dialect,
    );
    const failed = await box.run(flow({ body: { a: 1 } }));
    expect(failed.error.message).toContain('400 Bad Request: No such vendor');
    expect((await box.retry(failed)).status).toBe('completed');
    await box.run(flow({ body: { a: 1 } }));
    const [first, retried, other] = sent.map(({ headers }) => headers['idempotency-key']);
    expect([retried === first, other === first]).toEqual([true, false]);
  });
});

test('equal items of a loop each have a key of their own', async () => {
  const { box, server, sent } = await setUp();
  await box.run(
    chain({ each: loop('[1, 1]', { call: node('http', { url: server.url, body: '{{payload.item}}' }) }) }),
  );
  expect(new Set(sent.map(({ headers }) => headers['idempotency-key'])).size).toBe(2);
});

describe('values stay text', () => {
  test('in a path, a query and a header', async () => {
    const { box, flow, server, sent } = await setUp();
    const config = {
      url: '{{payload.base}}/po/{{payload.x}}/{{payload.x | urlencode}}?a={{payload.x}}&none={{payload.none}}',
      query: { b: ['{{payload.x}}', 2] },
      headers: { 'X-Note': '{{payload.note}}' },
    };
    await box.run(flow(config), { base: `${server.url}/v1`, x: 'a/b?c&d#é', note: 'one\r\nX-Added: €' });
    const x = 'a%2Fb%3Fc%26d%23%C3%A9';
    expect(sent).toMatchObject([
      {
        method: 'GET',
        url: `/v1/po/${x}/${x}?a=${x}&none=&b=${x}&b=2`,
        headers: { 'x-note': 'one X-Added: %E2%82%AC' },
      },
    ]);
  });

  test.each([
    [undefined, '{{payload.id}} did not resolve'],
    [null, '{{payload.id}} is null'],
    [' ', '{{payload.id}} is empty'],
    ['..', 'another address'],
    ['.', 'another address'],
  ])('%j in a path fails the step and sends nothing', async (id, message) => {
    const { box, flow, server, sent } = await setUp();
    const run = await box.run(flow({ method: 'DELETE', url: `${server.url}/po/{{payload.id}}` }), { id });
    expect(run.error.message).toContain(message);
    expect(sent).toEqual([]);
  });

  const FORM = 'application/x-www-form-urlencoded';
  test.each([
    [
      undefined,
      '{"a": "{{payload.x}}", "b": {{payload.x}}, "c": {{payload.x | json}}}',
      '{"a": "\\"<&", "b": "\\"<&", "c": "\\"<&"}',
    ],
    [undefined, `{"a": {{'12E3'}}, "b": {{'[1]'}}}`, '{"a": "12E3", "b": "[1]"}'],
    ['application/xml', '<a>{{payload.x}}</a>', '<a>&quot;&lt;&amp;</a>'],
    ['application/xml', '{{payload.x}}', '"<&'],
    [FORM, 'a={{payload.x}}', 'a=%22%3C%26'],
    [FORM, { a: '{{payload.x}}' }, 'a=%22%3C%26'],
    [undefined, '{{payload}}', '{"x":"\\"<&"}'],
  ])('in a body of type %s: %j', async (type, body, text) => {
    const { box, flow, sent } = await setUp();
    await box.run(flow({ body, ...(type && { headers: { 'Content-Type': type } }) }), { x: '"<&' });
    expect(sent).toMatchObject([{ text, headers: { 'content-type': type ?? 'application/json' } }]);
  });
});

describe('a connection', () => {
  test.each([
    [{ token: TOKEN }, 'authorization', `Bearer ${TOKEN}`],
    [{ auth: 'basic', username: 'u', password: TOKEN }, 'authorization', `Basic ${btoa(`u:${TOKEN}`)}`],
    [{ auth: 'header', headerName: 'X-Key', headerValue: TOKEN }, 'x-key', TOKEN],
  ])(
    'signs in with %j, which no record shows even if the server repeats it',
    async (settings, name, value) => {
      const { box, flow, connect, sent } = await setUp(({ headers }, count) => [
        count === 1 ? 200 : 401,
        { got: headers[name] },
        { 'x-echo': headers[name], 'set-cookie': 'session=1' },
      ]);
      await connect(settings);
      const runs = [
        await box.run(flow({ url: '/bills', connection: 'ERP' })),
        await box.run(flow({ url: 'bills', connection: 'ERP' })),
      ];
      expect(sent).toMatchObject(Array(2).fill({ url: '/api/bills', headers: { [name]: value } }));
      expect(runs.map(({ status }) => status)).toEqual(['completed', 'failed']);
      for (const secret of [value.split(' ').at(-1), 'session=1'])
        expect(JSON.stringify([runs, box.logged])).not.toContain(secret);
    },
  );

  test('is not used outside its base URL', async () => {
    const { box, flow, connect, server, sent } = await setUp();
    await connect({ token: TOKEN });
    for (const url of [`${server.url}/api-old/x`, `http://other.test:${server.port}/api`]) {
      const run = await box.run(flow({ url: '{{payload.url}}', connection: 'ERP' }), { url });
      expect(run.error.code).toBe('outside_connection');
    }
    expect(sent).toEqual([]);
  });
});

test('a redirect to a server that is not allowed fails at once, and that server hears nothing', async () => {
  const inner = await httpFake();
  const { box, flow } = await setUp(() => [302, '', { location: `http://inner.test:${inner.port}` }]);
  expect(step(await box.run(flow({})), 'call')).toMatchObject({
    attempts: 1,
    error: { code: 'address_not_allowed' },
  });
  expect(inner.requests).toEqual([]);
});

test('a dry run makes a GET, and only shows a POST', async () => {
  const { box, flow, sent } = await setUp(() => [200, { id: 7 }]);
  expect((await box.run(flow({}), {}, { dryRun: true })).output).toEqual({ id: 7 });
  const run = await box.run(flow({ body: { a: 1 } }), {}, { dryRun: true });
  expect(step(run, 'call').metadata.http).toMatchObject({
    dryRun: true,
    request: { method: 'POST', body: '{"a":1}' },
  });
  expect(sent).toHaveLength(1);
});

test('the document goes as a form, with the same bytes in every attempt', async () => {
  const { box, flow, sent } = await setUp((_, count) => [count === 1 ? 503 : 200]);
  const file = { name: 'März "1".txt', bytes: 'Invoice 1\r\n' };
  const workflow = flow({ attachDocument: true, body: { vendor: 'Harbor', lines: [1] } });
  const run = await box.fastForward(await box.start(workflow, {}, { file }));
  expect(sent[1].text).toBe(sent[0].text);
  const form = await new Response(sent[1].bytes, { headers: sent[1].headers }).formData();
  expect([form.get('vendor'), form.get('lines'), form.get('file').name]).toEqual([
    'Harbor',
    '[1]',
    file.name,
  ]);
  expect(
    createHash('sha256')
      .update(await form.get('file').text())
      .digest('hex'),
  ).toBe(run.document.sha256);
  expect((await box.run(workflow)).error.code).toBe('no_document');
});

test.each([
  [{ url: 'erp.example.com' }, 'must start with https://'],
  [{ method: 'GET', body: {} }, 'cannot be GET'],
  [{ headers: { Host: 'x' } }, 'is set by Sheaf'],
  [{ headers: { 'a b': 'x' } }, 'not a header name'],
])('%j is refused when the workflow is saved', async (config, message) => {
  const { box, flow } = await setUp();
  await expect(box.apply(flow(config))).rejects.toThrow(message);
});
