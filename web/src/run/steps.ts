import type { RunRecord, StepRecord } from '../../../src/api/runs.js';
import { isObject, type Json, type JsonObject } from '../../../src/core/json.js';
import { ERROR_PORT, edgesInto, type NodeFile, type Nodes } from '../../../src/definition/file.js';
import { compileExpression } from '../../../src/expressions/expression.js';

export interface PlacedNode {
  name: string;
  node: NodeFile;
  /** The loops around it, outermost first. */
  loops: string[];
}

/** A run as it is being looked at: with one item chosen in each loop, every node has at most one step. */
export interface RunView {
  run: RunRecord;
  nodes: ReadonlyMap<string, PlacedNode>;
  steps: ReadonlyMap<string, StepRecord>;
  itemOf(loop: string): number;
}

export function placeNodes(nodes: Nodes, loops: string[] = []): PlacedNode[] {
  return Object.entries(nodes).flatMap(([name, node]) => [
    { name, node, loops },
    ...placeNodes(node.body ?? {}, [...loops, name]),
  ]);
}

/** What a step recorded under its own type. */
export function factsOf(step: StepRecord | undefined, type: string): JsonObject {
  const facts = step?.metadata[type];
  return isObject(facts) ? facts : {};
}

/** The item that a loop stopped at, and the node in its body that failed, which only its message names. */
export function loopFailure(step: StepRecord | undefined): { item: number; node: string } | undefined {
  const [, item, node] = /^(?:Item|Pass) (\d+) failed at "(\w+)"/.exec(step?.error?.message ?? '') ?? [];
  return node ? { item: Number(item), node } : undefined;
}

/** The step to open first: where the run failed or waits, or else its last. */
export function stepOfInterest({ error, steps }: RunRecord): string | undefined {
  const failed = steps.find(({ node }) => node === error?.node);
  if (failed) return loopFailure(failed)?.node ?? failed.node;
  const open = steps.find(({ status }) => status === 'waiting' || status === 'running');
  return (open ?? steps.findLast(({ status }) => status !== 'skipped'))?.node;
}

/** Records hold outputs only. An input is the output of the first step before it that fired. */
export function inputOf(
  view: RunView,
  { name, node, loops }: PlacedNode,
): { from: string; value: Json } | undefined {
  for (const { from, port } of edgesInto(node)) {
    const step = view.steps.get(from);
    if (!step?.ports.includes(port)) continue;
    const value = port === ERROR_PORT ? { node: from, ...step.error } : step.payload;
    return { from, value };
  }
  if (name === view.run.trigger)
    return { from: "the run's input", value: view.steps.get(name)?.payload ?? null };
  const loop = view.nodes.get(loops.at(-1) ?? '');
  const item = loop && edgesInto(node).length === 0 ? currentItem(view, loop) : undefined;
  return item && { from: `the loop ${loop?.name}`, value: item };
}

/** Items are not recorded, so the loop's list is worked out again from the steps that it was made from. */
function currentItem(view: RunView, loop: PlacedNode): { item: Json; index: number } | undefined {
  const source = loop.node.config?.source;
  if (typeof source !== 'string') return undefined;
  const outer = view.nodes.get(loop.loops.at(-1) ?? '');
  const root = (name: string) => {
    if (name === 'payload') return inputOf(view, loop)?.value;
    return (name === 'document' ? view.run.document : view.steps.get(name)) as Json | undefined;
  };
  try {
    const items = compileExpression(source).evaluate({ root, loop: outer && currentItem(view, outer) });
    const index = view.itemOf(loop.name);
    return Array.isArray(items) && index < items.length ? { item: items[index] ?? null, index } : undefined;
  } catch {
    // The list rests on something that a record does not hold, such as the time.
    return undefined;
  }
}
