import { MB } from '../core/limits.js';
import type { Transaction } from '../db/database.js';
import { Inbox } from '../runs/inbox.js';
import type { StoreWriter } from '../stores/store.js';
import { storeGone } from '../stores/stores.js';
import type { GraphNode } from './compile.js';
import type { Frame } from './frame.js';
import type { Intake } from './intake.js';
import type { RunState } from './run-state.js';
import type { Services } from './services.js';

const LARGEST_COMMIT_BYTES = 4 * MB;

export interface Runtime {
  services: Services;
  intake: Intake;
  /** How many steps a run may take before it commits and lets others move. */
  stretchSteps: number;
  /** Asks for one of this process's places for document work. */
  admitHeavy(runId: string): boolean;
  /** Called in the commit in which a live run fails. */
  onFailure?: ((tx: Transaction, state: RunState) => Promise<void>) | undefined;
}

/** One transaction's worth of a run: the local steps that it can take, and the record of them. */
export class Stretch {
  readonly services: Services;
  readonly inbox: Inbox;
  /** It stopped with work left, to let other runs move. */
  yielded = false;
  private stepsLeft: number;

  constructor(
    readonly runtime: Runtime,
    readonly tx: Transaction,
    readonly state: RunState,
    /** The outside attempts that are under way in this process. */
    readonly inFlight: ReadonlySet<string>,
  ) {
    this.services = runtime.services;
    this.inbox = new Inbox(tx, runtime.services.codec, state.run.id);
    this.stepsLeft = runtime.stretchSteps;
  }

  get now(): number {
    return this.services.clock.now();
  }

  /** Asks to take one more step. */
  mayGoOn(): boolean {
    this.yielded ||= this.stepsLeft-- <= 0 || this.state.unsavedBytes > LARGEST_COMMIT_BYTES;
    return !this.yielded;
  }

  async openStore(id: string): Promise<StoreWriter> {
    const { run, workflow } = this.state;
    const { stores } = this.services;
    const writer = await stores.open(this.tx, { id, workspaceId: run.workspace_id });
    if (!writer) {
      const declaration = run.dry_run ? workflow.behaviour.stores?.[id] : undefined;
      if (!declaration) throw storeGone();
      return stores.imagined(this.tx, run.workspace_id, id, declaration);
    }
    // The store may have become sensitive since the run began.
    if (writer.store.rules.sensitive.length > 0) run.sealed = 1;
    return writer;
  }

  fingerprint(frame: Frame, node: GraphNode, content: unknown): string {
    const { chain_id, call_path } = this.state.run;
    const place = `${chain_id}${call_path}/${node.name}@${frame.start.position ?? ''}`;
    return this.services.vault.digest(place + JSON.stringify(content));
  }
}
