import { ERROR_PORT, PORTS_THAT_NEED_AN_EDGE } from '../definition/file.js';
import { isSettled, parcelOn, type RunError, type Step } from '../runs/step.js';

/** All that the planner knows of a node. */
export interface PlanNode {
  name: string;
  inputs: readonly { from: string; port: string }[];
  /** The nodes that have an edge from this one, each once. */
  next: readonly this[];
  /** Its ports that have an edge. */
  connected: ReadonlySet<string>;
  continueOnFail: boolean;
}

export interface Decision<Node> {
  node: Node;
  action: 'run' | 'skip';
}

export type Steps = ReadonlyMap<string, Step>;

/**
 * Decides each of `candidates` that can be decided. A node runs once all its inputs have settled and one
 * has fired, and is skipped if none has. A node with no inputs runs if it is `entry`, or if there is no
 * entry, as in a loop body.
 *
 * After a step settles, only the nodes right after it can have changed. Passing just those keeps the cost
 * of a step independent of how many came before.
 */
export function plan<Node extends PlanNode>(
  candidates: readonly Node[],
  steps: Steps,
  entry?: string,
): Decision<Node>[] {
  const decisions: Decision<Node>[] = [];
  for (const node of candidates) {
    const action = steps.has(node.name) ? undefined : decide(node, steps, entry);
    if (action) decisions.push({ node, action });
  }
  return decisions;
}

function decide(node: PlanNode, steps: Steps, entry: string | undefined): 'run' | 'skip' | undefined {
  if (node.inputs.length === 0) return entry === undefined || entry === node.name ? 'run' : 'skip';
  let fired = false;
  for (const { from, port } of node.inputs) {
    const step = steps.get(from);
    if (!step || !isSettled(step)) return undefined;
    fired ||= parcelOn(step, port) !== undefined;
  }
  return fired ? 'run' : 'skip';
}

/** The error with which a step ends its run or its loop, if nothing in the graph takes care of it. */
export function haltingError(node: PlanNode, step: Step): RunError | undefined {
  if (step.status === 'failed' && step.error) {
    const handled = node.continueOnFail || node.connected.has(ERROR_PORT);
    return handled ? undefined : { ...step.error, node: node.name };
  }
  const { port } = step;
  if (port === null || !PORTS_THAT_NEED_AN_EDGE.includes(port) || node.connected.has(port)) return undefined;
  const event = port === 'timeout' ? 'timed out' : `was ${port}`;
  return {
    code: port,
    message: `"${node.name}" ${event}, and nothing follows its ${port} port.`,
    node: node.name,
  };
}

/** A node and everything that a path from it reaches. */
export function downstreamOf<Node extends PlanNode>(node: Node): Set<Node> {
  const reached = new Set([node]);
  for (const member of reached) for (const next of member.next) reached.add(next);
  return reached;
}
