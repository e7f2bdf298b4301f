import { SheafError } from '../core/errors.js';
import { isObject, type Json, type JsonObject, nestsDeeperThan, type Path } from '../core/json.js';
import { schemaFault } from '../core/json-schema.js';
import { LIMITS } from '../core/limits.js';
import { compileTemplate } from '../expressions/template.js';
import type { Catalogue, Surroundings } from './descriptor.js';
import { faultsOf } from './faults.js';
import { fileShape, type NodeFile } from './file.js';
import { graphProblems } from './graph-rules.js';
import { type OutlineNode, outline } from './outline.js';
import { type Problem, problemAt, TOP_LEVEL } from './problem.js';
import { referenceFaults, referencesIn, resourceFault, visibleFrom } from './reference-rules.js';
import { candidatesFor, findResource, type Resources } from './resources.js';
import { fieldsIn } from './schema-walk.js';

type Graph = ReadonlyMap<string, OutlineNode>;

/** Everything that is wrong with a workflow file. An empty list means that it can run. */
export function validate(file: Json, catalogue: Catalogue, existing: Resources): Problem[] {
  if (!isObject(file)) {
    return [problemAt(TOP_LEVEL, [], 'must be an object with the keys sheaf, name and nodes')];
  }
  if (nestsDeeperThan(file, LIMITS.nesting)) {
    return [problemAt(TOP_LEVEL, [], `is nested more than ${LIMITS.nesting} levels deep`)];
  }
  const problems = [...shapeProblems(file)];
  if (!isObject(file.nodes)) return problems;
  if (countNodes(file.nodes) > LIMITS.nodes) {
    return [...problems, problemAt(TOP_LEVEL, ['nodes'], `has more than the limit of ${LIMITS.nodes} nodes`)];
  }
  const { nodes: graph, problems: nodeProblems } = outline(file.nodes, catalogue);
  const resources = withDeclared(existing, file);
  return [
    ...problems,
    ...nodeProblems,
    ...graphProblems(graph),
    ...[...graph.values()].flatMap((node) => [...configProblems(node, graph, catalogue, resources)]),
    ...topLevelReferenceProblems(file, graph),
  ];
}

function* shapeProblems(file: JsonObject): Generator<Problem> {
  const parsed = fileShape.safeParse(file);
  for (const { path, message } of parsed.success ? [] : faultsOf(parsed.error, fileShape, file)) {
    yield problemAt(TOP_LEVEL, path, message);
  }
  for (const [name, schema] of declaredSchemas(file)) {
    const fault = schemaFault(schema);
    if (fault) yield problemAt(TOP_LEVEL, ['stores', name, 'schema'], fault);
  }
}

function declaredSchemas(file: JsonObject): [name: string, schema: JsonObject][] {
  return Object.entries(isObject(file.stores) ? file.stores : {}).map(([name, store]) => [
    name,
    isObject(store) && isObject(store.schema) ? store.schema : {},
  ]);
}

function countNodes(nodes: JsonObject): number {
  const inBody = (node: Json) => (isObject(node) && isObject(node.body) ? countNodes(node.body) : 0);
  return Object.values(nodes).reduce<number>((count, node) => count + 1 + inBody(node), 0);
}

/** Saving the file would create the stores that it declares, and the workflow itself, which may call itself. */
function withDeclared(existing: Resources, file: JsonObject): Resources {
  const stores = declaredSchemas(file)
    .filter(([name]) => candidatesFor(name, existing.store).length === 0)
    .map(([name, schema]) => ({ id: name, name, schema }));
  const name = String(file.name);
  const itself = candidatesFor(name, existing.workflow).length === 0 ? [{ id: name, name }] : [];
  return { ...existing, store: [...existing.store, ...stores], workflow: [...existing.workflow, ...itself] };
}

function* configProblems(node: OutlineNode, graph: Graph, catalogue: Catalogue, resources: Resources) {
  if (!node.descriptor) return;
  const report = (path: Path, message: string) => problemAt(node, ['config', ...path], message);
  const visible = visibleFrom(node, graph);
  for (const field of fieldsIn(node.descriptor.config, node.file.config ?? {})) {
    for (const fault of referenceFaults(referencesIn(field.kind, field.value), visible, graph)) {
      yield report(field.path, fault);
    }
    const fault = resourceFault(field, resources);
    if (fault) yield { ...report(field.path, fault), unbound: true };
  }
  if (node.config === undefined) return;
  const surroundings: Surroundings = {
    store: (reference) => findResource(reference, resources.store),
    node: (name) => graph.get(name)?.file as NodeFile | undefined,
    catalogue,
    inLoop: node.loop !== undefined,
  };
  for (const { path, message } of node.descriptor.check?.(node.config, surroundings) ?? []) {
    yield report(path, message);
  }
}

function* topLevelReferenceProblems(file: JsonObject, graph: Graph): Generator<Problem> {
  const topLevel = [...graph.values()].filter((node) => !node.loop).map((node) => node.node);
  yield* templateProblems(['output'], file.output, new Set(topLevel), graph);
  const key = isObject(file.concurrency) ? file.concurrency.key : undefined;
  yield* templateProblems(['concurrency', 'key'], key, new Set(), graph);
}

function templateProblems(
  path: Path,
  source: Json | undefined,
  visible: Set<string>,
  graph: Graph,
): Problem[] {
  try {
    const faults = referenceFaults(compileTemplate(source ?? null).references, visible, graph);
    return faults.map((fault) => problemAt(TOP_LEVEL, path, fault));
  } catch (error) {
    if (!(error instanceof SheafError)) throw error;
    return [problemAt(TOP_LEVEL, path, error.message)];
  }
}
