import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { AwsClient } from 'aws4fetch';
import { onTestFinished } from 'vitest';
import { COMMAND } from './cli.js';
import { findProgram, freePort } from './programs.js';
import { SECRET, temporaryFolder } from './sandbox.js';
import { API_KEY } from './server.js';

export const REDIS = findProgram('redis-server');
export const SEAWEED = findProgram('weed', [process.env.SHEAF_TEST_TOOLS ?? '']);

/** A child process that is ended with the test. */
export function launch(program, args, options = {}) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      output = (output + text).slice(-20_000);
    });
  }
  const exited = once(child, 'exit');
  const kill = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  onTestFinished(kill);
  return {
    child,
    kill,
    output: () => output,
    async until(isReady) {
      while (
        !(await Promise.resolve()
          .then(isReady)
          .catch(() => false))
      ) {
        if (child.exitCode !== null) throw new Error(`${program} ended with ${child.exitCode}:\n${output}`);
        await pause(50);
      }
    },
  };
}

export async function startRedis() {
  const port = await freePort();
  const redis = launch(REDIS, ['--port', port, '--bind', '127.0.0.1', '--save', ''], {
    cwd: temporaryFolder(),
  });
  await redis.until(() => redis.output().includes('Ready to accept'));
  return {
    url: `redis://127.0.0.1:${port}`,
    kill: redis.kill,
    empty: () => once(net.connect(port, '127.0.0.1').end('FLUSHALL\r\n'), 'data'),
  };
}

/** SeaweedFS with one bucket. Gives the value for SHEAF_S3_URL. */
export async function startS3() {
  const folder = temporaryFolder();
  const credentials = { accessKey: 'sheaf', secretKey: 'a/secret' };
  const config = path.join(folder, 's3.json');
  fs.writeFileSync(
    config,
    JSON.stringify({ identities: [{ name: 'sheaf', credentials: [credentials], actions: ['Admin'] }] }),
  );
  const ports = {};
  for (const part of ['master', 'volume', 'filer', 's3']) {
    Object.assign(ports, { [`${part}.port`]: await freePort(), [`${part}.port.grpc`]: await freePort() });
  }
  const flags = {
    ...ports,
    dir: folder,
    ip: '127.0.0.1',
    's3.config': config,
    'master.volumeSizeLimitMB': 64,
    'volume.minFreeSpace': 0,
    'master.telemetry': false,
    's3.port.iceberg': 0,
  };
  const weed = launch(
    SEAWEED,
    ['server', '-s3', ...Object.entries(flags).map(([flag, value]) => `-${flag}=${value}`)],
    { cwd: folder },
  );
  const client = new AwsClient({
    accessKeyId: credentials.accessKey,
    secretAccessKey: credentials.secretKey,
    service: 's3',
    region: 'us-east-1',
    retries: 0,
  });
  const bucket = `127.0.0.1:${ports['s3.port']}/files`;
  await weed.until(async () => {
    await client.fetch(`http://${bucket}`, { method: 'PUT' });
    return (await client.fetch(`http://${bucket}/ready`, { method: 'PUT', body: 'x' })).ok;
  });
  return { url: `http://sheaf:a%2Fsecret@${bucket}/sheaf`, kill: weed.kill };
}

/** Real `sheaf` processes on one data folder. `wrap` puts a command around the server. */
export async function installation(settings = {}) {
  const folder = temporaryFolder();
  const data = path.join(folder, 'data');
  const env = { PATH: process.env.PATH, SHEAF_API_KEY: API_KEY, SHEAF_SECRET_KEY: SECRET, ...settings };
  const origin = `http://127.0.0.1:${await freePort()}`;

  async function call(method, route, body?, headers = {}) {
    const isJson = body !== undefined && !(body instanceof FormData);
    const reply = await fetch(`${origin}/api/v1${route}`, {
      method,
      headers: { 'x-api-key': API_KEY, ...(isJson && { 'content-type': 'application/json' }), ...headers },
      body: isJson ? JSON.stringify(body) : body,
    });
    return { status: reply.status, body: await reply.json() };
  }

  async function all(route, cursor?) {
    const { body } = await call(
      'GET',
      `${route}${route.includes('?') ? '&' : '?'}limit=1000${cursor ? `&cursor=${cursor}` : ''}`,
    );
    return body.next ? [...body.items, ...(await all(route, body.next))] : body.items;
  }

  return {
    data,
    origin,
    call,
    all,
    async serve(files = [], { wrap = [], args = [] } = {}) {
      const flows = files.map((file) => path.join(folder, `${file.name}.json`));
      for (const [at, flow] of flows.entries()) fs.writeFileSync(flow, JSON.stringify(files[at]));
      const [program, ...rest] = [
        ...wrap,
        process.execPath,
        COMMAND,
        'serve',
        ...flows,
        '--port',
        new URL(origin).port,
        '--data',
        data,
        ...args,
      ];
      const server = launch(program, rest, { env });
      await server.until(async () => (await fetch(`${origin}/healthz`)).ok);
      return server;
    },
    async work(ownData = data) {
      const worker = launch(process.execPath, [COMMAND, 'worker', '--data', ownData], { env });
      await worker.until(() => worker.output().includes('Working'));
      return worker;
    },
  };
}

/** A seeded source of numbers from 0 up to 1. */
export function seededRandom(seed = Number(process.env.SEED ?? 1)) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}
