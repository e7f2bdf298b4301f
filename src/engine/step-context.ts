import type { Json, JsonObject } from '../core/json.js';
import type { Transaction } from '../db/database.js';
import type { Scope } from '../expressions/scope.js';
import { type Parcel, placeOf, type Step } from '../runs/step.js';
import type { HeldWrites } from '../stores/held-writes.js';
import type { StoreWriter } from '../stores/store.js';
import type { GraphNode } from './compile.js';
import { firstTries } from './first-tries.js';
import type { Frame } from './frame.js';
import { factsOf, type RunFacts } from './outside-context.js';
import { RelatedRuns } from './related-runs.js';
import { RunScope } from './scope.js';
import type { Services } from './services.js';
import type { Stretch } from './stretch.js';

const OF_THE_MOMENT = /\{\{.*\b(now|run)\b/;

/** What a node has inside the transaction that records its step. */
export class StepContext<Config> {
  readonly config: Config;
  scope: Scope;
  /** The payload of the first input that fired. */
  readonly input: Json;
  /** The pages that this input carried, if not all. */
  readonly pages: number[] | undefined;

  constructor(
    private readonly stretch: Stretch,
    private readonly frame: Frame,
    private readonly graphNode: GraphNode,
    parcel: Parcel = frame.inputOf(graphNode),
    readonly now = stretch.now,
  ) {
    this.config = graphNode.config as Config;
    this.input = parcel.payload;
    this.pages = parcel.pages;
    this.scope = this.scopeWith(parcel.payload);
  }

  get node(): string {
    return this.graphNode.name;
  }

  /** The item index in each loop around the step. */
  get position(): number[] {
    return this.frame.start.position ?? [];
  }

  get tx(): Transaction {
    return this.stretch.tx;
  }

  get services(): Services {
    return this.stretch.services;
  }

  get run(): RunFacts {
    return factsOf(this.stretch.state);
  }

  /** For a trigger: what its intake recorded about the input. */
  get inputMetadata(): JsonObject | undefined {
    return this.stretch.state.input?.metadata;
  }

  /** Set inside a loop that holds Store writes. */
  get held(): HeldWrites | undefined {
    return this.frame.start.loop?.held;
  }

  /** Starts and signals other runs, in this step's commit. */
  get runs(): RelatedRuns {
    return new RelatedRuns(this.stretch, this.graphNode, this.position);
  }

  /** The ports of this node that have an edge. */
  get connectedPorts(): ReadonlySet<string> {
    return this.graphNode.connected;
  }

  firedInputs(): { from: string; parcel: Parcel }[] {
    return this.frame.firedInputs(this.graphNode);
  }

  /** The steps that led here, nearest first. The walk does not go past a step for which `stopsAt` holds. */
  upstream(stopsAt: (type: string, step: Step) => boolean = () => false): { type: string; step: Step }[] {
    const found: { type: string; step: Step }[] = [];
    const visited = new Map([[this.graphNode, this.frame]]);
    for (const [node, frame] of visited) {
      const step = frame.steps.get(node.name);
      if (node !== this.graphNode && step) {
        found.push({ type: node.definition.type, step });
        if (stopsAt(node.definition.type, step)) continue;
      }
      const { loop } = frame.start;
      if (node.inputs.length === 0 && loop) visited.set(loop.node, loop.outer);
      for (const { from } of node.inputs) visited.set(frame.graph.byName.get(from) as GraphNode, frame);
    }
    return found;
  }

  /** Call before inserting a row with a foreign key to the run, whose own may not be written yet. */
  ensureRunRow(): Promise<void> {
    return this.stretch.state.ensureRow(this.tx);
  }

  /** From here on the run's record is encrypted, because the step took in another run's sensitive data. */
  seal(): void {
    this.stretch.state.run.sealed = 1;
  }

  /** The scope as it would be if this were the step's input. */
  scopeWith(payload: Json): Scope {
    const moment = { now: this.now, runId: this.stretch.state.run.id };
    return new RunScope(this.stretch, this.frame, payload, moment, this.graphNode);
  }

  /**
   * For a step that writes or sends. If an earlier run of the retry chain tried it, `now` and `run` give what they gave
   * then. Otherwise a time in a value would make it a new write, and a request would be posted twice.
   */
  async recallFirstTry(): Promise<void> {
    const { stretch, frame, graphNode, node } = this;
    const { state } = stretch;
    if (state.run.chain_id === state.run.id || !OF_THE_MOMENT.test(JSON.stringify(graphNode.file.config)))
      return;
    state.firstTries ??= await firstTries(stretch);
    const first = state.firstTries.get(placeOf({ node, position: frame.start.position }));
    if (first) this.scope = new RunScope(stretch, frame, this.input, first, graphNode);
  }

  openStore(id: string): Promise<StoreWriter> {
    return this.stretch.openStore(id);
  }

  /** Stands for "this step, doing this", in every run of the retry chain. */
  fingerprint(content: unknown): string {
    // The position goes first, so that a loop's receipts lie side by side in their index and a commit writes few pages.
    const place = this.position.map((index) => index.toString(36).padStart(4, '0')).join('');
    return place + this.stretch.fingerprint(this.frame, this.graphNode, content);
  }
}
