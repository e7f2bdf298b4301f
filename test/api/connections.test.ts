import { once } from 'node:events';
import http from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { mailAddressOf } from '../../src/server/intake/addresses.js';
import { chain, node } from '../support/flows.js';
import { allowing } from '../support/http-fake.js';
import { modelFake, says } from '../support/models.js';
import { DIALECTS } from '../support/sandbox.js';
import { refusal, served } from '../support/server.js';

describe.each(DIALECTS)('connections on %s', (dialect) => {
  it('tests a connection, names its users, and never gives its secret back', async () => {
    const erp = http.createServer(({ headers }, reply) =>
      reply.writeHead(headers.authorization === 'Bearer right-token' ? 200 : 401).end(),
    );
    await once(erp.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => erp.close().closeAllConnections());
    const baseUrl = `http://127.0.0.1:${erp.address().port}`;
    const { api } = await served(dialect, { env: { SHEAF_ALLOW_HOSTS: new URL(baseUrl).host } });

    const params = await api.createConnection({
      body: { name: 'ERP', type: 'http', settings: { baseUrl, token: 'wrong' } },
    });
    expect((await api.testConnection({ params })).ok).toBe(false);
    await api.updateConnection({ params, body: { settings: { baseUrl, token: 'right-token' } } });
    expect((await api.testConnection({ params })).ok).toBe(true);
    expect(JSON.stringify([await api.listConnections(), await api.listAudit()])).not.toContain('right-token');

    await api.createWorkflow({
      body: { file: chain({ call: node('http', { url: baseUrl, connection: 'ERP' }) }) },
    });
    expect((await api.listConnectionUsers({ params })).items).toMatchObject([
      { slug: 'test', nodes: ['call'] },
    ]);
    await api.deleteConnection({ params });
    expect((await api.listWorkflows()).items).toMatchObject([{ valid: false }]);
    expect(
      (await refusal(api.createConnection({ body: { name: 'ERP', type: 'http', settings: {} } }))).detail,
    ).toContain('baseUrl');
  });

  it('rotates the signing secret, and keeps the old one for a while', async () => {
    const { api } = await served(dialect);
    const [old] = (await api.listSigningKeys()).items;
    const fresh = await api.rotateSigningKey();
    expect((await api.listSigningKeys()).items).toMatchObject([
      fresh,
      { secret: old.secret, expiresAt: expect.any(String) },
    ]);
  });

  it("gives a workflow's mail address", async () => {
    const { api, box } = await served(dialect);
    const workflow = await box.apply({ sheaf: 1, name: 'test', nodes: { mail: { type: 'email' } } });
    const address = mailAddressOf(box.app, workflow);
    expect(await api.getMailSetup({ params: workflow })).toEqual({ address, smtpPort: null, mailboxes: [] });
  });
});

it('tests a model connection', async () => {
  const fake = await modelFake(() => says({ ready: true }));
  const { api } = await served('sqlite', { env: allowing(fake) });
  const settings = { ...fake.settings, apiKey: 'a-mistyped-key' };
  const params = await api.createConnection({ body: { name: 'Model', type: 'model', settings } });
  expect(await api.testConnection({ params })).toMatchObject({
    ok: false,
    message: expect.stringContaining('API key'),
  });
  await api.updateConnection({ params, body: { settings: fake.settings } });
  expect(await api.testConnection({ params })).toEqual({
    ok: true,
    message: 'small answered, and kept to the schema.',
  });
});
