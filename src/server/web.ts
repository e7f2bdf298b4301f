import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { FastifyInstance, FastifyReply } from 'fastify';

/** The same folder whether this file runs from src/ or from dist/. */
const BUNDLE = fileURLToPath(new URL('../../dist/web', import.meta.url));

const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.woff2': 'font/woff2',
  '.svg': 'image/svg+xml',
};

/** Inline styles are allowed because Mantine and CodeMirror write their own style elements. Scripts never are. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join('; ');

const ASSET = /^assets\/[^./\\][^/\\]*$/;
const NO_PAGE = /^(api|assets)(\/|$)/;

/** Serves the web app. Any address outside the API gets its one page, which then shows the screen. */
export function registerWeb(server: FastifyInstance, folder = BUNDLE): void {
  server.get<{ Params: { '*': string } }>('/*', async (request, reply) => {
    const address = request.params['*'];
    // An asset's name holds a hash of its content, so it never goes stale.
    if (ASSET.test(address)) return send(reply, path.join(folder, address), 'max-age=31536000, immutable');
    if (NO_PAGE.test(address)) return reply.callNotFound();
    return send(reply, path.join(folder, 'index.html'), 'no-cache');
  });
}

async function send(reply: FastifyReply, file: string, caching: string) {
  const bytes = await readFile(file).catch(() => undefined);
  if (!bytes) return reply.callNotFound();
  return reply
    .type(MEDIA_TYPES[path.extname(file)] ?? 'application/octet-stream')
    .headers({
      'cache-control': caching,
      'content-security-policy': POLICY,
      'referrer-policy': 'same-origin',
      'x-content-type-options': 'nosniff',
    })
    .send(bytes);
}
