import fs from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { SheafError } from '../core/errors.js';
import { fileFault } from './exit.js';
import { printable, write } from './terminal/output.js';

type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** To a file, or to standard output if there is no path. Only a terminal is spared the control characters. */
export async function saveOutput(chunks: Chunks, path: string | undefined): Promise<void> {
  if (path !== undefined && path !== '-') return saveFile(chunks, path);
  for await (const chunk of chunks) {
    const shown = process.stdout.isTTY ? printable(Buffer.from(chunk).toString()) : chunk;
    if (!(await write(shown))) return;
  }
}

/** A file that is there already stays whole until its successor is. */
async function saveFile(chunks: Chunks, path: string): Promise<void> {
  const isPlain = fs.lstatSync(path, { throwIfNoEntry: false })?.isFile() ?? true;
  const draft = isPlain ? `${path}.${process.pid}.part` : path;
  try {
    await pipeline(chunks, fs.createWriteStream(draft));
    if (isPlain) fs.renameSync(draft, path);
  } catch (error) {
    if (isPlain) fs.rmSync(draft, { force: true });
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new SheafError('file_unwritable', `${path} cannot be written: ${fileFault(error)}.`);
  }
}
