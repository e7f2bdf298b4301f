// Runs in a child process of the pool, which ends it at the deadline.
import {
  newQuickJSWASMModule,
  newVariant,
  type QuickJSContext,
  type QuickJSWASMModule,
  RELEASE_SYNC,
  Scope,
} from 'quickjs-emscripten';
import { SheafError } from '../core/errors.js';
import { KB, LIMITS, MB } from '../core/limits.js';
import { exceedsBytes, payloadTooLarge } from '../core/payload.js';
import { outOfMemory, SCRIPT_LIMITS } from './call.js';

declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => object };

const PAGE_BYTES = 64 * KB;
/** Small enough that QuickJS notices a runaway recursion before Node's own stack ends. */
const STACK_BYTES = 256 * KB;
const LONGEST_MESSAGE = 1000;

// The loop's item is not enumerable, so that `return payload` does not gain it. NaN is written as null, so the
// slow search for it is made only where there is one.
const HARNESS = `(script, json) => {
  const { payload, nodes, loop } = JSON.parse(json);
  if (loop && typeof payload === 'object' && payload !== null) {
    for (const key of ['item', 'index']) Object.defineProperty(payload, key, { value: loop[key], writable: true });
  }
  const result = script(payload, nodes);
  if (result === undefined) throw 'it returned nothing. End it with a return statement';
  if (result instanceof Promise) throw 'it returned a promise. A script has nothing to wait for, so return the value';
  const text = JSON.stringify(result) ?? 'null';
  if (text.includes('null')) JSON.stringify(result, (key, value) => {
    if (typeof value !== 'number' || Number.isFinite(value)) return value;
    throw 'it returned ' + value + (key ? ' for "' + key + '"' : '') + ', which is not a number that data can hold';
  });
  return text;
}`;

let interpreter: Promise<QuickJSWASMModule> | undefined;

/** QuickJS's own memory limit misses large arrays, so it is the WebAssembly memory that is capped. */
function loadInterpreter(): Promise<QuickJSWASMModule> {
  const pages = { initial: (16 * MB) / PAGE_BYTES, maximum: SCRIPT_LIMITS.memoryBytes / PAGE_BYTES };
  return newQuickJSWASMModule(newVariant(RELEASE_SYNC, { wasmMemory: new WebAssembly.Memory(pages) }));
}

function scriptFailure(thrown: unknown): SheafError {
  const { name, message, stack = '' } = (thrown ?? {}) as Partial<Error>;
  // With no room left even for an error, QuickJS throws null.
  if (thrown === null || message === 'out of memory') return outOfMemory();
  const line = /script\.js:(\d+)/.exec(String(stack))?.[1];
  const plain = typeof thrown === 'string' ? thrown : JSON.stringify(thrown);
  const reason = message === undefined ? String(plain) : `${name ?? 'Error'}: ${message}`;
  const where = line ? ` on line ${line}` : '';
  return new SheafError('script_failed', `The script failed${where}: ${reason.slice(0, LONGEST_MESSAGE)}`);
}

function evaluate(context: QuickJSContext, scope: Scope, source: string, json: string): string {
  const settle = (result: ReturnType<QuickJSContext['evalCode']>) => {
    if (result.error) throw scriptFailure(context.dump(scope.manage(result.error)));
    return scope.manage(result.value);
  };
  const harness = settle(context.evalCode(HARNESS, 'harness.js'));
  const script = settle(context.evalCode(`(function (payload, nodes) {${source}\n})`, 'script.js'));
  const input = scope.manage(context.newString(json));
  const output = context.getString(settle(context.callFunction(harness, context.undefined, script, input)));
  // Copying the result out takes memory as well, and gives empty text when there is none.
  if (output === '') throw outOfMemory();
  return output;
}

/** Takes and gives JSON text. Each script has a runtime of its own, so none sees what another left behind. */
export async function runScript(source: string, json: string): Promise<string> {
  // A failure may leave the interpreter's heap in any state, so it is used again only after a success.
  const loading = interpreter ?? loadInterpreter();
  interpreter = undefined;
  const scope = new Scope();
  const runtime = scope.manage((await loading).newRuntime({ maxStackSizeBytes: STACK_BYTES }));
  const output = evaluate(scope.manage(runtime.newContext()), scope, source, json);
  scope.dispose();
  interpreter = loading;
  if (exceedsBytes(output, LIMITS.payloadBytes)) throw payloadTooLarge("The script's result");
  return output;
}
