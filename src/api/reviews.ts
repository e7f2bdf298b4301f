import { z } from 'zod';
import { json, time } from './common.js';
import { documentRecord } from './runs.js';

export const REVIEW_STATUSES = ['pending', 'approved', 'rejected', 'timed_out', 'cancelled'] as const;

export const reviewReason = z.object({
  kind: z.enum([
    'always',
    'condition',
    'lowConfidence',
    'unverified',
    'validationFailed',
    'reconcileMismatch',
  ]),
  node: z.string().nullable().describe('The step that raised the doubt.'),
  path: z.string().nullable(),
  message: z.string(),
  a: json.optional().describe('For a mismatch, the two sides.'),
  b: json.optional(),
  severity: z.enum(['block', 'warn']).optional().describe('For a mismatch.'),
});

export const fieldEvidence = z.object({
  confidence: z.number(),
  verified: z.boolean(),
  page: z.int().nullable(),
  box: z
    .array(z.number())
    .length(4)
    .nullable()
    .describe('Left, top, right and bottom, in the units of the page.'),
  reason: z.string().optional(),
});

export const reviewField = z.object({
  path: z.string().describe('May use [*] for every item of a list.'),
  options: z.array(z.object({ value: json, label: z.string() })).optional(),
  required: z.boolean(),
});

export const reviewChange = z.object({ path: z.string(), from: json, to: json });

export const reviewDecision = z.object({
  by: z.string().describe("The person's email address, or the API key's name."),
  byId: z.string(),
  at: time,
  note: z.string().nullable(),
  changes: z.array(reviewChange),
});

export const reviewRecord = z.object({
  id: z.string(),
  runId: z.string(),
  workflow: z.string().describe("The workflow's slug."),
  workflowId: z.string(),
  node: z.string(),
  status: z.enum(REVIEW_STATUSES),
  sensitive: z.boolean(),
  document: documentRecord.nullable(),
  pages: z.array(z.int()).nullable().describe('The pages under review, if not all.'),
  related: z
    .array(z.object({ role: z.string(), document: documentRecord }))
    .describe('The documents that Correlate gathered, other than this one.'),
  instructions: z.string().nullable(),
  data: json.describe('What is under review. Once approved, what was approved.'),
  draft: json.describe('Edits that were saved without a decision, or null.'),
  reasons: z.array(reviewReason),
  evidence: z
    .record(z.string(), fieldEvidence)
    .describe('From the nearest Extract step, by path, for the values that are still as it read them.'),
  evidenceAt: z.string().describe("The path in the data where the evidence's paths start. Empty is the top."),
  reading: z
    .string()
    .nullable()
    .describe("Names the reading of the document that the evidence's boxes belong to."),
  assignee: z.string().nullable(),
  approvers: z
    .array(z.string())
    .nullable()
    .describe('Email addresses or roles. Null lets every reviewer decide.'),
  editable: z
    .array(z.string())
    .nullable()
    .describe('The paths that may change, besides those in fields. Null is all.'),
  fields: z.array(reviewField),
  refusal: z.string().nullable().describe('Why the caller may not decide this review, or null if they may.'),
  decision: reviewDecision.nullable(),
  createdAt: time,
  dueAt: time.nullable(),
  closedAt: time.nullable(),
});

const note = z.string().max(10_000).optional();

export const approval = z.strictObject({ data: json.optional().describe('Replaces the payload.'), note });
export const rejection = z.strictObject({ note });

export type ReviewRecord = z.infer<typeof reviewRecord>;
export type ReviewReason = z.infer<typeof reviewReason>;
export type ReviewField = z.infer<typeof reviewField>;
export type ReviewChange = z.infer<typeof reviewChange>;
export type ReviewDecision = z.infer<typeof reviewDecision>;
export type FieldEvidenceRecord = z.infer<typeof fieldEvidence>;
