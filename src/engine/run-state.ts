import type { DocumentRecord, RunRecord } from '../api/runs.js';
import { nestsDeeperThan } from '../core/json.js';
import { LIMITS } from '../core/limits.js';
import { checkedJson, exceedsBytes } from '../core/payload.js';
import type { Codec } from '../crypto/codec.js';
import type { Transaction } from '../db/database.js';
import type { RunRow } from '../db/tables/runs.js';
import { appendToJournal } from '../runs/journal.js';
import { toRunRecord } from '../runs/record.js';
import { insertRun, saveProgress } from '../runs/run-rows.js';
import { Spools } from '../runs/spool.js';
import { isSettled, type RunInput, type RunResult, type Step } from '../runs/step.js';
import type { CompiledWorkflow, GraphNode } from './compile.js';
import type { FirstTry } from './first-tries.js';
import { Frame } from './frame.js';
import { type LoopSettings, OpenLoop } from './open-loop.js';

export interface RunSetup {
  run: RunRow;
  slug: string;
  workflow: CompiledWorkflow;
  document: DocumentRecord | null;
  input: RunInput | undefined;
}

/**
 * A run in its owner's memory: what the journal says, and what the next commit will add to it. If that
 * commit fails, the whole object is thrown away and read again.
 */
export class RunState {
  run: RunRow;
  readonly slug: string;
  readonly workflow: CompiledWorkflow;
  readonly document: DocumentRecord | null;
  readonly input: RunInput | undefined;
  readonly root: Frame;
  result: RunResult | null = null;
  /** Roughly the size of the next journal row. */
  unsavedBytes = 0;
  /** Read when a retry first needs it. */
  firstTries: Map<string, FirstTry> | undefined;
  private hasRow = true;
  private readonly unsavedSteps = new Map<string, string>();
  private unsavedItemSteps: string[] = [];

  constructor(
    setup: RunSetup,
    steps: Step[] = [],
    readonly spools = new Spools(),
  ) {
    this.run = setup.run;
    this.slug = setup.slug;
    this.workflow = setup.workflow;
    this.document = setup.document;
    this.input = setup.input;
    const start = { input: setup.input ?? { payload: {} }, entry: setup.run.trigger };
    this.root = new Frame(setup.workflow.graph, start, steps);
    this.reopenLoops(this.root);
  }

  /** Throws, with nothing changed, if the step's payload is past a limit. */
  record(frame: Frame, node: GraphNode, step: Step): void {
    const json = serialised(step);
    frame.put(node, step);
    const { loop } = frame.start;
    if (loop) loop.steps.push(step);
    if (!loop) this.unsavedSteps.set(node.name, json);
    else if (isSettled(step)) this.unsavedItemSteps.push(json);
    this.unsavedBytes += json.length;
    if (isSettled(step)) {
      this.run.credits += step.credits;
      this.run.takeovers = 0;
    }
  }

  /**
   * For a run that is not in the database yet. Its row is written with its first commit, so a short run is
   * inserted once, finished. The steps that it was given go into its own journal, so that it stands alone.
   */
  markNew(): void {
    this.hasRow = false;
    for (const step of this.root.steps.values()) this.unsavedSteps.set(step.node, JSON.stringify(step));
  }

  /** Call before writing a row that refers to the run's. */
  async ensureRow(tx: Transaction): Promise<void> {
    if (!this.hasRow) await insertRun(tx, this.run);
    this.hasRow = true;
  }

  openLoop(frame: Frame, node: GraphNode, settings: LoopSettings): OpenLoop {
    const author = { runId: this.run.id, chainId: this.run.chain_id };
    const loop = new OpenLoop(node, frame, settings, this.spools, author);
    frame.loops.set(node.name, loop);
    return loop;
  }

  /** Writes what changed since the last commit. */
  async save(tx: Transaction, codec: Codec): Promise<void> {
    const { run } = this;
    const sealed = run.sealed === 1;
    const list = (items: string[]) =>
      items.length === 0 ? null : codec.wrap(`[${items.join(',')}]`, sealed);
    const [steps, itemSteps] = [list([...this.unsavedSteps.values()]), list(this.unsavedItemSteps)];
    const commit = ++run.commits;
    const trigger = this.root.steps.get(run.trigger);
    const triggerHoldsInput = trigger?.status === 'completed' && trigger.origin !== 'mock';
    run.input = triggerHoldsInput || !this.input ? null : (run.input ?? codec.encode(this.input, sealed));
    run.result = this.result && codec.encode(this.result, sealed);
    await (this.hasRow ? saveProgress(tx, run) : this.ensureRow(tx));
    if (steps !== null || itemSteps !== null)
      await appendToJournal(tx, { runId: run.id, commit, steps, itemSteps });
    await this.spools.save(tx, run.id, commit, (items) => codec.encode(items, sealed));
    this.unsavedSteps.clear();
    this.unsavedItemSteps = [];
    this.unsavedBytes = 0;
  }

  waitingSteps(): Step[] {
    const open = [...this.root.withNested()].flatMap((frame) => frame.openSteps());
    return open.map(([, step]) => step).filter((step) => step.status === 'waiting');
  }

  toRecord(): RunRecord {
    const { run, slug: workflow, document, result } = this;
    return toRunRecord({ run, workflow, document, result }, this.root.steps.values());
  }

  private reopenLoops(frame: Frame): void {
    for (const [node, step] of frame.openSteps()) {
      if (node.body) this.reopenLoops(this.openLoop(frame, node, step.request as LoopSettings).frame);
    }
  }
}

/** The step is turned into text once. Its payload is measured by itself only if the whole comes near a limit. */
function serialised(step: Step): string {
  if (nestsDeeperThan(step.payload, LIMITS.nesting)) checkedJson(step.payload, "The step's payload");
  const json = JSON.stringify(step);
  if (exceedsBytes(json, LIMITS.payloadBytes)) checkedJson(step.payload, "The step's payload");
  return json;
}
