import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import { Client } from 'undici';
import { freePort } from '../../test/support/programs.js';

export const COMMAND = 'dist/cli/main.js';
export const API_KEY = 'a-key-that-is-only-for-the-benchmark';

export interface Service {
  origin: string;
  /** From the start of the process to the first answer of /healthz. */
  readyMs: number;
  residentMb(): number;
  stop(): Promise<void>;
}

export function launch(args: string[], env: Record<string, string> = {}): ChildProcess {
  return spawn(process.execPath, args, {
    env: { ...process.env, SHEAF_API_KEY: API_KEY, ...env },
    stdio: 'ignore',
  });
}

export async function stop(child: ChildProcess): Promise<void> {
  if (child.kill()) await once(child, 'exit');
}

export async function startService(
  argsFor: (port: string) => string[],
  env: Record<string, string> = {},
): Promise<Service> {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const started = performance.now();
  const child = launch(argsFor(String(port)), env);
  while (!(await isHealthy(origin))) {
    if (child.exitCode !== null) throw new Error(`The server ended with the code ${child.exitCode}.`);
    await pause(10);
  }
  const residentMb = () => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)])) / 1024;
  return { origin, readyMs: performance.now() - started, residentMb, stop: () => stop(child) };
}

export function startSheaf(
  folder: string,
  flows: string[],
  env: Record<string, string> = {},
): Promise<Service> {
  return startService((port) => [COMMAND, 'serve', ...flows, '--port', port, '--data', folder], env);
}

async function isHealthy(origin: string): Promise<boolean> {
  const client = new Client(origin);
  const reply = await client.request({ method: 'GET', path: '/healthz' }).catch(() => undefined);
  await client.destroy();
  return reply?.statusCode === 200;
}
