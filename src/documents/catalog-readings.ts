import type { DocumentRecord } from '../api/runs.js';
import type { Blobs } from '../blobs/blobs.js';
import type { Vault } from '../crypto/vault.js';
import type { Database } from '../db/database.js';
import { query } from '../db/query.js';
import type { DocumentType } from './model.js';
import { type DocumentReader, READER_VERSION, type ReadOptions } from './reader.js';

type File = Pick<DocumentRecord, 'sha256' | 'type'>;

export interface Reading {
  /** Stands for the options that it was read with, so that a later step can ask for the same reading. */
  variant: string;
  /** A file that holds the `Content` as JSON. Work on it goes to the pool, which reads it from there. */
  path: string;
  /** How many pages OCR read for this request. None, if the reading was kept from before. */
  newOcrPages: number;
}

const selectReading = query((db, { sha256, variant }: { sha256: string; variant: string }) =>
  db
    .selectFrom('document_readings')
    .select('blob')
    .where('sha256', '=', sha256)
    .where('variant', '=', variant),
);
const selectReadings = query((db, { sha256 }: { sha256: string }) =>
  db.selectFrom('document_readings').select(['variant', 'blob']).where('sha256', '=', sha256),
);
const insertReading = query(
  (db, { sha256, variant, blob }: { sha256: string; variant: string; blob: string }) =>
    db
      .insertInto('document_readings')
      .values({ sha256, variant, blob })
      .onConflict((conflict) => conflict.doNothing()),
);

/** Reads each file once, and keeps the result by the file's hash. */
export class Readings {
  private readonly underWay = new Map<string, Promise<Reading>>();

  constructor(
    private readonly db: Database,
    private readonly blobs: Blobs,
    private readonly reader: DocumentReader,
    private readonly vault: Vault,
  ) {}

  async of(file: File, options: ReadOptions = {}): Promise<Reading> {
    // The password is part of the variant, so that a step without it gets no text that a step with it read.
    const { ocr = 'auto', languages = [], password = '' } = options;
    const variant = this.vault.digest(JSON.stringify([READER_VERSION, ocr, languages, password]));
    const key = file.sha256 + variant;
    const shared = this.underWay.get(key);
    if (shared) return { ...(await shared), newOcrPages: 0 };
    const reading = this.keptOrRead(file, variant, options).finally(() => this.underWay.delete(key));
    this.underWay.set(key, reading);
    return reading;
  }

  async kept({ sha256 }: File, variant: string): Promise<Reading | undefined> {
    const row = await this.db.read.first(selectReading, { sha256, variant });
    return row && { variant, path: await this.blobs.pathOf(row.blob), newOcrPages: 0 };
  }

  /** Gives PDFs that were cut from a file the readings of their pages. Other parts are quick to read afresh. */
  async handDown(whole: File, parts: { file: File; pages: number[] }[]): Promise<void> {
    const heirs = parts.filter(({ file }) => file.type === 'pdf' && file.sha256 !== whole.sha256);
    if (heirs.length === 0) return;
    const groups = heirs.map(({ pages }) => pages);
    for (const { variant, blob } of await this.db.read.all(selectReadings, { sha256: whole.sha256 })) {
      const contents = await this.reader.divideReading(await this.blobs.pathOf(blob), groups);
      const rows: { sha256: string; variant: string; blob: string }[] = [];
      for (const [at, { file }] of heirs.entries()) {
        const kept = await this.blobs.put(Buffer.from(contents[at] as string));
        rows.push({ sha256: file.sha256, variant, blob: kept.sha256 });
      }
      await this.db.transaction(async (tx) => {
        for (const row of rows) await tx.run(insertReading, row);
      });
    }
  }

  private async keptOrRead(file: File, variant: string, options: ReadOptions): Promise<Reading> {
    const kept = await this.kept(file, variant);
    if (kept) return kept;
    const content = await this.reader.read(
      await this.blobs.pathOf(file.sha256),
      file.type as DocumentType,
      options,
    );
    const { sha256: blob } = await this.blobs.put(Buffer.from(JSON.stringify(content)));
    await this.db.transaction((tx) => tx.run(insertReading, { sha256: file.sha256, variant, blob }));
    const newOcrPages = content.pages.filter(({ source }) => source === 'ocr').length;
    return { variant, path: await this.blobs.pathOf(blob), newOcrPages };
  }
}
