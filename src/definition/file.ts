import { z } from 'zod';
import type { Json, JsonObject } from '../core/json.js';
import { storeDeclaration } from './store-declaration.js';

export const DEFAULT_PORT = 'default';
export const ERROR_PORT = 'error';
/** Ports that fail the run when they fire with no edge, because nobody would otherwise hear of it. */
export const PORTS_THAT_NEED_AN_EDGE: readonly string[] = ['timeout', 'rejected'];
export const BUILT_IN_PORTS: readonly string[] = [
  DEFAULT_PORT,
  ERROR_PORT,
  ...PORTS_THAT_NEED_AN_EDGE,
  'true',
  'false',
  'fallback',
  'other',
];

export const NAME_PATTERN = /^[A-Za-z][A-Za-z0-9_]*$/;

const anyJson = z.unknown() as z.ZodType<Json>;
const anyObject = z.record(z.string(), anyJson) as z.ZodType<JsonObject>;

export const retrySettings = z.strictObject({
  attempts: z.int().min(1).max(10).optional().describe('How many attempts in all. The default is 3.'),
  waitSeconds: z.number().min(1).max(3600).optional().describe('A fixed gap in place of the growing one.'),
});

/** One node. Its `config` is checked against its type, and its `body` node by node. */
export const nodeShape = z.strictObject({
  type: z.string(),
  description: z.string().optional(),
  after: z.union([z.string(), z.array(z.string())], 'must be a node name or a list of them').optional(),
  config: anyObject.nullish(),
  retry: retrySettings.optional(),
  continueOnFail: z.boolean().optional(),
  disabled: z.boolean().optional(),
  mock: z
    .strictObject({
      payload: anyJson.optional(),
      metadata: anyObject.optional(),
      port: z.string().optional(),
    })
    .optional(),
  body: anyObject.optional(),
});

export const fileShape = z.strictObject({
  $schema: z.string().optional(),
  sheaf: z.literal(1, 'must be 1, the format version that this Sheaf reads'),
  name: z.string().trim().min(1).max(200),
  description: z.string().optional(),
  stores: z.record(z.string().min(1).max(200), storeDeclaration).optional(),
  nodes: anyObject,
  output: anyJson.optional(),
  concurrency: z
    .strictObject({
      key: z.string().optional(),
      limit: z.int().min(1),
      holdWhileWaiting: z.boolean().optional(),
    })
    .optional(),
  layout: anyObject.optional(),
});

export type NodeFile = Omit<z.infer<typeof nodeShape>, 'body'> & { body?: Nodes };
export type Nodes = Record<string, NodeFile>;
export type WorkflowFile = Omit<z.infer<typeof fileShape>, 'nodes'> & { nodes: Nodes };
export type RetrySettings = z.infer<typeof retrySettings>;

export interface Edge {
  from: string;
  port: string;
}

export function edgesInto(node: Pick<NodeFile, 'after'>): Edge[] {
  return [node.after ?? []].flat().map((text) => {
    const dot = text.indexOf('.');
    return dot < 0
      ? { from: text, port: DEFAULT_PORT }
      : { from: text.slice(0, dot), port: text.slice(dot + 1) };
  });
}

/** Every node in file order, loop bodies included. */
export function* eachNode(nodes: Nodes): Generator<[name: string, node: NodeFile]> {
  for (const [name, node] of Object.entries(nodes)) {
    yield [name, node];
    if (node.body) yield* eachNode(node.body);
  }
}
