import { z } from 'zod';
import { jsonObject, time, workflowProblem } from './common.js';
import { runGlance } from './runs.js';

export const workflowFile = jsonObject.describe('A workflow file, as JSON.');

export const workflowSummary = z.object({
  id: z.string(),
  slug: z.string(),
  name: z.string(),
  description: z.string().nullable(),
  latestVersion: z.int(),
  activeVersion: z.int().nullable().describe('The version that triggers and calls use.'),
  paused: z.boolean(),
  createdAt: time,
  updatedAt: time,
});

export const workflowListing = workflowSummary.extend({
  triggers: z
    .array(z.object({ node: z.string(), type: z.string() }))
    .describe('The enabled triggers of the active version, or failing that of the latest.'),
  valid: z.boolean().describe('Whether that version can run.'),
  lastRun: runGlance.nullable(),
});

export const validation = z.object({
  problems: z.array(workflowProblem),
  ports: z
    .record(z.string(), z.array(z.string()))
    .describe('The ports of each node besides `error`. A node whose config leaves them unknown is absent.'),
});

export const workflowDetail = workflowSummary.extend({
  version: z.int().describe('The version that `file` holds.'),
  file: workflowFile.describe(
    'It gives stores, connections and workflows by name, or by id where the name would mean another.',
  ),
  ...validation.shape,
});

export const workflowDraft = z.object({
  file: workflowFile,
  problems: z
    .array(workflowProblem)
    .describe('What is left to mend, such as a connection that does not exist.'),
  attempts: z.int().describe('How many versions the model wrote.'),
});

export const versionSummary = z.object({
  version: z.int(),
  active: z.boolean(),
  createdAt: time,
  createdBy: z.string().nullable(),
});

export const unboundReference = z.object({
  kind: z.enum(['store', 'connection', 'workflow']),
  name: z.string(),
  node: z.string(),
  field: z.string(),
  reason: z.enum(['missing', 'ambiguous']),
});

export const importReport = z.object({
  workflow: workflowDetail,
  unbound: z.array(unboundReference).describe('References that were cleared, and need choosing again.'),
  stores: z
    .array(
      z.object({
        store: z.string(),
        action: z.enum(['created', 'updated', 'differs', 'missing']),
        parts: z.array(z.string()).describe('What differs: schema, retention, description.'),
      }),
    )
    .describe('The stores that the file declares, but for those that exist as declared.'),
});

/** A workflow that refers to a store or a connection in its active or latest version. */
export const resourceUser = z.object({
  id: z.string(),
  slug: z.string(),
  name: z.string(),
  nodes: z.array(z.string()),
});

export const nodeType = z.object({
  type: z.string(),
  category: z.enum(['trigger', 'action', 'output']),
  label: z.string(),
  description: z.string(),
  preview: z.boolean(),
  inDryRun: z.string().nullable(),
  hasBody: z.boolean(),
  ports: z
    .array(z.string())
    .nullable()
    .describe('Those of a new node, besides `error`. Null if its config names them.'),
  config: jsonObject.describe('JSON Schema. A property that is no literal says what it is in `field`.'),
});

export type WorkflowSummary = z.infer<typeof workflowSummary>;
export type WorkflowListing = z.infer<typeof workflowListing>;
export type WorkflowDetail = z.infer<typeof workflowDetail>;
export type WorkflowDraft = z.infer<typeof workflowDraft>;
export type Validation = z.infer<typeof validation>;
export type VersionSummary = z.infer<typeof versionSummary>;
export type UnboundReference = z.infer<typeof unboundReference>;
export type ImportReport = z.infer<typeof importReport>;
export type ResourceUser = z.infer<typeof resourceUser>;
export type NodeType = z.infer<typeof nodeType>;
