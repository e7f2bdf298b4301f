import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { MB } from '../core/limits.js';
import { Pool, type TaskLimits } from './pool.js';

const module = new URL('../../test/support/pool-tasks.js', import.meta.url);
const LIMITS = { timeoutMs: 60_000, memoryBytes: 128 * MB, what: 'The job' };
const PATIENTLY = { timeout: 60_000 };
let pool: Pool;

beforeEach(() => {
  pool = new Pool({ size: 1 });
});
afterEach(() => pool.close());

function run<T>(name: string, args: unknown[] = [], limits: Partial<TaskLimits> = {}): Promise<T> {
  return pool.run<T>({ module, name, args }, { ...LIMITS, ...limits });
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container, an orphan may stay a zombie because nothing collects it.
    return process.platform !== 'linux' || !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return false;
  }
}

function startParent(name: string, args: unknown[]) {
  const script = `
    const { Pool } = await import(${JSON.stringify(new URL('./pool.ts', import.meta.url))});
    const task = { module: new URL(${JSON.stringify(module)}), ...${JSON.stringify({ name, args })} };
    console.log(String(await new Pool().run(task, ${JSON.stringify(LIMITS)})));`;
  const parent = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script]);
  onTestFinished(() => void parent.kill('SIGKILL'));
  return parent;
}

it('passes bytes both ways, and reuses its child', async () => {
  expect(await run('echo', [new Uint8Array([1, 2])])).toEqual(new Uint8Array([1, 2]));
  expect(new Set(await Promise.all([run('pid'), run('pid'), run('pid')])).size).toBe(1);
});

it('runs as many children as its size, and no more', async () => {
  pool = new Pool({ size: 2 });
  expect(new Set(await Promise.all([1, 2, 3, 4, 5].map(() => run('pid')))).size).toBe(2);
});

it('does not queue urgent work behind the rest', async () => {
  const endless = run('spin').catch((error) => error.code);
  await run('pid', [], { urgent: true });
  await pool.close();
  expect(await endless).toBe('pool_closed');
});

it('carries a SheafError across intact', async () => {
  const error = { name: 'SheafError', code: 'busy', message: 'Try later.', transient: true, retryAfterMs: 5 };
  await expect(run('refuse')).rejects.toMatchObject(error);
});

it.each([
  ['stumble', [], {}, 'task_failed', 'The job failed: no such thing'],
  ['crash', [], {}, 'task_crashed', 'SIGSEGV'],
  ['spin', [], { timeoutMs: 200 }, 'time_limit', 'limit of 0.2 s'],
  ['hoard', ['wasm', 400], {}, 'memory_limit', 'limit of 128 MB'],
  ['hoard', ['native', 400], {}, 'memory_limit', 'limit of 128 MB'],
  ['hoard', ['heap', 400], {}, 'memory_limit', 'limit of 128 MB'],
])('fails only the task that does %s %j', async (name, args, limits, code, words) => {
  const [bad, good] = [run(name, args, limits), run('echo', ['fine'])];
  await expect(bad).rejects.toMatchObject({
    code,
    transient: false,
    message: expect.stringContaining(words),
  });
  expect(await good).toBe('fine');
});

it('does not charge a task for the memory that an earlier one left behind', async () => {
  const first = await run('hoard', ['native', 200, false], { memoryBytes: 512 * MB });
  expect(await run('nap', [100])).not.toBe(first);
});

it('does not count the time in the queue against a deadline', async () => {
  const [, queued] = await Promise.all([run('nap', [2500]), run('echo', [1], { timeoutMs: 2000 })]);
  expect(queued).toBe(1);
});

it('keeps secrets from its children', async () => {
  vi.stubEnv('SHEAF_SECRET_KEY', 'hush');
  vi.stubEnv('PGPASSWORD', 'hush');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(Object.values(await run<object>('environment'))).not.toContain('hush');
});

it('finishes a task when Ctrl-C reaches the child too', async () => {
  const pid = await run<number>('pid');
  const napping = run('nap', [200]);
  process.kill(pid, 'SIGINT');
  expect(await napping).toBe(pid);
});

it('fails running and queued tasks as transient when it closes', async () => {
  const pid = await run<number>('pid');
  const results = Promise.allSettled([run('spin'), run('pid')]);
  await pool.close();
  const closed = { reason: { code: 'pool_closed', transient: true } };
  expect(await results).toMatchObject([closed, closed]);
  expect(isRunning(pid)).toBe(false);
});

it('lets a parent that never closes it exit, and leaves no child', async () => {
  const parent = startParent('pid', []);
  const [[output], [code]] = await Promise.all([once(parent.stdout, 'data'), once(parent, 'exit')]);
  expect(code).toBe(0);
  await expect.poll(() => isRunning(Number(String(output))), PATIENTLY).toBe(false);
});

it('ends a spinning child when its parent is killed', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'sheaf-pool-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const parent = startParent('spin', [join(folder, 'pid')]);
  const childPid = () => Number(readFileSync(join(folder, 'pid'), 'utf8'));
  await expect.poll(childPid, PATIENTLY).toBeGreaterThan(0);
  expect(isRunning(childPid())).toBe(true);
  parent.kill('SIGKILL');
  await expect.poll(() => isRunning(childPid()), PATIENTLY).toBe(false);
});
