import { once } from 'node:events';
import http from 'node:http';
import { onTestFinished } from 'vitest';

/**
 * A server on loopback that records its requests, and stops when the test ends. `answer(request, count, response)`
 * gives `[status, body?, headers?]`, or nothing if it sees to the response itself. Put `host` in SHEAF_ALLOW_HOSTS.
 */
export async function httpFake(answer = () => [200, {}]) {
  const requests = [];
  const server = http.createServer(async (incoming, response) => {
    const bytes = Buffer.concat(await incoming.toArray());
    const { method, url, headers } = incoming;
    const request = {
      method,
      url,
      headers,
      bytes,
      text: bytes.toString(),
      json: () => JSON.parse(request.text),
    };
    requests.push(request);
    const answered = await answer(request, requests.length, response);
    if (!Array.isArray(answered)) return;
    const [status, body = '', replyHeaders = {}] = answered;
    const isJson = typeof body !== 'string' && !(body instanceof Uint8Array);
    response.writeHead(status, {
      'content-type': isJson ? 'application/json' : 'text/plain',
      ...replyHeaders,
    });
    response.end(isJson ? JSON.stringify(body) : body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(close);
  const { port } = server.address();
  return { port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}`, requests, close };
}

/** The `env` of a sandbox that may call these fakes. */
export const allowing = (...fakes) => ({ SHEAF_ALLOW_HOSTS: fakes.map(({ host }) => host).join() });
