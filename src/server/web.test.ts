import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import Fastify from 'fastify';
import { describe, expect, it, onTestFinished } from 'vitest';
import { registerWeb } from './web.js';

function bundleServer() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'sheaf-web-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  fs.mkdirSync(path.join(folder, 'assets'));
  fs.writeFileSync(path.join(folder, 'index.html'), 'the page');
  fs.writeFileSync(path.join(folder, 'assets/app-1a2b.js'), 'the script');
  fs.writeFileSync(path.join(folder, 'assets/März 2026-3c4d.pdf'), 'a sample');
  const server = Fastify();
  registerWeb(server, folder);
  return server;
}

describe('serving the web app', () => {
  it("gives the page for a screen's address, under a policy that runs only its own scripts", async () => {
    const { body, headers } = await bundleServer().inject('/stores/prices.2026?key=a');
    expect(body).toBe('the page');
    expect(headers['cache-control']).toBe('no-cache');
    expect(headers['content-security-policy']).toContain("default-src 'none'; script-src 'self';");
  });

  it('lets an asset be cached for good, whatever its name', async () => {
    const server = bundleServer();
    const { body, headers } = await server.inject('/assets/app-1a2b.js');
    expect([body, headers['content-type']]).toEqual(['the script', 'text/javascript; charset=utf-8']);
    expect(headers['cache-control']).toContain('immutable');
    expect((await server.inject(encodeURI('/assets/März 2026-3c4d.pdf'))).body).toBe('a sample');
  });

  it.each(['/api/v1/nothing', '/assets/gone-1a2b.js', '/assets/..%2Findex.html', '/assets/..%5Cindex.html'])(
    'answers 404, and not with the page, for %s',
    async (address) => {
      expect((await bundleServer().inject(address)).statusCode).toBe(404);
    },
  );
});
