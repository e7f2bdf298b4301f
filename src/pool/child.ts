import { type ChildProcess, fork } from 'node:child_process';
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { OUT_OF_MEMORY, type Outcome, type Reply, type Request } from './protocol.js';

export type Ending =
  { kind: 'timeout' } | { kind: 'memory' } | { kind: 'crash'; how: string } | { kind: 'stopped' };

const FROM_SOURCE = import.meta.url.endsWith('.ts');
const MAIN = fileURLToPath(new URL(FROM_SOURCE ? './main.ts' : './main.js', import.meta.url));
const START_TIMEOUT_MS = 60_000;
const STDERR_KEPT = 8192;
/** A list of what may pass, because secrets go by many names besides SHEAF_*. */
const INHERITED = /^(PATH|HOME|TMPDIR|TEMP|TMP|TZ|LANG|LC_\w+|SYSTEMROOT|LD_LIBRARY_PATH)$/i;

function spawn(): ChildProcess {
  const loader = () => pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
  return fork(MAIN, [String(process.pid)], {
    execArgv: FROM_SOURCE ? ['--import', loader()] : [],
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
}

/** One child process, which performs one task at a time. */
export class Child {
  heldBytes = 0;
  readonly closed: Promise<void>;
  readonly #process = spawn();
  #ending: Ending | undefined;
  #stderr = '';
  #deliver: ((answer: Reply | Ending) => void) | undefined;

  constructor() {
    this.#process.stderr?.on('data', (chunk: Buffer) => {
      this.#stderr = (this.#stderr + chunk.toString()).slice(-STDERR_KEPT);
    });
    this.#process.on('message', (reply: Reply) => this.#deliver?.(reply));
    this.#process.on('error', (error) => this.#end({ kind: 'crash', how: error.message }));
    this.closed = new Promise((resolve) => {
      this.#process.on('close', (code, signal) => {
        const how = signal ?? `exit code ${code}`;
        this.#end(this.#stderr.includes(OUT_OF_MEMORY) ? { kind: 'memory' } : { kind: 'crash', how });
        resolve();
      });
    });
  }

  get alive(): boolean {
    return this.#ending === undefined && this.#process.connected;
  }

  async started(): Promise<boolean> {
    return (await this.#next(START_TIMEOUT_MS)).kind === 'ready';
  }

  async perform(request: Request, timeoutMs: number): Promise<Outcome | Ending> {
    if (this.#ending) return this.#ending;
    this.#stderr = '';
    this.#process.send(request);
    const answer = await this.#next(timeoutMs);
    if (answer.kind === 'ready') return { kind: 'fault', message: 'the process answered out of turn' };
    if ('heldBytes' in answer) this.heldBytes = answer.heldBytes;
    return answer;
  }

  /** Lets the parent exit. While a task runs, the timer of its deadline keeps the parent alive. */
  rest(): void {
    this.#process.unref();
    this.#process.channel?.unref();
    (this.#process.stderr as Socket | null)?.unref();
  }

  stop(): Promise<void> {
    this.#process.ref();
    (this.#process.stderr as Socket | null)?.ref();
    this.#end({ kind: 'stopped' });
    return this.closed;
  }

  #end(ending: Ending): void {
    this.#ending ??= ending;
    this.#process.kill('SIGKILL');
    this.#deliver?.(this.#ending);
  }

  #next(timeoutMs: number): Promise<Reply | Ending> {
    return new Promise((resolve) => {
      const deliver = (answer: Reply | Ending) => {
        clearTimeout(timer);
        this.#deliver = undefined;
        resolve(answer);
      };
      const expire = () => this.#deliver === deliver && this.#end({ kind: 'timeout' });
      // Timers fire before pipes are read, so an answer that came while this process was busy gets one more turn.
      const timer = setTimeout(() => setImmediate(expire), timeoutMs);
      this.#deliver = deliver;
    });
  }
}
