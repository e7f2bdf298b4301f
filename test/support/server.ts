import { expect, onTestFinished } from 'vitest';
import { type Client, createClient } from '../../src/api/client.js';
import { problemDocument } from '../../src/api/common.js';
import { API_BASE, CSRF_HEADER } from '../../src/api/route.js';
import { ROUTES } from '../../src/api/route-table.js';
import { startServer } from '../../src/server/server.js';
import { sandbox } from './sandbox.js';

export const API_KEY = 'an-api-key-that-is-only-for-the-tests';
export const PASSWORD = 'a long enough password';

/** A sandbox behind a real server on loopback. Options: `logRequests`, and those of `sandbox`. */
export async function served(dialect = 'sqlite', { env = {}, logRequests, ...options } = {}) {
  const box = await sandbox(dialect, { env: { SHEAF_API_KEY: API_KEY, ...env }, ...options });
  const server = await startServer(box.app, { host: '127.0.0.1', port: 0, logRequests });
  onTestFinished(() => server.stop());
  const { origin } = server;
  const clientWith = (headers) => checked(createClient({ origin, headers: () => headers }));
  const withKey = (key) => clientWith({ authorization: `Bearer ${key}` });
  const api = withKey(API_KEY);

  /** For what the typed client cannot send. A body that is a plain object goes as JSON. */
  async function send(method, path, body?, headers = {}) {
    const isJson = body?.constructor === Object;
    const all = { 'x-api-key': API_KEY, ...(isJson && { 'content-type': 'application/json' }), ...headers };
    const response = await fetch(origin + API_BASE + path, {
      method,
      headers: Object.entries(all).filter(([, value]) => value !== undefined),
      body: isJson ? JSON.stringify(body) : body,
      duplex: 'half',
    });
    const text = await response.text();
    const json = response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : text;
    return { status: response.status, headers: response.headers, body: json };
  }

  /** Posts to a route that signs in, and gives that browser's client. */
  async function enter(path, body) {
    const reply = await send('POST', path, body, { 'x-api-key': undefined });
    expect(reply.body).toHaveProperty('csrfToken');
    const setCookie = reply.headers.get('set-cookie');
    const headers = { cookie: setCookie.split(';')[0], [CSRF_HEADER]: reply.body.csrfToken };
    return { api: clientWith(headers), session: reply.body, headers, setCookie };
  }

  return {
    box,
    server,
    origin,
    api,
    send,
    enter,
    withKey,
    nobody: clientWith({}),
    as: async (role) => withKey((await api.createKey({ body: { name: role, role } })).key),
    async person(role, email = `${role}@example.com`) {
      const { link } = await api.invite({ body: { email, role } });
      return enter('/invitations/accept', { token: tokenOf(link), name: role, password: PASSWORD });
    },
  };
}

/** Holds every reply to its published schema, which the server does not do for itself. */
function checked(client: Client): Client {
  const check = (name, call) => async (input) => {
    const result = await call(input);
    if (typeof ROUTES[name].reply === 'object') expect(ROUTES[name].reply.parse(result)).toEqual(result);
    return result;
  };
  return Object.fromEntries(Object.entries(client).map(([name, call]) => [name, check(name, call)]));
}

/** The problem document that a call is refused with. */
export async function refusal(call: Promise<unknown>) {
  const outcome = await call.catch((error) => error);
  expect(outcome).toHaveProperty('problem');
  return problemDocument.parse(outcome.problem);
}

export const tokenOf = (link: string) => new URL(link).searchParams.get('token');

export function formOf(name, bytes, fields = {}) {
  const form = new FormData();
  form.append('file', new Blob([bytes]), name);
  for (const [field, value] of Object.entries(fields)) form.append(field, value);
  return form;
}
