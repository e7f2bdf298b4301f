import type { Json } from '../core/json.js';
import { isSettled, type Parcel, parcelOn, type RunError, type Step } from '../runs/step.js';
import type { Graph, GraphNode } from './compile.js';
import type { OpenLoop } from './open-loop.js';
import { type Decision, haltingError, plan } from './planner.js';

export interface FrameStart {
  /** What the nodes with no inputs get. */
  input: Parcel;
  /** At the top level, the trigger that started the run. */
  entry?: string;
  /** In a body, the loop that this is a pass of. */
  loop?: OpenLoop;
  position?: number[];
}

/** One walk through a graph: a run's top level, or one pass of a loop's body. It holds what the planner decided. */
export class Frame {
  readonly steps = new Map<string, Step>();
  /** The loops that are under way at this level. */
  readonly loops = new Map<string, OpenLoop>();
  /** Set once a step has ended in a way that nothing handles. From then on nothing starts here. */
  failure: RunError | undefined;
  private readonly open = new Set<GraphNode>();
  private readonly agenda: Decision<GraphNode>[] = [];

  constructor(
    readonly graph: Graph,
    readonly start: FrameStart,
    earlier: Iterable<Step> = [],
  ) {
    for (const step of earlier) {
      const node = graph.byName.get(step.node);
      if (node) this.note(node, step);
    }
    this.schedule(graph.nodes);
  }

  put(node: GraphNode, step: Step): void {
    this.note(node, step);
    if (isSettled(step)) this.schedule(node.next);
  }

  /** The decided node that comes first in the file. That order is what makes a resumed run go the same way. */
  takeDecision(): Decision<GraphNode> | undefined {
    return this.agenda.pop();
  }

  /** The steps that have begun and not ended, in file order. */
  openSteps(): [GraphNode, Step][] {
    if (this.open.size === 0) return [];
    return [...this.open]
      .sort((a, b) => a.order - b.order)
      .map((node) => [node, this.steps.get(node.name) as Step]);
  }

  get finished(): boolean {
    return this.agenda.length === 0 && this.open.size === 0;
  }

  /** The inputs that fired, in the order of the node's `after`. */
  firedInputs(node: GraphNode): { from: string; parcel: Parcel }[] {
    return node.inputs.flatMap(({ from, port }) => {
      const step = this.steps.get(from);
      const parcel = step && parcelOn(step, port);
      return parcel ? [{ from, parcel }] : [];
    });
  }

  inputOf(node: GraphNode): Parcel {
    for (const { from, port } of node.inputs) {
      const step = this.steps.get(from);
      const parcel = step && parcelOn(step, port);
      if (parcel) return parcel;
    }
    return this.start.input;
  }

  /** The payload of the last node in the file that completed. */
  lastPayload(): Json {
    const last = this.graph.nodes.findLast((node) => this.steps.get(node.name)?.status === 'completed');
    return last ? (this.steps.get(last.name) as Step).payload : null;
  }

  /** This frame and those of the loops under way in it, at any depth. */
  *withNested(): Generator<Frame> {
    yield this;
    for (const loop of this.loops.values()) yield* loop.frame.withNested();
  }

  private note(node: GraphNode, step: Step): void {
    this.steps.set(node.name, step);
    if (isSettled(step)) this.open.delete(node);
    else this.open.add(node);
    this.failure ??= haltingError(node, step);
  }

  private schedule(candidates: readonly GraphNode[]): void {
    const decisions = plan(candidates, this.steps, this.start.entry);
    this.agenda.push(...decisions);
    if (decisions.length > 0 && this.agenda.length > 1)
      this.agenda.sort((a, b) => b.node.order - a.node.order);
  }
}
