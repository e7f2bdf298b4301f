// The program that each child process runs.
import { messageOf, SheafError } from '../core/errors.js';
import type { Outcome, Reply, Request } from './protocol.js';
import { startWatchdog } from './watchdog.js';

async function perform({ module, name, args }: Request): Promise<Outcome> {
  try {
    const exports: Record<string, unknown> = await import(module);
    const task = exports[name];
    if (typeof task !== 'function') throw new Error(`${module} exports no function named ${name}`);
    return { kind: 'value', value: await task(...args) };
  } catch (error) {
    if (!(error instanceof SheafError)) return { kind: 'fault', message: messageOf(error) };
    const { code, message, transient, retryAfterMs } = error;
    return { kind: 'refusal', error: { code, message, transient, retryAfterMs } };
  }
}

function reply(message: Reply): void {
  process.send?.(message);
}

// Ctrl-C and service managers signal the whole process group. The parent decides what becomes of a task in
// flight: dying here would fail a sound document for good.
process.on('SIGINT', () => {});
process.on('SIGTERM', () => {});
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));

const setCeiling = await startWatchdog(Number(process.argv[2]));
const baseline = process.memoryUsage.rss();

process.on('message', async (request: Request) => {
  setCeiling(baseline + request.memoryBytes);
  const outcome = await perform(request);
  reply({ ...outcome, heldBytes: process.memoryUsage.rss() - baseline });
  setCeiling(0);
});
reply({ kind: 'ready' });
