import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { MB } from '../core/limits.js';
import { OUT_OF_MEMORY } from './protocol.js';

// A thread of its own, because a task may never return to the event loop. It watches the resident size, since
// --max-old-space-size sees neither WebAssembly nor native memory, and an address-space limit stops WebAssembly
// from starting at all. It is source text so that it needs no loader when Sheaf runs from TypeScript.
const SOURCE = `
const { writeSync } = require('node:fs');
const { parentPort, workerData: { ceiling, parent } } = require('node:worker_threads');

function orphaned() {
  try {
    process.kill(parent, 0);
    return process.ppid !== parent;
  } catch {
    return true;
  }
}

parentPort.postMessage('watching');
for (;;) {
  const megabytes = Atomics.load(ceiling, 0);
  const breached = megabytes > 0 && process.memoryUsage.rss() > megabytes * ${MB};
  try {
    if (breached) writeSync(2, '${OUT_OF_MEMORY}');
  } finally {
    if (breached || orphaned()) process.kill(process.pid, 'SIGKILL');
  }
  Atomics.wait(ceiling, 0, megabytes, megabytes > 0 ? 10 : 1000);
}`;

/** Ends this process when its parent is gone, or when it outgrows the ceiling. A ceiling of 0 is none. */
export async function startWatchdog(parent: number): Promise<(ceilingBytes: number) => void> {
  const ceiling = new Int32Array(new SharedArrayBuffer(4));
  const thread = new Worker(SOURCE, { eval: true, execArgv: [], workerData: { ceiling, parent } });
  await once(thread, 'message');
  return (ceilingBytes) => {
    Atomics.store(ceiling, 0, Math.ceil(ceilingBytes / MB));
    Atomics.notify(ceiling, 0);
  };
}
