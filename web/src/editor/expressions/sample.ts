import type { RunRecord, StepRecord } from '../../../../src/api/runs.js';
import { SheafError } from '../../../../src/core/errors.js';
import { isObject, type Json, type JsonObject } from '../../../../src/core/json.js';
import { edgesInto, type NodeFile, type WorkflowFile } from '../../../../src/definition/file.js';
import { propertiesOf } from '../../../../src/definition/store-declaration.js';
import { compileExpression } from '../../../../src/expressions/expression.js';
import { indexOf, loopOf, loopsAround, nodeOf, upstreamOf } from '../model/graph.js';
import type { Catalogue } from '../model/ports.js';
import { mapChildren, type Schema } from '../model/schema.js';
import { previewOf, type Sample } from './preview.js';

export interface Evidence {
  file: WorkflowFile;
  catalogue: Catalogue;
  run: RunRecord | undefined;
  steps: ReadonlyMap<string, StepRecord>;
}

const PASS_THEIR_INPUT = ['if', 'switch', 'validation', 'review'];
const DOCUMENT_SHAPE = {
  id: null,
  name: null,
  type: null,
  size: null,
  pages: null,
  sha256: null,
  duplicateOf: null,
};

/** With no node, it is the place of the workflow's output. */
export function sampleAt(evidence: Evidence, name: string | undefined): Sample {
  const { file, run, steps } = evidence;
  const nodes = name === undefined ? Object.keys(file.nodes) : upstreamOf(file, name);
  const loops = name === undefined ? [] : loopsAround(file, name);
  const input =
    name === undefined ? nodes.findLast((each) => steps.get(each)?.success) : inputOf(evidence, name);
  const builtIn = new Map<string, Json>([
    ['document', run?.document ?? DOCUMENT_SHAPE],
    ['run', runRoot(evidence)],
    ['now', new Date().toISOString()],
    ['uuid', '00000000-0000-4000-8000-000000000000'],
  ]);
  const view = (node: string) => (loops.includes(node) ? passOf(evidence, node) : viewOf(evidence, node));
  const item = loops[0] === undefined ? undefined : firstItemOf(evidence, loops[0]);
  return {
    roots: [...nodes, 'payload', ...builtIn.keys()],
    loop: item === undefined ? undefined : { item, index: 0 },
    root(root) {
      if (root === 'payload') return input === undefined ? undefined : view(input).payload;
      return nodes.includes(root) ? view(root) : builtIn.get(root);
    },
    isReal(root) {
      const node = root === 'payload' ? input : root;
      if (node === undefined) return false;
      if (loops.includes(node)) return hasRealItems(evidence, node);
      return builtIn.has(node) ? run !== undefined : steps.has(node) || !!nodeOf(file, node)?.mock;
    },
  };
}

function inputOf({ file, steps }: Evidence, name: string): string | undefined {
  const edges = edgesInto(nodeOf(file, name) ?? {});
  const fired = edges.find(({ from, port }) => steps.get(from)?.ports.includes(port));
  return (fired ?? edges[0])?.from ?? loopOf(file, name);
}

function viewOf(evidence: Evidence, name: string, seen: string[] = []): JsonObject {
  const step = evidence.steps.get(name);
  const node = nodeOf(evidence.file, name);
  if (step && step.status !== 'skipped') {
    return { payload: step.payload, metadata: step.metadata, success: step.success, error: step.error };
  }
  const input = inputOf(evidence, name);
  const passes = input !== undefined && !seen.includes(input) && PASS_THEIR_INPUT.includes(node?.type ?? '');
  const shape = passes
    ? viewOf(evidence, input, [...seen, name]).payload
    : node && shapeOf(node, evidence.catalogue);
  const success = !step;
  return {
    payload: node?.mock?.payload ?? shape ?? null,
    metadata: node?.mock?.metadata ?? {},
    success,
    error: null,
  };
}

function passOf(evidence: Evidence, loop: string): JsonObject {
  const item = firstItemOf(evidence, loop);
  if (item === undefined) return viewOf(evidence, loop);
  return { ...viewOf(evidence, loop), payload: { item, index: 0 } };
}

function firstItemOf(evidence: Evidence, loop: string): Json | undefined {
  const source = nodeOf(evidence.file, loop)?.config?.source;
  if (typeof source !== 'string') return undefined;
  try {
    const items = compileExpression(source).evaluate(sampleAt(evidence, loop));
    return Array.isArray(items) ? (items[0] ?? null) : null;
  } catch (error) {
    if (error instanceof SheafError) return null;
    throw error;
  }
}

function hasRealItems(evidence: Evidence, loop: string): boolean {
  const source = nodeOf(evidence.file, loop)?.config?.source;
  if (source === undefined) return evidence.steps.has(loop);
  return previewOf(source, 'expression', sampleAt(evidence, loop))?.value !== undefined;
}

function shapeOf({ type, config }: NodeFile, catalogue: Catalogue): Json {
  if (isObject(config?.values)) return mapChildren(config.values, () => null);
  if (config?.schema === undefined) return null;
  const { presets = {} } = (catalogue.get(type)?.config as Schema | undefined)?.properties?.schema ?? {};
  const schema = isObject(config.schema) ? config.schema : (presets[String(config.schema)] ?? {});
  const extra = isObject(config.extraFields) ? config.extraFields : {};
  return outlineOf({ properties: { ...propertiesOf(schema), ...extra } });
}

function outlineOf(schema: Json): Json {
  if (!isObject(schema)) return null;
  if (schema.items) return [outlineOf(schema.items)];
  return schema.properties ? mapChildren(schema.properties, outlineOf) : null;
}

function runRoot({ run, file }: Evidence): JsonObject {
  const keys = [
    'id',
    'workflow',
    'version',
    'trigger',
    'dryRun',
    'createdAt',
    'parentId',
    'retryOf',
  ] as const;
  const waits = [...indexOf(file).values()].filter(({ node }) => node.config?.webhook === true);
  return {
    ...Object.fromEntries(keys.map((key) => [key, run?.[key] ?? null])),
    url: '(the link to the run)',
    resumeUrls: Object.fromEntries(waits.map(({ name }) => [name, '(a signed link)'])),
  };
}
