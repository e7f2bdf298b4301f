import { availableParallelism } from 'node:os';
import { SheafError } from '../core/errors.js';
import { MB } from '../core/limits.js';
import { Child, type Ending } from './child.js';
import type { Outcome } from './protocol.js';

export interface Task {
  /** Give the `.js` name, as in an import. It also finds the `.ts` file when Sheaf runs from source. */
  module: URL;
  /** The exported function. Its arguments and its result must survive a structured clone. */
  name: string;
  args: unknown[];
}

export interface TaskLimits {
  /** Counted from when a child takes the task up. */
  timeoutMs: number;
  /** Resident memory of every kind, beyond what a new child needs for itself. */
  memoryBytes: number;
  /** The subject of a failure's message, such as "Reading the PDF". */
  what: string;
  /** Short work that a request is waiting for. It has places of its own, so it never queues behind OCR. */
  urgent?: boolean;
}

const IDLE_MS = 30_000;

function failure(result: Exclude<Outcome | Ending, { kind: 'value' }>, limits: TaskLimits): SheafError {
  const what = limits.what.charAt(0).toUpperCase() + limits.what.slice(1);
  switch (result.kind) {
    case 'refusal':
      return new SheafError(result.error.code, result.error.message, result.error);
    case 'timeout':
      return new SheafError(
        'time_limit',
        `${what} took longer than the limit of ${limits.timeoutMs / 1000} s.`,
      );
    case 'memory': {
      const limit = Math.round(limits.memoryBytes / MB);
      return new SheafError('memory_limit', `${what} needed more memory than the limit of ${limit} MB.`);
    }
    case 'crash':
      return new SheafError('task_crashed', `${what} crashed the process that was doing it (${result.how}).`);
    case 'fault':
      return new SheafError('task_failed', `${what} failed: ${result.message}`);
    case 'stopped':
      return new SheafError('pool_closed', `${what} was cut short by a shutdown.`, { transient: true });
  }
}

/** Runs untrusted work in child processes, where a hang, a leak or a crash costs one task and nothing else. */
export class Pool {
  readonly size: number;
  readonly #children = new Set<Child>();
  readonly #idle = new Map<Child, NodeJS.Timeout>();
  readonly #places: Record<'usual' | 'urgent', { running: number; queue: (() => void)[] }> = {
    usual: { running: 0, queue: [] },
    urgent: { running: 0, queue: [] },
  };
  #closed = false;

  constructor(options: { size?: number } = {}) {
    this.size = Math.max(1, options.size ?? availableParallelism());
  }

  async run<T>(task: Task, limits: TaskLimits): Promise<T> {
    const places = this.#places[limits.urgent ? 'urgent' : 'usual'];
    if (places.running < this.size) places.running++;
    else await new Promise<void>((resolve) => places.queue.push(resolve));
    try {
      const result = await this.#perform(task, limits);
      if (result.kind === 'value') return result.value as T;
      throw failure(result, limits);
    } finally {
      const next = places.queue.shift();
      if (next) next();
      else places.running--;
    }
  }

  /** Tasks that are running or queued fail as transient, since nothing is wrong with them. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#children].map((child) => this.#retire(child)));
  }

  async #perform(task: Task, limits: TaskLimits): Promise<Outcome | Ending> {
    if (this.#closed) return { kind: 'stopped' };
    const { timeoutMs, memoryBytes } = limits;
    const child = this.#takeIdle(memoryBytes) ?? (await this.#start());
    let sound = false;
    try {
      const result = await child.perform({ ...task, module: task.module.href, memoryBytes }, timeoutMs);
      // After an error that nobody expected, a WebAssembly module may be in any state.
      sound = result.kind === 'value' || result.kind === 'refusal';
      return result;
    } finally {
      if (sound && child.alive) this.#rest(child);
      else void this.#retire(child);
    }
  }

  /** The last child to rest is the warmest. One that holds much from earlier tasks would eat into this one's cap. */
  #takeIdle(memoryBytes: number): Child | undefined {
    for (const child of [...this.#idle.keys()].reverse()) {
      this.#wake(child);
      if (child.alive && child.heldBytes <= memoryBytes / 2) return child;
      void this.#retire(child);
    }
    return undefined;
  }

  async #start(): Promise<Child> {
    const child = new Child();
    this.#children.add(child);
    void child.closed.then(() => this.#children.delete(child));
    if ((await child.started()) || this.#closed) return child;
    const message = 'A worker process could not be started. The machine may be short of memory or processes.';
    throw new SheafError('pool_unavailable', message, { transient: true });
  }

  #rest(child: Child): void {
    child.rest();
    this.#idle.set(child, setTimeout(() => this.#retire(child), IDLE_MS).unref());
  }

  #wake(child: Child): void {
    clearTimeout(this.#idle.get(child));
    this.#idle.delete(child);
  }

  #retire(child: Child): Promise<void> {
    this.#wake(child);
    return child.stop();
  }
}
