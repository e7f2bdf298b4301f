import type { Clock } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { newId } from '../core/ids.js';
import { isObject, sameJson } from '../core/json.js';
import { freeSlug } from '../core/slug.js';
import { didYouMean } from '../core/suggest.js';
import type { Codec } from '../crypto/codec.js';
import type { Database, Reader, Transaction } from '../db/database.js';
import { query } from '../db/query.js';
import type { StoreRow } from '../db/tables/stores.js';
import { findResource } from '../definition/resources.js';
import type { StoreDeclaration } from '../definition/store-declaration.js';
import { checkedDefinition, definitionOf, type StoreDefinition } from './definition.js';
import { storeSize } from './listing.js';
import { type Store, type StoreReader, type StoreWriter, toStore } from './store.js';
import { lockStore } from './store-lock.js';
import { removeAllEntries, resealEntries, sweepExpired, trimKeys } from './upkeep.js';

type StoreAddress = Pick<Store, 'id' | 'workspaceId'>;

const selectStores = query((db, { workspaceId }: { workspaceId: string }) =>
  db.selectFrom('stores').selectAll().where('workspace_id', '=', workspaceId).orderBy('slug'),
);
const selectExpiring = query((db) =>
  db.selectFrom('stores').select(['id', 'workspace_id']).where('max_age_days', 'is not', null),
);

export function storeGone(): SheafError {
  return new SheafError('store_not_found', 'Store not found or was deleted.');
}

/** The stores themselves. Their entries are reached through the readers and writers that this hands out. */
export class Stores {
  private readonly opened = new WeakMap<Transaction, Map<string, StoreWriter>>();

  constructor(
    private readonly db: Database,
    private readonly codec: Codec,
    private readonly clock: Clock,
  ) {}

  async list(workspaceId: string, db: Reader = this.db.read): Promise<Store[]> {
    return (await db.all(selectStores, { workspaceId })).map(toStore);
  }

  /** By slug, id or name. */
  async get(workspaceId: string, reference: string, db: Reader = this.db.read): Promise<Store> {
    const all = await this.list(workspaceId, db);
    const store = all.find(({ slug }) => slug === reference) ?? findResource(reference, all);
    if (store) return store;
    const hint = didYouMean(
      reference,
      all.map(({ slug }) => slug),
    );
    throw new SheafError('store_not_found', `Store not found: there is no store "${reference}".${hint}`);
  }

  reader(store: Store): StoreReader {
    return { db: this.db.read, store, codec: this.codec, clock: this.clock };
  }

  /** Another workspace's store is a missing store. */
  async open(tx: Transaction, { id, workspaceId }: StoreAddress): Promise<StoreWriter | undefined> {
    const known = this.opened.get(tx)?.get(id);
    if (known?.store.workspaceId === workspaceId) return known;
    const row = await lockStore(tx, { id, workspaceId }, 'shared');
    if (!row) return undefined;
    const writer = this.writer(tx, row);
    this.opened.set(tx, (this.opened.get(tx) ?? new Map()).set(id, writer));
    return writer;
  }

  /** Runs `body` on the store's entries in a transaction of its own. */
  write<T>(store: StoreAddress, body: (writer: StoreWriter) => Promise<T>): Promise<T> {
    return this.db.transaction(async (tx) => {
      const writer = await this.open(tx, store);
      if (!writer) throw storeGone();
      return body(writer);
    });
  }

  /** A store that a dry run's file declares but that does not exist. It has no entries, since no id matches. */
  imagined(tx: Transaction, workspaceId: string, name: string, declaration: StoreDeclaration): StoreWriter {
    return this.writer(tx, this.newRow(workspaceId, { ...declaration, name }, { id: name, slug: name }));
  }

  async create(tx: Transaction, workspaceId: string, given: StoreDefinition): Promise<Store> {
    const definition = checkedDefinition(given);
    await tx.lock(`stores:${workspaceId}`, 'exclusive');
    const taken = (await this.list(workspaceId, tx)).map(({ slug }) => slug);
    const row = this.newRow(workspaceId, definition, { id: newId(), slug: freeSlug(definition.name, taken) });
    await tx.run(query((db) => db.insertInto('stores').values(row)));
    return toStore(row);
  }

  /** Old values are never altered or hidden by a new schema. Call `db.scrub` afterwards if `needsScrub`. */
  async update(tx: Transaction, address: StoreAddress, changes: Partial<StoreDefinition>) {
    const before = await this.openAlone(tx, address);
    const definition = checkedDefinition({ ...definitionOf(before.store), ...changes });
    // What has expired under the old rule must not come back under a longer one.
    for (let more = true; more; ) more = await sweepExpired(before);
    const update = query((db) =>
      db
        .updateTable('stores')
        .set({ ...columnsOf(definition), updated_at: this.clock.now() })
        .where('id', '=', address.id),
    );
    await tx.run(update);
    const after = await this.openAlone(tx, address);
    await trimKeys(after);
    const [was, is] = [before.store.rules.sensitive, after.store.rules.sensitive];
    await refuseExposure(after, was);
    if (!sameJson(was, is)) await resealEntries(after);
    const needsScrub = is.some((field) => !was.includes(field));
    return { before: before.store, store: after.store, needsScrub };
  }

  /** Gives how many entries there were. */
  async clear(tx: Transaction, address: StoreAddress): Promise<number> {
    const writer = await this.openAlone(tx, address);
    const { entries } = await storeSize(writer);
    await removeAllEntries(writer);
    return entries;
  }

  async remove(tx: Transaction, address: StoreAddress): Promise<void> {
    await removeAllEntries(await this.openAlone(tx, address));
    await tx.run(query((db) => db.deleteFrom('stores').where('id', '=', address.id)));
  }

  /** Frees the space of expired entries, in short transactions so that runs keep moving. */
  async sweep(): Promise<void> {
    for (const { id, workspace_id } of await this.db.read.all(selectExpiring)) {
      for (let more = true; more; ) {
        more = await this.db.transaction(async (tx) => {
          const writer = await this.open(tx, { id, workspaceId: workspace_id });
          return writer !== undefined && sweepExpired(writer);
        });
      }
    }
  }

  private async openAlone(tx: Transaction, { id, workspaceId }: StoreAddress): Promise<StoreWriter> {
    this.opened.get(tx)?.delete(id);
    const row = await lockStore(tx, { id, workspaceId }, 'exclusive');
    if (!row) throw storeGone();
    return this.writer(tx, row);
  }

  private writer(tx: Transaction, row: StoreRow): StoreWriter {
    return { db: tx, store: toStore(row), codec: this.codec, clock: this.clock };
  }

  private newRow(
    workspaceId: string,
    definition: StoreDefinition,
    identity: { id: string; slug: string },
  ): StoreRow {
    const now = this.clock.now();
    const fresh = { workspace_id: workspaceId, queue_fields: '[]', created_at: now, updated_at: now };
    return { ...identity, ...columnsOf(definition), ...fresh };
  }
}

/** Dropping or renaming a sensitive property would otherwise decrypt its old values, which nobody asked for. */
async function refuseExposure(writer: StoreWriter, wereSensitive: string[]): Promise<void> {
  const { properties } = writer.store.schema;
  const gone = wereSensitive.find((field) => !(isObject(properties) && Object.hasOwn(properties, field)));
  if (gone === undefined || (await storeSize(writer)).entries === 0) return;
  const fix = 'Keep it in the schema, clear the store, or first turn "sensitive" off, which decrypts them.';
  throw new SheafError(
    'sensitive_field',
    `The sensitive property "${gone}" cannot be removed while old entries may hold its values. ${fix}`,
  );
}

function columnsOf({ name, description, schema, retention }: StoreDefinition) {
  return {
    name,
    description: description ?? null,
    schema: JSON.stringify(schema),
    max_entries_per_key: retention?.maxEntriesPerKey ?? null,
    max_age_days: retention?.maxAgeDays ?? null,
  };
}
