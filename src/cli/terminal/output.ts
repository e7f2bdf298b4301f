import { clearProgress } from './progress.js';

/** Control characters, and the marks that make a terminal show text in another order than it has. */
const UNPRINTABLE = /[^\P{Control}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

let closed = false;

// A reader that has had enough, such as `head`, is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (!closed && error.code !== 'EPIPE') {
    note(`The output could not be written: ${error.message}`);
    process.once('exit', () => {
      process.exitCode ||= 1;
    });
  }
  closed = true;
});
process.stderr.on('error', () => {});

/** Spells out what a terminal would obey, in the way that JSON does. Line breaks and tabs stay. */
export function printable(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Resolves once the reader has taken it, so that a slow reader cannot fill memory. False if nobody reads any more. */
export function write(chunk: string | Uint8Array): Promise<boolean> {
  if (closed) return Promise.resolve(false);
  clearProgress();
  return new Promise((resolve) => process.stdout.write(chunk, (error) => resolve(!error)));
}

/** A result for people, on standard output. */
export function print(lines: string | string[]): Promise<boolean> {
  return write(`${printable([lines].flat().join('\n'))}\n`);
}

/** Results for programs: one line each. */
export function printJson(...values: unknown[]): Promise<boolean> {
  return print(values.map((value) => JSON.stringify(value)));
}

/** Progress, advice or an error, on standard error. */
export function note(text: string): void {
  clearProgress();
  process.stderr.write(`${printable(text)}\n`);
}
