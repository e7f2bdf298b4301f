import { SheafError } from '../core/errors.js';
import { isObject, type Json } from '../core/json.js';
import { didYouMean } from '../core/suggest.js';
import { isSettled, parcelOn, type RunInput, type Step } from '../runs/step.js';
import type { Graph, GraphNode } from './compile.js';
import type { Lineage, NewRun } from './intake.js';
import { downstreamOf, haltingError } from './planner.js';
import type { RunState } from './run-state.js';

export function inherit(step: Step): Step {
  return { ...step, origin: 'inherited', credits: 0 };
}

/** Stands for a node that is another run's to do. */
export function passedOver(node: string, now: number): Step {
  const nothing = { payload: null, metadata: {}, error: null, port: null, credits: 0 };
  return {
    node,
    status: 'skipped',
    attempts: 0,
    ...nothing,
    startedAt: now,
    finishedAt: now,
    origin: 'inherited',
  };
}

/**
 * The parts of a request for a linked run that starts at `from`. It reuses every step that stands, apart
 * from that node and what follows it. Whatever failed, was cancelled or never began is planned afresh.
 */
export function linkedRun(
  state: RunState,
  graph: Graph,
  from: string,
  corrected?: Json,
): Omit<NewRun, 'workflow'> {
  const start = graph.byName.get(from);
  if (!start) {
    const hint = didYouMean(from, graph.byName.keys()) || ' To retry a step in a loop, name the loop.';
    throw new SheafError('invalid_retry', `The workflow has no top-level node "${from}".${hint}`);
  }
  const steps = standingSteps(state, graph, start);
  let input = inputOf(state);
  if (start.inputs.length === 0) {
    if (corrected !== undefined) input = { ...input, payload: corrected };
  } else {
    correctInput(steps, start, corrected);
  }
  const { run, document } = state;
  if (run.finished_at === null) {
    // The run goes on with its other branches itself.
    const own = downstreamOf(start);
    const others = graph.nodes.filter((node) => !own.has(node) && !steps.has(node.name));
    for (const { name } of others) steps.set(name, passedOver(name, run.created_at));
  }
  const lineage: Lineage = {
    chain_id: run.chain_id,
    call_path: run.call_path,
    depth: run.depth,
    parent_id: null,
    retry_of: run.id,
    sealed: run.sealed,
  };
  const flags = { dryRun: run.dry_run === 1, mocks: run.mocks === 1 };
  return { ...flags, trigger: run.trigger, input, document, lineage, inherited: [...steps.values()] };
}

function standingSteps(state: RunState, graph: Graph, start: GraphNode): Map<string, Step> {
  const redone = downstreamOf(start);
  for (const node of graph.nodes) {
    const step = state.root.steps.get(node.name);
    const stands = step && isSettled(step) && step.status !== 'cancelled' && !haltingError(node, step);
    if (!stands) for (const later of downstreamOf(node)) redone.add(later);
  }
  const standing = [...state.root.steps.values()].filter((step) => {
    const node = graph.byName.get(step.node);
    // A skipped step may only have been cut off by the failure, so the planner decides it again.
    return (
      node &&
      !redone.has(node) &&
      (step.status !== 'skipped' || step.port !== null || step.origin === 'inherited')
    );
  });
  return new Map(standing.map((step) => [step.node, inherit(step)]));
}

/** The correction goes on the step before, so that `payload` and that step's name both give it. */
function correctInput(steps: Map<string, Step>, start: GraphNode, corrected: Json | undefined): void {
  for (const { from, port } of start.inputs) {
    const step = steps.get(from);
    const parcel = step && parcelOn(step, port);
    if (!step || !parcel) continue;
    if (corrected === undefined) return;
    refuseForgery(step);
    const branches = step.branches && { ...step.branches, [port]: { ...parcel, payload: corrected } };
    steps.set(from, { ...step, payload: corrected, branches });
    return;
  }
  throw new SheafError(
    'invalid_retry',
    `The run never reached "${start.name}", so it cannot start again from there.`,
  );
}

/** The step would go on showing that person's name, on data that they never saw. */
function refuseForgery({ node, metadata }: Step): void {
  const decided = Object.values(metadata).find((slot) => isObject(slot) && slot.byId);
  if (!isObject(decided)) return;
  const fix = `Retry from "${node}" instead, so that the corrected data is decided on.`;
  throw new SheafError('invalid_retry', `This input is what ${decided.by} decided on at "${node}". ${fix}`);
}

function inputOf({ input, root, run }: RunState): RunInput {
  const trigger = root.steps.get(run.trigger);
  if (input || !trigger) return input ?? { payload: {} };
  const [metadata] = Object.values(trigger.metadata);
  return { payload: trigger.payload, pages: trigger.pages, metadata: metadata as RunInput['metadata'] };
}
