import type { Json } from '../core/json.js';
import type { Codec } from '../crypto/codec.js';
import type { Transaction } from '../db/database.js';
import { query } from '../db/query.js';

/** The signal that cancels a run. No step can wait for it. */
export const CANCEL_SIGNAL = 'cancel';

export const signalKind = (name: string) => name.slice(0, name.indexOf(':'));
export const childSignal = (childId: string) => `child:${childId}`;
export const resumeSignal = (node: string, position: readonly number[]) => `resume:${node}@${position}`;

const wakeRun = query((db, { runId, now, sealed }: { runId: string; now: number; sealed: number }) =>
  db
    .updateTable('runs')
    .set((eb) => ({
      inbox_size: eb('inbox_size', '+', eb.lit(1)),
      wake_at: now,
      heavy: eb.lit(0),
      sealed: eb.case().when('sealed', '=', eb.lit(1)).then(eb.lit(1)).else(sealed).end(),
    }))
    .where('id', '=', runId)
    .where('finished_at', 'is', null)
    .returning('sealed'),
);
const insertSignal = query((db, signal: { runId: string; name: string; payload: string }) =>
  db.insertInto('run_inbox').values({ run_id: signal.runId, name: signal.name, payload: signal.payload }),
);
const selectNames = query((db, { runId }: { runId: string }) =>
  db.selectFrom('run_inbox').select(['seq', 'name']).where('run_id', '=', runId).orderBy('seq'),
);
const takeSignal = query((db, { seq }: { seq: number }) =>
  db.deleteFrom('run_inbox').where('seq', '=', seq).returning('payload'),
);
const deleteSignals = query((db, { runId }: { runId: string }) =>
  db.deleteFrom('run_inbox').where('run_id', '=', runId),
);

export interface Signal {
  runId: string;
  name: string;
  payload: Json;
  /** The payload comes from a sealed run, so the run that gets it is sealed from then on. */
  sealed?: boolean;
}

/**
 * Gives false if the run has ended. Waking the run takes its row lock, which its owner holds while it reads
 * the inbox and decides to sleep. So a signal is either seen by that owner or wakes the run afterwards.
 */
export async function sendSignal(
  tx: Transaction,
  codec: Codec,
  signal: Signal,
  now: number,
): Promise<boolean> {
  const { runId, name, payload, sealed = false } = signal;
  const run = await tx.first(wakeRun, { runId, now, sealed: Number(sealed) });
  if (!run) return false;
  await tx.run(insertSignal, { runId, name, payload: codec.encode(payload, run.sealed === 1) });
  return true;
}

/** The signals that a run has not used yet. One that comes before its wait begins stays here until then. */
export class Inbox {
  private readonly byName = new Map<string, number[]>();
  size = 0;

  constructor(
    private readonly tx: Transaction,
    private readonly codec: Codec,
    private readonly runId: string,
  ) {}

  async load(): Promise<void> {
    for (const { seq, name } of await this.tx.all(selectNames, { runId: this.runId })) {
      this.byName.set(name, [...(this.byName.get(name) ?? []), seq]);
      this.size++;
    }
  }

  has(name: string): boolean {
    return (this.byName.get(name)?.length ?? 0) > 0;
  }

  /** For a signal from the run to itself. */
  async put(name: string, payload: Json, sealed: boolean): Promise<void> {
    await this.tx.run(insertSignal, { runId: this.runId, name, payload: this.codec.encode(payload, sealed) });
    this.size++;
  }

  async take(name: string): Promise<Json> {
    const seq = this.byName.get(name)?.shift();
    const row = seq === undefined ? undefined : await this.tx.first(takeSignal, { seq });
    if (!row) throw new Error(`The inbox holds no signal "${name}".`);
    this.size--;
    return this.codec.decode(row.payload);
  }

  async discard(): Promise<void> {
    if (this.size > 0) await this.tx.run(deleteSignals, { runId: this.runId });
    this.size = 0;
  }
}
