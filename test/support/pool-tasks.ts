import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { SheafError } from '../../src/core/errors.js';

export const echo = (value: unknown) => value;
export const pid = () => process.pid;
export const environment = () => ({ ...process.env });
export const crash = () => process.kill(process.pid, 'SIGSEGV') && sleep(60_000);
export const nap = (ms: number) => sleep(ms, process.pid);

export function refuse(): never {
  throw new SheafError('busy', 'Try later.', { transient: true, retryAfterMs: 5 });
}

export function stumble(): never {
  throw new TypeError('no such thing');
}

export function spin(pidFile?: string): never {
  if (pidFile) writeFileSync(pidFile, String(process.pid));
  for (;;);
}

const kept: unknown[] = [];

/** Takes the memory without yielding, and then either returns or spins. */
export function hoard(kind: 'wasm' | 'native' | 'heap', megabytes: number, thenSpin = true): number {
  const memory = new WebAssembly.Memory({ initial: 0 });
  for (let taken = 0; taken < megabytes; taken++) {
    if (kind === 'native') kept.push(Buffer.alloc(2 ** 20, 1));
    if (kind === 'heap') kept.push(new Array(2 ** 17).fill(0.5));
    if (kind === 'wasm') {
      const offset = memory.grow(16) * 2 ** 16;
      new Uint8Array(memory.buffer, offset).fill(1);
    }
  }
  return thenSpin ? spin() : process.pid;
}
