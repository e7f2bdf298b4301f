import { z } from 'zod';
import { json, jsonObject, time } from './common.js';

export const RUN_STATUSES = ['queued', 'running', 'waiting', 'completed', 'failed', 'cancelled'] as const;

export const documentRecord = z.object({
  id: z.string(),
  name: z.string(),
  type: z
    .string()
    .describe('Told by the bytes: pdf, png, jpeg, webp, tiff, docx, xlsx, csv, eml, xml, text or unknown.'),
  size: z.int(),
  pages: z.int().nullable().describe('Null if the file cannot be opened without a password, or at all.'),
  sha256: z.string(),
  duplicateOf: z.string().nullable().describe('The first document of the workspace that had the same bytes.'),
});

const stepError = z.object({ code: z.string(), message: z.string() });

export const stepRecord = z.object({
  node: z.string(),
  status: z.enum(['running', 'waiting', 'completed', 'failed', 'skipped', 'cancelled']),
  attempts: z.int(),
  success: z.boolean(),
  payload: json,
  metadata: jsonObject,
  error: stepError.nullable(),
  ports: z.array(z.string()).describe('The ports that fired.'),
  credits: z.int(),
  startedAt: time,
  finishedAt: time.nullable(),
  wakesAt: time.optional().describe('When a waiting step goes on, tries again or times out.'),
  waitsFor: z
    .string()
    .optional()
    .describe('What a waiting step needs besides time: review, resume, correlate or child.'),
  position: z
    .array(z.int())
    .optional()
    .describe('The item index in each loop around the step, outermost first.'),
  pages: z.array(z.int()).optional().describe('The pages that it passes on, if not all.'),
  origin: z.enum(['mock', 'inherited']).optional().describe('Set if the node did not run for this result.'),
});

export const runSummary = z.object({
  id: z.string(),
  workflow: z.string().describe("The workflow's slug."),
  workflowId: z.string(),
  version: z.int(),
  status: z.enum(RUN_STATUSES),
  dryRun: z.boolean(),
  trigger: z.string(),
  sensitive: z.boolean().describe('Its record is encrypted, and closed to viewers.'),
  parentId: z.string().nullable(),
  retryOf: z.string().nullable(),
  document: documentRecord.nullable(),
  error: stepError.extend({ node: z.string().nullable() }).nullable(),
  credits: z.int(),
  createdAt: time,
  startedAt: time.nullable(),
  finishedAt: time.nullable(),
});

export const runListing = runSummary.extend({
  retried: z.boolean().describe('A later run has taken up its work.'),
});

export const runRecord = runSummary.extend({ output: json, steps: z.array(stepRecord) });

/** Enough of a run to show its state beside something else. */
export const runGlance = runSummary.pick({
  id: true,
  workflow: true,
  workflowId: true,
  status: true,
  createdAt: true,
});

export const download = z.object({
  id: z.string(),
  fileName: z.string(),
  mediaType: z.string(),
  size: z.int(),
});

export type RunGlance = z.infer<typeof runGlance>;
export type DocumentRecord = z.infer<typeof documentRecord>;
export type StepRecord = z.infer<typeof stepRecord>;
export type RunSummary = z.infer<typeof runSummary>;
export type RunListing = z.infer<typeof runListing>;
export type RunRecord = z.infer<typeof runRecord>;
export type RunStatus = RunRecord['status'];

export function hasEnded({ status }: { status: RunStatus }): boolean {
  return status === 'completed' || status === 'failed' || status === 'cancelled';
}
