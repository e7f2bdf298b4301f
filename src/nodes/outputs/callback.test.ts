import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { chain, node, step, values } from '../../../test/support/flows.js';
import { allowing, httpFake } from '../../../test/support/http-fake.js';
import { sandbox } from '../../../test/support/sandbox.js';
import { callbackNode } from './callback.js';

async function setUp(answer) {
  const server = await httpFake(answer);
  const box = await sandbox('sqlite', { nodes: [callbackNode], env: allowing(server) });
  const flow = chain({ tell: node('callback', { url: server.url }), next: values({ id: '{{payload.id}}' }) });
  return { box, flow, sent: server.requests };
}

function signature(secret, { headers, bytes }) {
  const hmac = createHmac('sha256', Buffer.from(secret.slice('whsec_'.length), 'base64'));
  return `v1,${hmac.update(`${headers['webhook-id']}.${headers['webhook-timestamp']}.`).update(bytes).digest('base64')}`;
}

test('each attempt has the same id and is signed anew, by both keys after a rotation', async () => {
  const { box, flow, sent } = await setUp((_, count) => (count === 1 ? [503] : [200, { id: 7 }]));
  const { signingKeys, db } = box.app;
  const waiting = await box.run(flow, { vendor: 'Müller 😀' });
  const [old] = await signingKeys.active(box.workspaceId);
  const { secret } = await db.transaction((tx) => signingKeys.rotate(tx, box.workspaceId));
  const run = await box.fastForward(waiting);
  expect([run.output, step(run, 'tell').metadata.callback.status]).toEqual([{ id: 7 }, 200]);
  const [first, second] = sent;
  expect(second.json()).toEqual({ vendor: 'Müller 😀' });
  expect(second.headers['webhook-id']).toBe(first.headers['webhook-id']);
  expect(second.headers['webhook-timestamp'] - first.headers['webhook-timestamp']).toBe(1);
  expect(first.headers['webhook-signature']).toBe(signature(old, first));
  expect(second.headers['webhook-signature']).toBe(`${signature(secret, second)} ${signature(old, second)}`);
});

test('a redirect is a failure and is not followed', async () => {
  const { box, flow, sent } = await setUp(() => [307, '', { location: '/elsewhere' }]);
  expect((await box.run(flow)).error.message).toContain('answered 307');
  expect(sent).toHaveLength(1);
});

test('a dry run shows the request and sends nothing', async () => {
  const { box, flow, sent } = await setUp();
  const run = await box.run(flow, { a: 1 }, { dryRun: true });
  expect(step(run, 'tell').metadata.callback).toMatchObject({ dryRun: true, request: { body: '{"a":1}' } });
  expect(sent).toEqual([]);
});
