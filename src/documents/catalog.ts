import type { DocumentRecord } from '../api/runs.js';
import type { Blobs, Bytes } from '../blobs/blobs.js';
import type { Clock } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { newId } from '../core/ids.js';
import { LIMITS, MB } from '../core/limits.js';
import type { Reader, Transaction } from '../db/database.js';
import { query } from '../db/query.js';
import type { DocumentRow } from '../db/tables/workspaces.js';
import { detectType } from './detect.js';
import type { DocumentType } from './model.js';
import type { DocumentReader } from './reader.js';

/** A file that is safely on disk but belongs to no workspace yet. */
export type ReceivedFile = Omit<DocumentRecord, 'id' | 'duplicateOf'>;

const LONGEST_NAME = 255;

const selectDocument = query((db, { workspaceId, id }: { workspaceId: string; id: string }) =>
  db.selectFrom('documents').selectAll().where('id', '=', id).where('workspace_id', '=', workspaceId),
);
const selectOriginal = query((db, { workspaceId, sha256 }: { workspaceId: string; sha256: string }) =>
  db
    .selectFrom('documents')
    .select('id')
    .where('sha256', '=', sha256)
    .where('workspace_id', '=', workspaceId)
    .where('dry_run', '=', 0)
    .orderBy('id')
    .limit(1),
);

export function fileTooLarge(): SheafError {
  return new SheafError(
    'document_too_large',
    `The file is larger than the limit of ${LIMITS.fileBytes / MB} MB.`,
  );
}

export class Documents {
  constructor(
    private readonly blobs: Blobs,
    private readonly reader: DocumentReader,
    private readonly clock: Clock,
  ) {}

  /** Streams a file to storage, and looks at what it is. Only its size can make this refuse it. */
  async receive(name: string, bytes: Bytes): Promise<ReceivedFile> {
    const { sha256, size } = await this.blobs.put(withinLimit(bytes));
    const path = await this.blobs.pathOf(sha256);
    const type = await detectType(path);
    return { name: cleanName(name), type, size, pages: await this.reader.countPages(path, type), sha256 };
  }

  async add(
    tx: Transaction,
    workspaceId: string,
    file: ReceivedFile,
    options: { dryRun?: boolean | undefined; partOf?: string | undefined } = {},
  ): Promise<DocumentRecord> {
    // Without the lock, two copies that arrive together would each be taken for the first.
    await tx.lock(`documents:${workspaceId}:${file.sha256.slice(0, 1)}`, 'exclusive');
    const original = await tx.first(selectOriginal, { workspaceId, sha256: file.sha256 });
    const row: DocumentRow = {
      id: newId(),
      workspace_id: workspaceId,
      name: file.name,
      type: file.type,
      size: file.size,
      pages: file.pages,
      sha256: file.sha256,
      duplicate_of: original?.id ?? null,
      part_of: options.partOf ?? null,
      dry_run: Number(options.dryRun ?? false),
      removed_at: null,
      created_at: this.clock.now(),
    };
    await tx.run(query((db) => db.insertInto('documents').values(row)));
    return toDocumentRecord(row);
  }

  async get(db: Reader, workspaceId: string, id: string): Promise<DocumentRecord> {
    const row = await db.first(selectDocument, { workspaceId, id });
    if (!row) throw new SheafError('document_not_found', `There is no document "${id}".`);
    if (row.removed_at !== null) {
      throw new SheafError(
        'document_not_found',
        `The document "${row.name}" was removed by retention. Send the file again.`,
      );
    }
    return toDocumentRecord(row);
  }

  /** What the reader needs to open a document. */
  async locate(
    document: Pick<DocumentRecord, 'sha256' | 'type'>,
  ): Promise<{ path: string; type: DocumentType }> {
    return { path: await this.blobs.pathOf(document.sha256), type: document.type as DocumentType };
  }
}

export function toDocumentRecord({
  id,
  name,
  type,
  size,
  pages,
  sha256,
  duplicate_of,
}: DocumentRow): DocumentRecord {
  return { id, name, type, size, pages, sha256, duplicateOf: duplicate_of };
}

async function* withinLimit(bytes: Bytes): AsyncIterable<Uint8Array> {
  let size = 0;
  for await (const chunk of bytes instanceof Uint8Array ? [bytes] : bytes) {
    size += chunk.length;
    if (size > LIMITS.fileBytes) throw fileTooLarge();
    yield chunk;
  }
}

/** A sender's name for a file is only a label. It keeps no folders and no control characters. */
export function cleanName(name: string): string {
  const base = name.split(/[\\/]/).at(-1) ?? '';
  const printable = base.replace(/[\p{Control}\p{Surrogate}]/gu, ' ').trim();
  const short = [...printable].slice(-LONGEST_NAME).join('');
  return /^\.*$/.test(short) ? 'document' : short;
}
