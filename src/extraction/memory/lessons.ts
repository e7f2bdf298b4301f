import { SheafError } from '../../core/errors.js';
import { newId } from '../../core/ids.js';
import type { JsonObject } from '../../core/json.js';
import { MB } from '../../core/limits.js';
import type { Log } from '../../core/log.js';
import type { Codec } from '../../crypto/codec.js';
import type { Vault } from '../../crypto/vault.js';
import type { Database, Transaction } from '../../db/database.js';
import { query } from '../../db/query.js';
import type { Readings } from '../../documents/catalog-readings.js';
import type { Source } from '../../documents/kept-content.js';
import type { Pool } from '../../pool/pool.js';
import type { Lesson } from '../learning/lesson.js';
import type { Correction } from './correction.js';
import { type Shelf, Suppliers } from './suppliers.js';
import type * as tasks from './tasks.js';

interface Parts {
  db: Database;
  codec: Codec;
  vault: Vault;
  pool: Pool;
  readings: Readings;
  log: Log;
}

type Tasks = typeof tasks;

const TASKS = new URL('./tasks.js', import.meta.url);
const TASK_LIMITS = { timeoutMs: 300_000, memoryBytes: 1536 * MB, what: 'Learning from a review' };

const selectCorrections = query((db, { workspaceId }: { workspaceId: string }) =>
  db.selectFrom('corrections').selectAll().where('workspace_id', '=', workspaceId).orderBy('id'),
);
const takeCorrection = query((db, { id }: { id: string }) =>
  db.deleteFrom('corrections').where('id', '=', id).returning('id'),
);

/**
 * Learning from review. A decision only notes the correction, since studying it needs the document pool, and a
 * reviewer should not wait behind OCR. Whoever next needs the lessons studies what has been noted.
 */
export class Lessons {
  readonly suppliers: Suppliers;

  constructor(private readonly parts: Parts) {
    this.suppliers = new Suppliers(parts.codec, parts.vault);
  }

  async note(tx: Transaction, workspaceId: string, correction: Correction): Promise<void> {
    const row = {
      id: newId(),
      workspace_id: workspaceId,
      details: this.parts.codec.encode(correction, true),
    };
    await tx.run(query((db) => db.insertInto('corrections').values(row)));
  }

  /** What is known of the supplier of a document, which was read as `data` without it. */
  async forDocument(shelf: Shelf, source: Source, data: JsonObject): Promise<Lesson[]> {
    const { read } = this.parts.db;
    await this.catchUp(shelf.workspaceId);
    if (!(await this.suppliers.exist(read, shelf.workspaceId))) return [];
    return this.suppliers.lessonsFor(read, shelf, await this.work('keysOf', source, data));
  }

  /** Several processes may do this at once. The one that removes a correction stores its lessons. */
  async catchUp(workspaceId: string): Promise<void> {
    const { db, codec } = this.parts;
    for (const { id, details } of await db.read.all(selectCorrections, { workspaceId })) {
      const correction = codec.decode<Correction>(details);
      const { reviewId, by, at, schemaName, corrected } = correction;
      const studied = await this.study(correction);
      await db.transaction(async (tx) => {
        if (!(await tx.first(takeCorrection, { id })) || !studied?.lessons.length) return;
        const name = corrected.documentType === 'purchase_order' ? corrected.buyerName : corrected.vendorName;
        const supplier = { name: typeof name === 'string' ? name : null, keys: studied.keys };
        const taught = studied.lessons.map((lesson) => ({ lesson, reviewId, by, at }));
        await this.suppliers.teach(tx, { workspaceId, schemaName }, supplier, taught);
      });
    }
  }

  /** A correction that cannot be studied teaches nothing, and must not fail the documents that come after it. */
  private async study({ reviewId, document, reading, pages, before, corrected }: Correction) {
    try {
      const kept = await this.parts.readings.kept(document, reading);
      return (
        kept && (await this.work('study', { path: kept.path, pages: pages ?? undefined }, before, corrected))
      );
    } catch (error) {
      if (error instanceof SheafError && error.transient) throw error;
      const code = error instanceof SheafError ? error.code : 'internal';
      this.parts.log.warn({ reviewId, code }, 'Nothing could be learned from a review');
      return undefined;
    }
  }

  private work<Name extends keyof Tasks>(name: Name, ...args: Parameters<Tasks[Name]>) {
    return this.parts.pool.run<Awaited<ReturnType<Tasks[Name]>>>({ module: TASKS, name, args }, TASK_LIMITS);
  }
}
