import type { DocumentRecord } from '../api/runs.js';
import { SheafError } from '../core/errors.js';
import type { Json } from '../core/json.js';
import type { WorkflowRow } from '../db/tables/workspaces.js';
import { DEFAULT_PORT } from '../definition/file.js';
import { CANCEL_SIGNAL, childSignal, type Signal } from '../runs/inbox.js';
import { findRun, unfinishedChildren } from '../runs/run-rows.js';
import { isSettled, type RunError, type RunInput, type Wait } from '../runs/step.js';
import { workflowById } from '../workflows/workflow-rows.js';
import type { GraphNode } from './compile.js';
import { inherit, linkedRun, passedOver } from './inheritance.js';
import type { Lineage, NewRun } from './intake.js';
import type { Result } from './node.js';
import { downstreamOf } from './planner.js';
import type { Stretch } from './stretch.js';

/** The payload of the signal that a child sends when it ends. */
export interface ChildReport {
  id: string;
  status: 'completed' | 'failed' | 'cancelled';
  output: Json;
  error: RunError | null;
}

export function waitForChildren(ids: string[], state?: Json): Wait {
  return { signals: ids.map(childSignal), state };
}

type Call = { input: RunInput; trigger: NewRun['trigger']; document?: DocumentRecord | null };

/** What a step may do to other runs. It all commits with the step. */
export class RelatedRuns {
  constructor(
    private readonly stretch: Stretch,
    private readonly node: GraphNode,
    private readonly position: number[],
  ) {}

  /** Starts another workflow's active version. A child reports back when it ends, and is cancelled with this run. */
  async start(workflowId: string, call: Call, relation: 'child' | 'independent'): Promise<string> {
    const { run, document } = this.stretch.state;
    const lineage = { ...this.lineage(''), parent_id: relation === 'child' ? run.id : null };
    const workflow = await this.workflow(workflowId);
    if (workflow.paused)
      throw new SheafError('workflow_paused', `The workflow "${workflow.name}" is paused.`);
    return this.enqueue({
      document,
      ...call,
      workflow,
      lineage,
      dryRun: run.dry_run === 1,
      mocks: run.mocks === 1,
    });
  }

  /** Starts a child run of this same version, in which this step gave `result` and only what follows it runs. */
  async fork(part: number, result: Result, document: DocumentRecord): Promise<string> {
    const { run, root } = this.stretch.state;
    const blank = passedOver(this.node.name, this.stretch.now);
    const following = downstreamOf(this.node);
    const others = root.graph.nodes
      .filter((node) => !following.has(node))
      .map(({ name }) => {
        const step = root.steps.get(name);
        // Page numbers were those of the whole document, and mean nothing in a part of it.
        return step && isSettled(step) ? { ...inherit(step), pages: undefined } : { ...blank, node: name };
      });
    const metadata = { [this.node.definition.type]: result.metadata ?? {} };
    const own = inherit({
      ...blank,
      status: 'completed',
      attempts: 1,
      payload: result.payload,
      metadata,
      port: DEFAULT_PORT,
    });
    return this.enqueue({
      workflow: await this.workflow(run.workflow_id),
      version: run.version,
      trigger: run.trigger,
      document,
      dryRun: run.dry_run === 1,
      mocks: run.mocks === 1,
      lineage: this.lineage(`#${part}`),
      inherited: [...others, own],
      sharesPlace: true,
    });
  }

  /** Starts a linked run at an earlier node. */
  async retryFrom(node: string, input: Json | undefined): Promise<string> {
    const { state } = this.stretch;
    const request = linkedRun(state, state.workflow.graph, node, input);
    return this.enqueue({
      ...request,
      workflow: await this.workflow(state.run.workflow_id),
      version: state.run.version,
    });
  }

  /** Which attempt of its retry chain this run is, from 1. */
  async attempt(): Promise<number> {
    let attempt = 1;
    for (let id = this.stretch.state.run.retry_of; id !== null; attempt++) {
      id = (await findRun(this.stretch.tx, id))?.retry_of ?? null;
    }
    return attempt;
  }

  async signal(signal: Signal): Promise<void> {
    const { stretch } = this;
    const { tx, state } = stretch;
    if (signal.runId !== state.run.id) {
      await stretch.runtime.intake.signal(tx, signal);
      return;
    }
    // This run is awake already. Yielding makes the next stretch look at its other branches again.
    await state.ensureRow(tx);
    await stretch.inbox.put(signal.name, signal.payload, state.run.sealed === 1);
    stretch.yielded = true;
  }

  async cancelChildren({ signals = [] }: Wait): Promise<void> {
    const awaited = new Set(signals);
    for (const runId of await unfinishedChildren(this.stretch.tx, this.stretch.state.run.id)) {
      if (awaited.has(childSignal(runId))) await this.signal({ runId, name: CANCEL_SIGNAL, payload: null });
    }
  }

  /** The path is the same in a retry of this run, so the child's writes and requests are known as repeats. */
  private lineage(suffix: string): Lineage {
    const { id, chain_id, call_path, depth, sealed } = this.stretch.state.run;
    const path = `${call_path}/${this.node.name}@${this.position}${suffix}`;
    return { chain_id, call_path: path, depth: depth + 1, parent_id: id, retry_of: null, sealed };
  }

  private async workflow(id: string): Promise<WorkflowRow> {
    const row = await workflowById(this.stretch.tx, id);
    if (row?.workspace_id === this.stretch.state.run.workspace_id) return row;
    throw new SheafError('workflow_not_found', 'Workflow not found or was deleted.');
  }

  private async enqueue(request: NewRun): Promise<string> {
    return (await this.stretch.runtime.intake.enqueue(this.stretch.tx, request)).run.id;
  }
}
