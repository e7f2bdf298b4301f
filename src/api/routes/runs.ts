import { z } from 'zod';
import {
  byId,
  bySlug,
  flag,
  json,
  listOf,
  moment,
  pageQuery,
  reference,
  searchQuery,
  text,
  whole,
} from '../common.js';
import type { Routes } from '../route.js';
import { download, RUN_STATUSES, runListing, runRecord, stepRecord } from '../runs.js';
import { workflowDetail } from '../workflows.js';

const wait = z.coerce
  .number<number>()
  .min(0)
  .max(3600)
  .optional()
  .describe('Seconds to wait for the run to end.');
const accepted = z.object({ runId: z.string() });

export const runRoutes = {
  startRun: {
    method: 'POST',
    path: '/workflows/{slug}/runs',
    role: 'member',
    triggers: true,
    summary: 'Start a run',
    description:
      "The JSON body, or the form's fields, are its input. The status is 200 if it ended within `wait`, and otherwise 202. A repeated Idempotency-Key header gives the first run.",
    params: bySlug,
    // Strict, so that a misspelt dryRun does not start a real run.
    query: z.strictObject({
      wait,
      dryRun: flag.optional(),
      mocks: flag.optional().describe('Nodes that have a mock give it in place of running.'),
      version: whole(1).optional().describe('The active version, unless given.'),
      trigger: reference.optional().describe("The trigger node's name."),
      documentId: reference.optional().describe('A document of the workspace, in place of a file.'),
    }),
    body: json,
    upload: true,
    reply: runRecord,
  },
  listRuns: {
    method: 'GET',
    path: '/runs',
    role: 'viewer',
    summary: 'List runs, newest first',
    description: "`search` looks in a run's id, its document's name, its output and its error.",
    query: searchQuery.extend({
      workflow: reference.optional(),
      status: z.enum(RUN_STATUSES).optional(),
      dryRun: flag.optional(),
      documentId: reference.optional(),
      parentId: reference.optional().describe('The child runs of this run.'),
      retryOf: reference.optional().describe('The retries of this run.'),
      from: moment.optional(),
      to: moment.optional(),
    }),
    reply: listOf(runListing),
  },
  retryRuns: {
    method: 'POST',
    path: '/runs/retry',
    role: 'member',
    summary: 'Retry many failed runs, each from the step that failed',
    body: z.strictObject({
      ids: z.array(reference).min(1).max(1000),
      useActiveVersion: z.boolean().default(false).describe("In place of each run's own version."),
    }),
    reply: z.object({
      items: z.array(
        z.object({
          id: z.string(),
          retryId: z.string().nullable(),
          error: z.object({ code: z.string(), message: z.string() }).nullable(),
        }),
      ),
    }),
  },
  getRun: {
    method: 'GET',
    path: '/runs/{id}',
    role: 'viewer',
    summary: 'Get a run',
    params: byId,
    query: z.object({ wait }),
    reply: runRecord,
  },
  getRunWorkflow: {
    method: 'GET',
    path: '/runs/{id}/workflow',
    role: 'viewer',
    summary: 'Get the version that a run used, even if the workflow has been deleted',
    params: byId,
    reply: workflowDetail,
  },
  watchRun: {
    method: 'GET',
    path: '/runs/{id}/events',
    role: 'viewer',
    summary: 'Follow a run',
    description:
      'A `run` event carries the record now and after each change. An `end` event follows the last.',
    params: byId,
    reply: 'events',
  },
  listItemSteps: {
    method: 'GET',
    path: '/runs/{id}/steps',
    role: 'viewer',
    summary: 'List the steps of loop items, in the order they ended',
    params: byId,
    query: pageQuery.extend({
      nodes: text(10_000).optional().describe('Node names, separated by commas.'),
      position: z
        .string()
        .regex(/^\d{1,9}(,\d{1,9})*$/, 'must be item indexes separated by commas')
        .optional()
        .describe('The item index in each loop, outermost first, separated by commas.'),
    }),
    reply: listOf(stepRecord),
  },
  cancelRun: {
    method: 'POST',
    path: '/runs/{id}/cancel',
    role: 'member',
    summary: 'Cancel a run',
    params: byId,
    reply: runRecord,
  },
  retryRun: {
    method: 'POST',
    path: '/runs/{id}/retry',
    role: 'member',
    summary: 'Start a linked run from a step of a finished one',
    params: byId,
    query: z.object({ wait }),
    body: z.strictObject({
      from: reference.optional().describe('The node that failed, unless given.'),
      input: json.optional().describe("In place of that node's input."),
      version: whole(1).optional().describe("The run's own version, unless given."),
    }),
    reply: runRecord,
  },
  resumeRun: {
    method: 'POST',
    path: '/runs/{id}/resume/{node}',
    role: 'member',
    summary: 'End a Wait, with the body as its payload',
    params: byId.extend({ node: reference }),
    body: json,
    reply: accepted,
  },
  resumeByLink: {
    method: 'POST',
    path: '/resume/{token}',
    role: 'open',
    summary: 'End a Wait through its signed link',
    params: z.object({ token: text(2000) }),
    body: json,
    reply: accepted,
  },
  saveRunAsTest: {
    method: 'GET',
    path: '/runs/{id}/test',
    role: 'member',
    summary: 'Download a finished run as a case for sheaf test',
    params: byId,
    reply: 'file',
  },
  listDownloads: {
    method: 'GET',
    path: '/runs/{id}/downloads',
    role: 'viewer',
    summary: 'List the files that a run kept',
    params: byId,
    query: pageQuery,
    reply: listOf(download),
  },
  getDownload: {
    method: 'GET',
    path: '/runs/{id}/downloads/{downloadId}',
    role: 'viewer',
    summary: 'Download one of them',
    params: byId.extend({ downloadId: reference }),
    reply: 'file',
  },
} as const satisfies Routes;
