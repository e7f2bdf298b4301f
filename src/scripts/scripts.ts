import { compileFunction } from 'node:vm';
import { messageOf, SheafError } from '../core/errors.js';
import type { Json } from '../core/json.js';
import { MB } from '../core/limits.js';
import { Pool } from '../pool/pool.js';
import { outOfMemory, SCRIPT_LIMITS, type ScriptCall } from './call.js';

const SANDBOX = new URL('./sandbox.js', import.meta.url);
/** The sandbox caps the script's own memory. The process also holds the interpreter, the input and the result. */
const PROCESS_BYTES = SCRIPT_LIMITS.memoryBytes + 256 * MB;

/** Why this is not the body of a function, if it is not. The text is parsed, and nothing of it runs. */
export function scriptFault(source: string): string | undefined {
  try {
    compileFunction(source, ['payload', 'nodes']);
    return undefined;
  } catch (error) {
    const line = /^:(\d+)/.exec((error as Error).stack ?? '')?.[1];
    return `is not valid JavaScript: ${messageOf(error)}${line ? ` (line ${line})` : ''}`;
  }
}

/** Runs users' JavaScript. It has a pool of its own, so that no script waits behind minutes of OCR. */
export class Scripts {
  private readonly pool = new Pool();

  /** Gives what the script returned. */
  async run(call: ScriptCall): Promise<Json> {
    const limits = { what: 'The script', timeoutMs: SCRIPT_LIMITS.timeoutMs, memoryBytes: PROCESS_BYTES };
    const { source, ...data } = call;
    const task = { module: SANDBOX, name: 'runScript', args: [source, JSON.stringify(data)] };
    try {
      return JSON.parse(await this.pool.run<string>(task, limits));
    } catch (error) {
      throw error instanceof SheafError && error.code === 'memory_limit' ? outOfMemory() : error;
    }
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}
