import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { httpFake } from '../../test/support/http-fake.js';
import { LIMITS } from '../core/limits.js';
import { isPublic } from './guard.js';
import { Network } from './network.js';

const REFUSED = { code: 'address_not_allowed', transient: false };

function network(allowHosts, resolver = async () => ['127.0.0.1']) {
  const made = new Network({ allowHosts, resolver });
  onTestFinished(() => made.close());
  return made;
}

async function fakeAndNetwork(answer) {
  const server = await httpFake(answer);
  return { server, net: network([server.host]) };
}

describe('the guard', () => {
  // These are only classified. Nothing connects to them.
  test.each([
    ...['10.1.2.3', '172.16.0.1', '192.168.1.1', '127.0.0.2', '169.254.7.7', '100.64.0.1', '0.0.0.0'],
    ...['224.0.0.1', '198.18.0.1', '::1', '::', 'fe80::1', 'fd12::1', '::ffff:10.0.0.1', '::a00:1'],
    ...['64:ff9b::a00:1', '2002:a00:1::', 'fec0::1', 'nonsense'],
  ])('%s is not public', async (address) => {
    expect(await isPublic(address)).toBe(false);
  });

  test.each(['93.184.215.14', '2606:2800:21f::1'])('%s is public', async (address) => {
    expect(await isPublic(address)).toBe(true);
  });

  test('loopback is refused by name and in every spelling, and nothing is sent', async () => {
    const server = await httpFake();
    const net = network([]);
    for (const host of ['erp.test', '127.0.0.1', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]']) {
      await expect(net.request({ url: `http://${host}:${server.port}` })).rejects.toMatchObject(REFUSED);
    }
    await expect(net.resolve('mail.test', server.port)).rejects.toThrow(`add mail.test:${server.port} to`);
    expect(server.requests).toEqual([]);
  });

  test('a host is allowed on every port, and host:port on that one', async () => {
    const [one, two] = [await httpFake(), await httpFake()];
    const net = network(['ERP.test', `crm.test:${one.port}`]);
    await net.request({ url: `http://erp.test:${two.port}` });
    await net.request({ url: `http://crm.test:${one.port}` });
    await expect(net.request({ url: `http://crm.test:${two.port}` })).rejects.toMatchObject(REFUSED);
    expect(two.requests.map(({ headers }) => headers.host)).toEqual([`erp.test:${two.port}`]);
    expect(() => network(['https://erp.test'])).toThrow('host or host:port');
  });

  test('the socket goes to the address that was judged, with no second look-up', async () => {
    const server = await httpFake();
    let lookUps = 0;
    const net = network(['erp.test'], async () => (++lookUps === 1 ? ['127.0.0.1'] : []));
    await net.request({ url: `http://erp.test:${server.port}` });
    expect([lookUps, server.requests.length]).toEqual([1, 1]);
  });

  test('an allowed server cannot redirect to one that is not', async () => {
    const inner = await httpFake();
    const { server, net } = await fakeAndNetwork(() => [
      302,
      '',
      { location: `http://in.test:${inner.port}/x` },
    ]);
    await expect(net.request({ url: server.url })).rejects.toMatchObject(REFUSED);
    await expect(net.fetch(server.url)).rejects.toMatchObject(REFUSED);
    expect(inner.requests).toEqual([]);
  });
});

describe('redirects', () => {
  test('credentials follow within an origin, and no header or body goes to another', async () => {
    const other = await httpFake();
    const first = await httpFake(({ url }) => [307, '', { location: url === '/a' ? '/b' : other.url }]);
    const net = network([first.host, other.host]);
    const request = { url: `${first.url}/a`, headers: { authorization: 'Bearer k1', 'x-any-name': 'k1' } };
    await net.request(request);
    expect(first.requests[1].headers['x-any-name']).toBe('k1');
    await expect(net.request({ ...request, method: 'POST', body: 'k1' })).rejects.toThrow('not passed on');
    expect(other.requests).toHaveLength(1);
    expect(JSON.stringify(other.requests)).not.toContain('k1');
  });

  test.each([
    [301, 'POST', 'data'],
    [303, 'GET', ''],
  ])('after a %i a POST goes on as %s', async (status, method, text) => {
    const { server, net } = await fakeAndNetwork((_, count) =>
      count > 1 ? [200] : [status, '', { location: '/b' }],
    );
    await net.request({ url: server.url, method: 'POST', body: 'data' });
    expect(server.requests[1]).toMatchObject({ url: '/b', method, text });
  });

  test('a large upload is sent once, and a redirect fails it for good', async () => {
    const { server, net } = await fakeAndNetwork((_, count) => [
      count === 1 ? 200 : 307,
      '',
      { location: '/b' },
    ]);
    const upload = {
      url: server.url,
      method: 'POST',
      body: new Blob([Buffer.alloc(LIMITS.payloadBytes + 1)]),
    };
    await net.request(upload);
    await expect(net.request(upload)).rejects.toMatchObject({ code: 'bad_redirect', transient: false });
    expect(server.requests.map(({ bytes }) => bytes.length)).toEqual([upload.body.size, upload.body.size]);
  });

  test('a circle ends', async () => {
    const { server, net } = await fakeAndNetwork(() => [302, '', { location: '/' }]);
    await expect(net.request({ url: server.url })).rejects.toMatchObject({ code: 'bad_redirect' });
  });
});

describe('replies', () => {
  test.each([
    ...[400, 401, 404, 409].map((status) => [status, false]),
    ...[408, 429, 500, 503].map((status) => [status, true]),
  ])('%i is transient: %s', async (status, transient) => {
    const { server, net } = await fakeAndNetwork(() => [status, 'why', { 'retry-after': '7' }]);
    const error = await net
      .request({ url: `${server.url}/p?key=k1`, method: 'POST', body: 'x' })
      .catch((e) => e);
    expect(error).toMatchObject({ code: 'http_error', transient, retryAfterMs: 7000 });
    expect(error.message).toMatch(new RegExp(`/p answered ${status} .*: why$`));
  });

  test("a Retry-After date counts from the server's clock", async () => {
    const headers = { date: 'Mon, 02 Mar 2020 09:00:00 GMT', 'retry-after': 'Mon, 02 Mar 2020 09:02:00 GMT' };
    const { server, net } = await fakeAndNetwork(() => [429, '', headers]);
    await expect(net.request({ url: server.url })).rejects.toMatchObject({ retryAfterMs: 120_000 });
  });

  test('a cut connection, a reply that stalls and an unknown name are transient', async () => {
    const { server, net } = await fakeAndNetwork(({ url }, _, response) => {
      response.write('half', () => url === '/cut' && response.destroy());
    });
    const failed = { code: 'network_failed', transient: true };
    await expect(net.request({ url: `${server.url}/cut` })).rejects.toMatchObject(failed);
    const late = { code: 'http_timeout', transient: true };
    await expect(net.request({ url: server.url, timeoutMs: 50 })).rejects.toMatchObject(late);
    await expect(network([], async () => []).request({ url: 'http://none.test' })).rejects.toMatchObject(
      failed,
    );
  });

  test('the limit holds for what a small reply unpacks to, and for a reply with no end', async () => {
    const { server, net } = await fakeAndNetwork(({ url }, _, response) => {
      const size = Number(url.slice(1));
      if (size) return [200, gzipSync(Buffer.alloc(size)), { 'content-encoding': 'gzip' }];
      const more = () => response.write(Buffer.alloc(1 << 20));
      response.on('drain', more);
      return more();
    });
    const fetchSize = (size) => net.request({ url: `${server.url}/${size}` });
    expect((await fetchSize(LIMITS.payloadBytes)).bytes.length).toBe(LIMITS.payloadBytes);
    for (const size of [LIMITS.payloadBytes + 1, 'endless']) {
      await expect(fetchSize(size)).rejects.toMatchObject({ code: 'payload_too_large', transient: false });
    }
  });

  test.each([
    ['text/html', '\ufeff {"a":1}', { a: 1 }],
    ['text/plain', '007', '007'],
    ['application/json', '{"a":', '{"a":'],
    ['application/json', '', null],
    ['text/plain; charset=ISO-8859-1', Buffer.from('Müller', 'latin1'), 'Müller'],
    ['application/pdf', Buffer.from([255, 0]), { mediaType: 'application/pdf', size: 2, base64: '/wA=' }],
  ])('a body of type %s: %j', async (type, body, expected) => {
    const { server, net } = await fakeAndNetwork(() => [200, body, { 'content-type': type }]);
    expect((await net.request({ url: server.url })).body()).toEqual(expected);
  });

  test("fetch takes and gives Node's own classes", async () => {
    const { server, net } = await fakeAndNetwork((_, count) => (count === 1 ? [404, { a: 1 }] : [204]));
    const response = await net.fetch(new Request(server.url, { method: 'PUT', body: 'text' }));
    expect(response).toBeInstanceOf(Response);
    expect([response.status, await response.json()]).toEqual([404, { a: 1 }]);
    const body = new FormData();
    body.set('file', new Blob(['abc']), 'a.txt');
    await net.fetch(server.url, { method: 'POST', body });
    expect(server.requests[0]).toMatchObject({ method: 'PUT', text: 'text' });
    expect(server.requests[1].text).toMatch(/filename="a.txt".*abc/s);
  });
});
