import { DEFAULT_PORT, edgesInto, type NodeFile, type Nodes } from '../definition/file.js';
import { portsOf } from '../definition/outline.js';
import { type ResourceUse, resourceUses } from '../definition/rebind.js';
import { compileTemplate, type Template } from '../expressions/template.js';
import type { Version } from '../workflows/workflow-rows.js';
import type { NodeDefinition, NodeRegistry } from './node.js';
import type { PlanNode } from './planner.js';

export interface GraphNode extends PlanNode {
  /** Its place in the file, among the nodes of its level. */
  order: number;
  next: this[];
  connected: Set<string>;
  file: NodeFile;
  definition: NodeDefinition;
  config: unknown;
  hasDefaultPort: boolean;
  body: Graph | undefined;
}

/** The nodes of one level, in file order: the top level, or a loop's body. */
export interface Graph {
  nodes: GraphNode[];
  byName: ReadonlyMap<string, GraphNode>;
}

/** A version with its graph, templates and configs parsed, which happens once and not per run. */
export interface CompiledWorkflow extends Version {
  graph: Graph;
  output: Template | undefined;
  concurrency: { key: Template | undefined; limit: number; holdWhileWaiting: boolean } | undefined;
  uses: ResourceUse[];
}

/** The version must have passed validation. */
export function compileWorkflow(version: Version, registry: NodeRegistry): CompiledWorkflow {
  const { nodes, output, concurrency } = version.behaviour;
  return {
    ...version,
    graph: compileGraph(nodes, registry),
    output: output === undefined ? undefined : compileTemplate(output),
    concurrency: concurrency && {
      key: concurrency.key === undefined ? undefined : compileTemplate(concurrency.key),
      limit: concurrency.limit,
      holdWhileWaiting: concurrency.holdWhileWaiting ?? false,
    },
    uses: resourceUses(nodes, registry),
  };
}

function compileGraph(files: Nodes, registry: NodeRegistry): Graph {
  const nodes = Object.entries(files).map(([name, file], order) => compileNode(name, file, order, registry));
  const byName = new Map(nodes.map((node) => [node.name, node]));
  for (const node of nodes) {
    for (const { from, port } of node.inputs) {
      const source = byName.get(from);
      source?.connected.add(port);
      if (source && !source.next.includes(node)) source.next.push(node);
    }
  }
  return { nodes, byName };
}

function compileNode(name: string, file: NodeFile, order: number, registry: NodeRegistry): GraphNode {
  const definition = registry.get(file.type);
  if (!definition) throw new Error(`The node type "${file.type}" is not known to this version of Sheaf.`);
  const config = definition.config.parse(file.config ?? {});
  return {
    name,
    order,
    inputs: edgesInto(file),
    next: [],
    connected: new Set(),
    continueOnFail: file.continueOnFail ?? false,
    file,
    definition,
    config,
    hasDefaultPort: portsOf(definition, config)?.includes(DEFAULT_PORT) ?? false,
    body: file.body && compileGraph(file.body, registry),
  };
}
