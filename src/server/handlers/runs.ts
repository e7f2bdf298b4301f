import { Readable } from 'node:stream';
import type { Caller } from '../../accounts/caller.js';
import type { runRoutes } from '../../api/routes/runs.js';
import { hasEnded, type RunRecord, type RunSummary } from '../../api/runs.js';
import { resumeByLink, resumeRun } from '../../app/resume.js';
import { audit } from '../../audit/audit.js';
import { MINUTE, SECOND } from '../../core/clock.js';
import { SheafError } from '../../core/errors.js';
import type { JsonObject } from '../../core/json.js';
import type { Transaction } from '../../db/database.js';
import type { WorkflowRow } from '../../db/tables/workspaces.js';
import type { RetryOptions } from '../../engine/engine.js';
import { workflowDetail } from '../../workflows/viewing.js';
import { getWorkflow, workflowById } from '../../workflows/workflow-rows.js';
import type { Call, Handlers } from '../call.js';
import { asAttachment, pageOf, timeRange } from '../replies.js';
import { runEvents } from '../run-events.js';
import { startRun } from '../start-run.js';

type Context = Pick<Call, 'app' | 'server' | 'reply'> & { caller: Caller };

/** A cancelled run stops at once, unless an outside step is in flight and has to be recorded first. */
const CANCEL_WAIT_SECONDS = 2;
/** A browser connects again by itself, and then its access is checked again. */
const STREAM_MS = 5 * MINUTE;

export const runHandlers: Handlers<typeof runRoutes> = {
  async startRun(call) {
    const record = await waitFor(call, await startRun(call), call.query.wait);
    if (!hasEnded(record)) call.reply.code(202);
    // Such a key may sit in a public page, and steps hold what the workflow read from stores.
    return call.caller.role === 'trigger' ? { ...record, steps: [] } : record;
  },

  async listRuns({ app, caller, query }) {
    const workflow = query.workflow && (await getWorkflow(app.db.read, caller.workspaceId, query.workflow));
    const filter = { ...query, ...timeRange(query), workflowId: workflow ? workflow.id : undefined };
    const { items, next } = await app.history.list(caller.workspaceId, filter);
    return { items: items.map((run) => (mayRead(caller, run) ? run : { ...run, error: null })), next };
  },

  async getRun(call) {
    const record = readable(
      call.caller,
      await call.app.history.record(call.caller.workspaceId, call.params.id),
    );
    return readable(call.caller, await waitFor(call, record, call.query.wait));
  },

  async getRunWorkflow({ app, caller, params }) {
    const { workflowId, version } = await app.history.summary(caller.workspaceId, params.id);
    return workflowDetail(app, (await workflowById(app.db.read, workflowId)) as WorkflowRow, version);
  },

  async watchRun(call) {
    const { app, caller, reply } = call;
    const { id } = await readableRun(call, call.params.id);
    const until = { signal: call.server.waits.signalFor(reply), deadline: app.clock.now() + STREAM_MS };
    const records = app.engine.watchers.follow(caller.workspaceId, id, until);
    reply.type('text/event-stream').header('x-accel-buffering', 'no');
    return Readable.from(
      runEvents(records, app.clock, (run) => mayRead(caller, run)),
      { objectMode: false },
    );
  },

  async listItemSteps(call) {
    const { id } = await readableRun(call, call.params.id);
    const { nodes, position, ...page } = call.query;
    return call.app.history.itemSteps(call.caller.workspaceId, id, {
      ...page,
      nodes: nodes ? new Set(nodes.split(',')) : undefined,
      position: position?.split(',').map(Number),
    });
  },

  async cancelRun(call) {
    const { app, caller } = call;
    const run = await readableRun(call, call.params.id);
    await app.db.transaction(async (tx) => {
      await app.engine.cancel(tx, caller.workspaceId, run.id);
      await note(call, tx, 'run.cancel', run);
    });
    return waitFor(call, await app.history.record(caller.workspaceId, run.id), CANCEL_WAIT_SECONDS);
  },

  async retryRun(call) {
    const id = await retry(call, await readableRun(call, call.params.id), call.body);
    return waitFor(call, await call.app.history.record(call.caller.workspaceId, id), call.query.wait);
  },

  async retryRuns(call) {
    const items = [];
    for (const id of new Set(call.body.ids)) {
      try {
        items.push({ id, retryId: await retryFailed(call, id, call.body.useActiveVersion), error: null });
      } catch (error) {
        if (!(error instanceof SheafError)) throw error;
        items.push({ id, retryId: null, error: { code: error.code, message: error.message } });
      }
    }
    return { items };
  },

  async resumeRun(call) {
    const { app, caller, params, body } = call;
    const run = await readableRun(call, params.id);
    await resumeRun(app, caller.workspaceId, run.id, params.node, body);
    await app.db.transaction((tx) => note(call, tx, 'run.resume', run));
    return { runId: run.id };
  },

  async resumeByLink({ app, params, body }) {
    await resumeByLink(app, params.token, body);
    return { runId: app.links.readResumeToken(params.token)?.runId ?? '' };
  },

  async saveRunAsTest(call) {
    const { id, workflow } = await readableRun(call, call.params.id);
    const { testFromRun } = await import('../../app/testing/from-run.js');
    const text = await testFromRun(call.app, call.caller.workspaceId, id);
    asAttachment(call.reply, `${workflow}.test.yaml`, 'application/yaml');
    return Buffer.from(text);
  },

  async listDownloads(call) {
    const { id } = await readableRun(call, call.params.id);
    return pageOf(await call.app.downloads.list(id), call.query);
  },

  async getDownload(call) {
    const { id } = await readableRun(call, call.params.id);
    const { fileName, mediaType, bytes } = await call.app.downloads.read(id, call.params.downloadId);
    asAttachment(call.reply, fileName, mediaType);
    return bytes;
  },
};

function waitFor(
  { app, server, caller, reply }: Context,
  run: RunRecord,
  seconds = 0,
): RunRecord | Promise<RunRecord> {
  if (seconds === 0 || hasEnded(run)) return run;
  const until = { deadline: app.clock.now() + seconds * SECOND, signal: server.waits.signalFor(reply) };
  return app.engine.watchers.until(caller.workspaceId, run.id, hasEnded, until);
}

function mayRead({ role }: Caller, run: RunSummary): boolean {
  return !run.sensitive || role !== 'viewer';
}

function readable<Run extends RunSummary>(caller: Caller, run: Run): Run {
  if (mayRead(caller, run)) return run;
  throw new SheafError('forbidden', 'This run holds sensitive data, which viewers cannot read.');
}

async function readableRun({ app, caller }: Context, id: string): Promise<RunSummary> {
  return readable(caller, await app.history.summary(caller.workspaceId, id));
}

async function note(
  { app, caller }: Context,
  tx: Transaction,
  action: string,
  run: RunSummary,
  details: JsonObject = {},
) {
  const { name } = (await workflowById(tx, run.workflowId)) as WorkflowRow;
  return audit(tx, app.clock, caller, action, { id: run.id, name }, details);
}

async function retry(context: Context, run: RunSummary, options: RetryOptions): Promise<string> {
  const { app, caller } = context;
  const refusal = await app.queueLimit.refusal(caller.workspaceId);
  if (refusal) throw refusal;
  return app.db.transaction(async (tx) => {
    const id = await app.engine.retry(tx, caller.workspaceId, run.id, options);
    const details = { retryId: id, from: options.from ?? null, correctedInput: options.input !== undefined };
    await note(context, tx, 'run.retry', run, details);
    return id;
  });
}

async function retryFailed(context: Context, id: string, useActiveVersion: boolean): Promise<string> {
  const run = await readableRun(context, id);
  if (run.status !== 'failed')
    throw new SheafError('run_not_failed', `The run did not fail: it is ${run.status}.`);
  const workflow = useActiveVersion ? await workflowById(context.app.db.read, run.workflowId) : undefined;
  return retry(context, run, { once: true, version: workflow?.active_version ?? undefined });
}
