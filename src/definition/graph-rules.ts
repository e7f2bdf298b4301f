import { didYouMean } from '../core/suggest.js';
import { DEFAULT_PORT, type Edge, ERROR_PORT } from './file.js';
import type { OutlineNode } from './outline.js';
import { type Problem, problemAt, TOP_LEVEL } from './problem.js';

type Graph = ReadonlyMap<string, OutlineNode>;

export function* graphProblems(graph: Graph): Generator<Problem> {
  const all = [...graph.values()];
  if (!all.some((node) => isTrigger(node) || !node.descriptor)) {
    yield problemAt(TOP_LEVEL, ['nodes'], 'must include a trigger, such as an upload or webhook node');
  }
  for (const node of all) {
    yield* placementProblems(node);
    yield* settingProblems(node);
    for (const edge of node.edges) {
      const fault = faultInEdge(edge, node, graph);
      if (fault) yield problemAt(node, ['after'], fault);
    }
    if (ancestorsOf(node, graph).has(node.node)) {
      yield problemAt(
        node,
        ['after'],
        'leads back to this node. A workflow cannot have a cycle: use a loop node',
      );
    }
  }
}

/** The nodes of the same level from which a path leads here. */
export function ancestorsOf(node: OutlineNode, graph: Graph): Set<string> {
  const found = new Set(node.edges.map((edge) => edge.from));
  for (const name of found) {
    const ancestor = graph.get(name);
    if (ancestor && ancestor.loop === node.loop) for (const edge of ancestor.edges) found.add(edge.from);
  }
  return found;
}

function isTrigger(node: OutlineNode): boolean {
  return node.descriptor?.category === 'trigger';
}

/** With no cycle, and an input on every node but the triggers, every node can be reached. */
function* placementProblems(node: OutlineNode): Generator<Problem> {
  if (!node.descriptor) return;
  if (isTrigger(node)) {
    if (node.loop) yield problemAt(node, [], 'is a trigger, so it cannot be in a loop body');
    if (node.edges.length > 0) yield problemAt(node, ['after'], 'is not allowed on a trigger');
  } else if (!node.loop && node.edges.length === 0) {
    yield problemAt(
      node,
      ['after'],
      'is required: without it nothing leads to this node, and it cannot be reached',
    );
  }
  const hasBody = Object.keys(node.file.body ?? {}).length > 0;
  if (node.descriptor.hasBody && !hasBody) yield problemAt(node, ['body'], 'must have at least one node');
  if (!node.descriptor.hasBody && node.file.body) yield problemAt(node, ['body'], 'is only for loops');
}

function* settingProblems(node: OutlineNode): Generator<Problem> {
  if (node.loop && node.file.continueOnFail) {
    yield problemAt(
      node,
      ['continueOnFail'],
      'cannot be used in a loop body, where any failure fails the loop',
    );
  }
  const mockPort = node.file.mock?.port;
  if (mockPort !== undefined && node.ports && ![...node.ports, ERROR_PORT].includes(mockPort)) {
    yield problemAt(node, ['mock', 'port'], `must be one of: ${[...node.ports, ERROR_PORT].join(', ')}`);
  }
}

function faultInEdge({ from, port }: Edge, node: OutlineNode, graph: Graph): string | undefined {
  const source = graph.get(from);
  if (!source) return `names "${from}", which is not a node.${didYouMean(from, graph.keys())}`;
  if (source === node.loop)
    return `names the loop itself. Leave it out: body nodes without it start the body`;
  if (source.loop !== node.loop)
    return `names "${from}", but an edge cannot cross into or out of a loop body`;
  if (port === ERROR_PORT) {
    return node.loop
      ? 'cannot use an error port in a loop body, where any failure fails the loop'
      : undefined;
  }
  if (!source.ports || source.ports.includes(port)) return undefined;
  if (source.ports.length === 0)
    return `names "${from}", which ends its path. Only ${from}.error takes an edge`;
  const choices = source.ports.map((name) => (name === DEFAULT_PORT ? from : `${from}.${name}`)).join(', ');
  const fault = port === DEFAULT_PORT ? 'has no default port' : `has no port "${port}"`;
  return `names "${from}", which ${fault}. Use one of: ${choices}`;
}
