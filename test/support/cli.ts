import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

export const ROOT = path.resolve(import.meta.dirname, '../..');
export const COMMAND = path.join(ROOT, 'dist/cli/main.js');

/** The built command, in an empty folder that is its working directory and is removed when the test ends. */
export function cli(env: Record<string, string> = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'sheaf-cli-')));
  const data = path.join(folder, 'data');
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('SHEAF_'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));

  /** For a test that acts while the command runs. */
  function start(...args: string[]) {
    const child = spawn(process.execPath, [COMMAND, ...args, '--data', data], {
      cwd: folder,
      env: { ...Object.fromEntries(inherited), ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    const ended = once(child, 'close').then(([code]) => ({
      code: code as number | null,
      ...output,
      /** Standard output as one JSON value a line. */
      json: () =>
        output.stdout
          .split('\n')
          .filter(Boolean)
          .map((line) => JSON.parse(line)),
    }));
    onTestFinished(async () => {
      child.kill('SIGKILL');
      await ended;
    });
    return { child, output, ended };
  }

  /** Writes text, bytes or a value as JSON, and gives the name back. */
  function file(name: string, content: unknown) {
    const target = path.join(folder, name);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    fs.writeFileSync(target, isRaw ? content : JSON.stringify(content, null, 1));
    return name;
  }

  return {
    folder,
    data,
    start,
    file,
    run: (...args: string[]) => start(...args).ended,
    read: (name: string) => fs.readFileSync(path.join(folder, name), 'utf8'),
  };
}
