export interface Request {
  module: string;
  name: string;
  args: unknown[];
  memoryBytes: number;
}

export interface SheafFailure {
  code: string;
  message: string;
  transient: boolean;
  retryAfterMs: number | undefined;
}

export type Outcome =
  | { kind: 'value'; value: unknown }
  | { kind: 'refusal'; error: SheafFailure }
  | { kind: 'fault'; message: string };

/** `heldBytes` is what the child has grown by since it started. WebAssembly never gives memory back. */
export type Reply = { kind: 'ready' } | (Outcome & { heldBytes: number });

/** What the watchdog writes to standard error before it ends the process. V8 uses the same words for a full heap. */
export const OUT_OF_MEMORY = 'out of memory';
