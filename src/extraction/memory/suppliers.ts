import type { SupplierRecord } from '../../api/lessons.js';
import { SheafError } from '../../core/errors.js';
import { newId } from '../../core/ids.js';
import { type Paged, type PageRequest, toPage } from '../../core/page.js';
import type { Codec } from '../../crypto/codec.js';
import type { Vault } from '../../crypto/vault.js';
import type { Reader, Transaction } from '../../db/database.js';
import { query } from '../../db/query.js';
import type { Lesson } from '../learning/lesson.js';

/** Lessons from a supplier's invoices say nothing about its packing slips. */
export interface Shelf {
  workspaceId: string;
  schemaName: string;
}

/** Stored formats. */
interface SupplierDetails {
  name: string | null;
  keys: string[];
}
export interface TaughtLesson {
  lesson: Lesson;
  reviewId: string;
  by: string;
  at: string;
}

/** Suppliers that use the same program share such a key. */
export const isTemplateKey = (key: string) => key.startsWith('template:');

const selectAny = query((db, { workspaceId }: { workspaceId: string }) =>
  db.selectFrom('suppliers').select('id').where('workspace_id', '=', workspaceId).limit(1),
);
const selectByKey = query((db, { digest }: { digest: string }) =>
  db
    .selectFrom('supplier_keys')
    .innerJoin('suppliers', 'suppliers.id', 'supplier_id')
    .select(['id', 'details'])
    .where('digest', '=', digest)
    .orderBy('id', 'desc'),
);
const selectLessons = query((db, { supplierId }: { supplierId: string }) =>
  db.selectFrom('lessons').selectAll().where('supplier_id', '=', supplierId).orderBy('id'),
);

/** The suppliers that reviewers have taught something about, and their lessons. All of it is sealed. */
export class Suppliers {
  constructor(
    private readonly codec: Codec,
    private readonly vault: Vault,
  ) {}

  async exist(db: Reader, workspaceId: string): Promise<boolean> {
    return (await db.first(selectAny, { workspaceId })) !== undefined;
  }

  async lessonsFor(db: Reader, shelf: Shelf, keys: string[]): Promise<Lesson[]> {
    const supplier = await this.find(db, shelf, keys);
    if (!supplier) return [];
    const byTemplate = keys.every((key) => isTemplateKey(key) || !supplier.keys.includes(key));
    return (await this.lessonsOf(db, supplier.id)).map(({ lesson }) => ({ ...lesson, byTemplate }));
  }

  /** A lesson replaces the supplier's earlier one on the same path. */
  async teach(
    tx: Transaction,
    shelf: Shelf,
    supplier: SupplierDetails,
    lessons: TaughtLesson[],
  ): Promise<void> {
    const supplier_id = await this.save(tx, shelf, supplier);
    for (const taught of lessons) {
      const fresh = { id: newId(), details: this.codec.encode(taught, true) };
      await tx.run(
        query((db) =>
          db
            .insertInto('lessons')
            .values({ ...fresh, supplier_id, path: taught.lesson.path })
            .onConflict((conflict) => conflict.columns(['supplier_id', 'path']).doUpdateSet(fresh)),
        ),
      );
    }
  }

  /** Newest first. */
  async list(
    db: Reader,
    workspaceId: string,
    { limit, cursor }: PageRequest,
  ): Promise<Paged<SupplierRecord>> {
    const rows = await db.all(
      query((builder) => {
        const all = builder.selectFrom('suppliers').selectAll().where('workspace_id', '=', workspaceId);
        return (cursor === undefined ? all : all.where('id', '<', cursor))
          .orderBy('id', 'desc')
          .limit(limit + 1);
      }),
    );
    const records: SupplierRecord[] = [];
    for (const { id, schema_name, details } of rows) {
      const lessons = (await this.lessonsOf(db, id)).map(({ lesson: { path, description }, ...origin }) => ({
        ...origin,
        path,
        description,
      }));
      records.push({
        id,
        name: this.codec.decode<SupplierDetails>(details).name,
        schema: schema_name,
        lessons,
      });
    }
    return toPage(
      records,
      limit,
      ({ id }) => id,
      (record) => record,
    );
  }

  /** Forgets one lesson, or all. A supplier goes with its last lesson. */
  async forget(tx: Transaction, workspaceId: string, id: string, lessonId?: string): Promise<void> {
    await tx.lock(`lessons:${workspaceId}`, 'exclusive');
    const supplier = await tx.first(
      query((db) =>
        db.selectFrom('suppliers').select('id').where('id', '=', id).where('workspace_id', '=', workspaceId),
      ),
    );
    const lessons = supplier ? await tx.all(selectLessons, { supplierId: id }) : [];
    const meant = lessons.filter((lesson) => lessonId === undefined || lesson.id === lessonId);
    if (meant.length === 0) {
      throw new SheafError(
        'lesson_not_found',
        'There is no such lesson. It may have been forgotten or replaced.',
      );
    }
    if (lessonId === undefined || lessons.length === 1) {
      await tx.run(query((db) => db.deleteFrom('suppliers').where('id', '=', id)));
    } else {
      await tx.run(query((db) => db.deleteFrom('lessons').where('id', '=', lessonId)));
    }
  }

  private async lessonsOf(db: Reader, supplierId: string) {
    const rows = await db.all(selectLessons, { supplierId });
    return rows.map(({ id, details }) => ({ id, ...this.codec.decode<TaughtLesson>(details) }));
  }

  /** By the strongest key that is known. Two companies may share a name, a template or a domain, but no tax id. */
  private async find(db: Reader, shelf: Shelf, keys: string[]) {
    const taxIdsIn = (all: string[]) => all.filter((key) => key.startsWith('tax:'));
    const [taxId] = taxIdsIn(keys);
    for (const key of keys) {
      for (const { id, details } of await db.all(selectByKey, { digest: this.digestOf(shelf, key) })) {
        const supplier = this.codec.decode<SupplierDetails>(details);
        const known = taxIdsIn(supplier.keys);
        if (taxId === undefined || known.length === 0 || known.includes(taxId)) return { id, ...supplier };
      }
    }
    return undefined;
  }

  private async save(tx: Transaction, shelf: Shelf, { name, keys }: SupplierDetails): Promise<string> {
    await tx.lock(`lessons:${shelf.workspaceId}`, 'exclusive');
    const known = await this.find(tx, shelf, keys);
    const id = known?.id ?? newId();
    const added = [...new Set(keys)].filter((key) => !known?.keys.includes(key));
    const details = this.codec.encode(
      { name: name ?? known?.name ?? null, keys: [...(known?.keys ?? []), ...added] },
      true,
    );
    await tx.run(
      query((db) =>
        db
          .insertInto('suppliers')
          .values({ id, workspace_id: shelf.workspaceId, schema_name: shelf.schemaName, details })
          .onConflict((conflict) => conflict.column('id').doUpdateSet({ details })),
      ),
    );
    for (const key of added) {
      const row = { digest: this.digestOf(shelf, key), supplier_id: id };
      await tx.run(query((db) => db.insertInto('supplier_keys').values(row)));
    }
    return id;
  }

  private digestOf({ workspaceId, schemaName }: Shelf, key: string): string {
    return this.vault.digest(JSON.stringify([workspaceId, schemaName, key]));
  }
}
