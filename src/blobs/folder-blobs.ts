import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { SheafError } from '../core/errors.js';
import type { Blobs, Bytes, StoredBlob } from './blobs.js';

const INCOMING = 'incoming';

export class FolderBlobs implements Blobs {
  constructor(private readonly root: string) {}

  async put(bytes: Bytes): Promise<StoredBlob> {
    const draft = path.join(this.root, INCOMING, randomUUID());
    try {
      await fs.mkdir(path.dirname(draft), { recursive: true });
      const blob = await writeAndHash(draft, bytes);
      const file = await this.pathOf(blob.sha256);
      const madeFolder = await fs.mkdir(path.dirname(file), { recursive: true });
      await fs.rename(draft, file);
      await syncFolder(path.dirname(file));
      if (madeFolder) await syncFolder(this.root);
      return blob;
    } catch (error) {
      await fs.rm(draft, { force: true });
      if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
      const message =
        'The disk that holds the files is full, so this one was not saved. Try again once there is room.';
      throw new SheafError('storage_failed', message, { transient: true });
    }
  }

  async pathOf(sha256: string): Promise<string> {
    return path.join(this.root, sha256.slice(0, 2), sha256);
  }

  /** Also clears away the drafts that a crash left behind. */
  async *olderThan(time: number): AsyncIterable<string> {
    await fs.mkdir(this.root, { recursive: true });
    for (const folder of await fs.readdir(this.root)) {
      for (const name of await fs.readdir(path.join(this.root, folder))) {
        const file = path.join(this.root, folder, name);
        if (!(await writtenBefore(file, time))) continue;
        if (folder === INCOMING) await fs.rm(file, { force: true });
        else yield name;
      }
    }
  }

  async remove(sha256: string, time: number): Promise<void> {
    const file = await this.pathOf(sha256);
    if (await writtenBefore(file, time)) await fs.rm(file, { force: true });
  }
}

async function writeAndHash(file: string, bytes: Bytes): Promise<StoredBlob> {
  const hash = createHash('sha256');
  let size = 0;
  const handle = await fs.open(file, 'wx');
  try {
    for await (const chunk of bytes instanceof Uint8Array ? [bytes] : bytes) {
      hash.update(chunk);
      size += chunk.length;
      await handle.writeFile(chunk);
    }
    await handle.sync();
  } finally {
    await handle.close();
  }
  return { sha256: hash.digest('hex'), size };
}

/** A new name is only durable once its folder is. Windows cannot open a folder, and needs no such step. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await fs.open(folder, 'r');
  await handle.sync().finally(() => handle.close());
}

async function writtenBefore(file: string, time: number): Promise<boolean> {
  const stats = await fs.stat(file).catch(() => undefined);
  return stats !== undefined && stats.mtimeMs < time;
}
