import { readFile } from 'node:fs/promises';
import type { Blobs } from '../blobs/blobs.js';
import { SheafError } from '../core/errors.js';
import type { Codec } from '../crypto/codec.js';
import type { Vault } from '../crypto/vault.js';
import type { Reader, Transaction } from '../db/database.js';
import { query } from '../db/query.js';

export interface Download {
  id: string;
  fileName: string;
  mediaType: string;
  size: number;
}

interface Owner {
  id: string;
  sealed: boolean;
}

const selectDownloads = query((db, { runId }: { runId: string }) =>
  db.selectFrom('downloads').selectAll().where('run_id', '=', runId).orderBy('id'),
);

/** The files that Download steps keep with a run. Those of a sensitive run are encrypted, names included. */
export class Downloads {
  constructor(
    private readonly db: Reader,
    private readonly blobs: Blobs,
    private readonly vault: Vault,
    private readonly codec: Codec,
  ) {}

  /** Stores the bytes now. The function returned attaches them to the run, in the commit of their step. */
  async keep(run: Owner, download: Download, bytes: Uint8Array): Promise<(tx: Transaction) => Promise<void>> {
    const { sha256 } = await this.blobs.put(run.sealed ? this.vault.seal(bytes) : bytes);
    const details = this.codec.encode(download, run.sealed);
    const row = { id: download.id, run_id: run.id, blob: sha256, sealed: Number(run.sealed), details };
    return async (tx) => {
      await tx.run(query((db) => db.insertInto('downloads').values(row)));
    };
  }

  async list(runId: string): Promise<Download[]> {
    return (await this.db.all(selectDownloads, { runId })).map((row) => this.codec.decode(row.details));
  }

  async read(runId: string, id: string): Promise<Download & { bytes: Buffer }> {
    const select = query((db) =>
      db.selectFrom('downloads').selectAll().where('id', '=', id).where('run_id', '=', runId),
    );
    const row = await this.db.first(select);
    if (!row) throw new SheafError('download_not_found', `The run has no download "${id}".`);
    const stored = await readFile(await this.blobs.pathOf(row.blob));
    return {
      ...this.codec.decode<Download>(row.details),
      bytes: row.sealed ? this.vault.open(stored) : stored,
    };
  }
}
