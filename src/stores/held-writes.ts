import { SheafError } from '../core/errors.js';
import type { Transaction } from '../db/database.js';
import type { Spool } from '../runs/spool.js';
import { lockKey } from './heads.js';
import { isCommitted } from './receipts.js';
import { type Author, applyWrite, type SeriesWrite } from './series-write.js';
import type { StoreWriter } from './store.js';
import { countMatching, entryExists } from './writes.js';

export interface HeldWrite extends SeriesWrite {
  /** The item of the outermost loop that made it. */
  item: number;
}

/** What the held writes would do to one key. */
interface Overlay {
  cleared: boolean;
  appended: number;
  /** For each entry ID that they touch, whether it would exist. */
  named: Map<string, boolean>;
}

type OpenStore = (id: string) => Promise<StoreWriter>;

/** The Sets and Deletes of a loop's items, kept back until a checkpoint so that a failed item leaves nothing. */
export class HeldWrites {
  private readonly overlays = new Map<string, Overlay>();

  constructor(
    private readonly spool: Spool<HeldWrite>,
    private readonly author: Author,
    private readonly currentItem: () => number,
  ) {
    for (const write of spool.items) this.overlay(write);
  }

  /** Answers as `applyWrite` would if the writes held so far had been made. */
  async hold(writer: StoreWriter, write: SeriesWrite): Promise<number | undefined> {
    const { runId, chainId } = this.author;
    const mayRepeat = runId !== chainId;
    if (mayRepeat && (await isCommitted(writer.db, { chainId, fingerprint: write.fingerprint })))
      return undefined;
    const count = write.value === null ? await this.count(writer, write) : 1;
    if (write.ifExists === 'fail' && write.entryId !== null && (await this.count(writer, write)) > 0) {
      throw entryExists(write.key, write.entryId);
    }
    this.spool.push({ ...write, item: this.currentItem() });
    this.overlay(write);
    return count;
  }

  /**
   * Commits the writes of the items before the current one, in order and each item whole. If an item's
   * write is refused, the items before it stay committed and the error names it.
   */
  async checkpoint(tx: Transaction, open: OpenStore): Promise<void> {
    const current = this.currentItem();
    if ((this.spool.items[0]?.item ?? current) >= current) return;
    const due = this.spool.items.filter((write) => write.item < current);
    const rest = this.spool.items.slice(due.length);
    this.drop();
    await lockInOrder(tx, due, open);
    for (const [item, writes] of byItem(due)) {
      try {
        await this.commitItem(tx, writes, open);
      } catch (error) {
        if (!(error instanceof SheafError)) throw error;
        throw new SheafError(error.code, `Item ${item} could not be saved. ${error.message}`);
      }
    }
    for (const write of rest) {
      this.spool.push(write);
      this.overlay(write);
    }
  }

  drop(): void {
    this.spool.clear();
    this.overlays.clear();
  }

  private async commitItem(tx: Transaction, writes: HeldWrite[], open: OpenStore): Promise<void> {
    const writers: [StoreWriter, HeldWrite][] = [];
    for (const write of writes) writers.push([await open(write.storeId), write]);
    const applyAll = async () => {
      for (const [writer, write] of writers) await applyWrite(writer, write, this.author);
    };
    const mayFailHalfway = writes.length > 1 && writes.some((write) => write.ifExists === 'fail');
    await (mayFailHalfway ? tx.savepoint(applyAll) : applyAll());
  }

  private async count(writer: StoreWriter, write: SeriesWrite): Promise<number> {
    const { key, entryId } = write;
    const overlay = this.overlays.get(addressOf(write));
    const committed = (id: string | null) => (overlay?.cleared ? 0 : countMatching(writer, key, id));
    if (entryId !== null) return Number(overlay?.named.get(entryId) ?? (await committed(entryId)));
    let count = (await committed(null)) + (overlay?.appended ?? 0);
    for (const [id, exists] of overlay?.named ?? []) count += Number(exists) - (await committed(id));
    return Math.min(count, writer.store.retention.maxEntriesPerKey ?? Infinity);
  }

  private overlay(write: SeriesWrite): void {
    const clears = write.value === null && write.entryId === null;
    let overlay = this.overlays.get(addressOf(write));
    if (!overlay || clears) {
      overlay = { cleared: clears, appended: 0, named: new Map() };
      this.overlays.set(addressOf(write), overlay);
    }
    if (write.entryId !== null) overlay.named.set(write.entryId, write.value !== null);
    else if (!clears) overlay.appended++;
  }
}

function addressOf({ storeId, key }: SeriesWrite): string {
  return `${storeId}/${key}`;
}

function byItem(writes: HeldWrite[]): Map<number, HeldWrite[]> {
  const groups = new Map<number, HeldWrite[]>();
  for (const write of writes) {
    const group = groups.get(write.item);
    if (group) group.push(write);
    else groups.set(write.item, [write]);
  }
  return groups;
}

/** Two loops that write the same keys in different orders would otherwise deadlock at every checkpoint. */
async function lockInOrder(tx: Transaction, writes: HeldWrite[], open: OpenStore): Promise<void> {
  if (tx.dialect.singleWriter) return;
  const distinct = new Map(writes.map((write) => [addressOf(write), write]));
  for (const [, write] of [...distinct].sort(([a], [b]) => (a < b ? -1 : 1))) {
    // A store that has gone is reported with the item that wrote to it.
    const writer = await open(write.storeId).catch(ignoreRefusal);
    if (writer) await lockKey(writer, write.key);
  }
}

function ignoreRefusal(error: unknown): undefined {
  if (error instanceof SheafError) return undefined;
  throw error;
}
