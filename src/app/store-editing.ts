import type { StoreInput } from '../api/stores.js';
import { type Author, audit } from '../audit/audit.js';
import { SheafError } from '../core/errors.js';
import { type Json, type JsonObject, ownValue, type Path, sameJson, setOwn } from '../core/json.js';
import { formatPath } from '../core/path.js';
import type { Transaction } from '../db/database.js';
import { checkedEntryId, checkedKey, checkedValue } from '../stores/checks.js';
import { type Entry, MASK, masked } from '../stores/entry.js';
import { lockKey } from '../stores/heads.js';
import { browseEntries } from '../stores/listing.js';
import { saveRow } from '../stores/rows.js';
import { entryById, latestEntry } from '../stores/series.js';
import type { Store, StoreReader, StoreWriter } from '../stores/store.js';
import { lockStore } from '../stores/store-lock.js';
import { deleteEntries, type IfExists, setEntry } from '../stores/writes.js';
import type { App } from './app.js';

const SAMPLED_ENTRIES = 20;
const MOST_PATHS = 100;

type StoreChanges = Partial<StoreInput> & { baseUpdatedAt?: string | undefined };

interface KeyWrite {
  key: string;
  value: JsonObject;
  baseWrittenAt?: string | undefined;
}

/** Changes to a store that a person or a key makes, each with its entry in the audit log. */
export class StoreEditor {
  constructor(
    private readonly app: App,
    private readonly by: Author,
    private readonly store: Store,
  ) {}

  static create({ db, stores, clock }: App, by: Author, definition: StoreInput): Promise<Store> {
    return db.transaction(async (tx) => {
      const store = await stores.create(tx, by.workspaceId, definition);
      await audit(tx, clock, by, 'store.create', store);
      return store;
    });
  }

  async update({ baseUpdatedAt, ...changes }: StoreChanges): Promise<Store> {
    const { store, needsScrub } = await this.app.db.transaction(async (tx) => {
      const current = await lockStore(tx, this.store, 'exclusive');
      if (current) refuseStale(`The store "${current.name}"`, baseUpdatedAt, current.updated_at);
      const updated = await this.app.stores.update(tx, this.store, changes);
      await this.note(tx, 'update', { changed: changedParts(updated.before, updated.store) });
      return updated;
    });
    if (needsScrub) await this.app.db.scrub();
    return store;
  }

  remove(): Promise<void> {
    return this.app.db.transaction(async (tx) => {
      await this.app.stores.remove(tx, this.store);
      await this.note(tx, 'delete');
    });
  }

  clear(): Promise<number> {
    return this.app.db.transaction(async (tx) => {
      const deleted = await this.app.stores.clear(tx, this.store);
      await this.note(tx, 'clear', { deleted });
      return deleted;
    });
  }

  setEntry(given: KeyWrite & { entryId?: string | null | undefined; ifExists: IfExists }) {
    const [key, entryId] = [checkedKey(given.key), optionalEntryId(given.entryId)];
    return this.writeKey(key, 'setEntry', async (writer) => {
      const replaced = entryId === null ? undefined : await entryById(writer, key, entryId);
      refuseStale(`The entry of "${key}"`, given.baseWrittenAt, replaced?.writtenAt);
      const value = checkedValue(unmasked(writer.store, given.value, replaced), writer.store);
      await setEntry(writer, { key, entryId, value, runId: null }, given.ifExists);
    });
  }

  saveRow(given: KeyWrite & { mode: 'replace' | 'merge' }) {
    const key = checkedKey(given.key);
    return this.writeKey(key, 'saveRow', async (writer) => {
      const replaced = await latestEntry(writer, key);
      refuseStale(`The entry of "${key}"`, given.baseWrittenAt, replaced?.writtenAt);
      const data = unmasked(writer.store, given.value, replaced);
      await saveRow(writer, { key, data, mode: given.mode, runId: null });
    });
  }

  deleteEntries(given: { key: string; entryId?: string | undefined }): Promise<number> {
    const [key, entryId] = [checkedKey(given.key), optionalEntryId(given.entryId)];
    return this.app.stores.write(this.store, async (writer) => {
      const deleted = await deleteEntries(writer, key, entryId);
      await this.note(writer.db, 'deleteEntries', { key, entryId, deleted });
      return deleted;
    });
  }

  note(tx: Transaction, action: string, details: JsonObject = {}): Promise<void> {
    return audit(tx, this.app.clock, this.by, `store.${action}`, this.store, details);
  }

  /** Gives the entry that was written, masked. */
  private writeKey(
    key: string,
    action: string,
    write: (writer: StoreWriter) => Promise<void>,
  ): Promise<Entry> {
    return this.app.stores.write(this.store, async (writer) => {
      await lockKey(writer, key);
      await write(writer);
      await this.note(writer.db, action, { key });
      return masked(writer, (await latestEntry(writer, key)) as Entry);
    });
  }
}

/** The paths that hold a number in the newest entries. A sensitive field is masked, so it is never among them. */
export async function sampleValuePaths(reader: StoreReader, key: string | undefined) {
  const examples = new Map<string, number>();
  const { items } = await browseEntries(reader, { key, limit: SAMPLED_ENTRIES });
  for (const [path, example] of items.flatMap(({ value }) => [...numbersIn(value, [])])) {
    if (!examples.has(path)) examples.set(path, example);
  }
  return [...examples].slice(0, MOST_PATHS).map(([path, example]) => ({ path, example }));
}

function* numbersIn(value: Json, path: Path): Generator<[string, number]> {
  if (typeof value === 'number') yield [formatPath(path), value];
  if (typeof value !== 'object' || value === null) return;
  const children = Array.isArray(value) ? value.slice(0, 1).entries() : Object.entries(value);
  for (const [step, child] of children) yield* numbersIn(child, [...path, step]);
}

/** A change that was made to an older state would undo what came in between. */
function refuseStale(subject: string, base: string | undefined, current: number | undefined): void {
  if (base === undefined || Date.parse(base) === current) return;
  const change = current === undefined ? 'deleted' : 'changed';
  throw new SheafError(
    'version_conflict',
    `Nothing was saved. ${subject} has been ${change} since you opened it.`,
  );
}

function changedParts(before: Store, after: Store): string[] {
  const parts = ['name', 'description', 'schema', 'retention'] as const;
  return parts.filter((part) => !sameJson(before[part] as Json, after[part] as Json));
}

function optionalEntryId(given: string | null | undefined): string | null {
  return typeof given === 'string' ? checkedEntryId(given) : null;
}

/** A mask with no stored value behind it stays, and is refused like any other. */
function unmasked(store: Store, given: JsonObject, stored: Entry | undefined): JsonObject {
  const value = { ...given };
  for (const field of store.rules.sensitive) {
    const kept = stored && ownValue(stored.value, field);
    if (ownValue(value, field) === MASK && kept !== undefined) setOwn(value, field, kept);
  }
  return value;
}
