import type { Api } from '../api/route-table.js';
import type { RunRecord } from '../api/runs.js';
import { SheafError } from '../core/errors.js';
import type { WorkflowRow } from '../db/tables/workspaces.js';
import { findByIdempotencyKey } from '../runs/run-rows.js';
import type { Call } from './call.js';
import { isForm, readForm } from './forms.js';
import { checkOrigin, requestTriggers } from './origins.js';

type StartCall = Call<Api['startRun']>;

const FOR_DATA = ['webhook', 'upload'];
const FOR_A_FILE = ['upload', 'webhook'];
const LONGEST_KEY = 255;

/** Everything that can refuse a run without its file does so before the file is read. */
export async function startRun(call: StartCall): Promise<RunRecord> {
  const { app, server, caller, query, request } = call;
  const key = idempotencyKey(request.headers['idempotency-key']);
  const workflow = await server.workflows.get(caller.workspaceId, call.params.slug);
  if (request.headers.origin && caller.session === null)
    await checkOrigin(app, workflow, query.trigger, call.reply);
  if (caller.role === 'trigger') await checkTriggerKey(call, workflow);
  const refusal =
    pausedRefusal(workflow, query.dryRun) ?? (await server.app.queueLimit.refusal(caller.workspaceId));
  // A repeat starts nothing, so it gets its answer whatever has happened since.
  if (refusal && !(key && (await findByIdempotencyKey(app.db.read, workflow.id, key)))) throw refusal;

  const { payload, document } = await inputOf(call);
  const { version, dryRun, mocks, trigger } = query;
  const fingerprint = () => JSON.stringify([payload, document?.sha256, version, !dryRun, !mocks, trigger]);
  const record = await app.engine.start({
    workflow,
    version,
    dryRun,
    mocks,
    trigger: trigger ?? (document ? FOR_A_FILE : FOR_DATA),
    input: { payload },
    document,
    idempotency: key === undefined ? undefined : { key, requestHash: app.vault.digest(fingerprint()) },
  });
  if (record.status === 'queued') server.app.queueLimit.queued(caller.workspaceId);
  return record;
}

async function inputOf({ app, caller, query: { documentId }, body, request }: StartCall) {
  const known = documentId && (await app.documents.get(app.db.read, caller.workspaceId, documentId));
  if (!isForm(request)) return { payload: body, document: known || undefined };
  const { fields, file } = await readForm(request, async (name, bytes) => {
    if (known) throw new SheafError('invalid_request', 'Send a file or a documentId, not both.');
    return app.documents.receive(name, bytes);
  });
  return { payload: fields, document: known || file };
}

/** The standard quotes the key, and most clients do not. */
function idempotencyKey(header: string | string[] | undefined): string | undefined {
  if (header === undefined) return undefined;
  const quoted = /^"(.*)"$/.exec(String(header))?.[1];
  const key = quoted?.replace(/\\(["\\])/g, '$1') ?? String(header);
  if (key.length > 0 && key.length <= LONGEST_KEY) return key;
  throw new SheafError('invalid_request', `The Idempotency-Key must be 1 to ${LONGEST_KEY} characters long.`);
}

/** A dry run changes nothing, and is how a paused workflow gets mended. */
function pausedRefusal({ paused, name }: WorkflowRow, dryRun: boolean | undefined): SheafError | undefined {
  if (!paused || dryRun) return undefined;
  return new SheafError('workflow_paused', `The workflow "${name}" is paused. Resume it first.`);
}

async function checkTriggerKey({ app, query }: StartCall, workflow: WorkflowRow): Promise<void> {
  const { version, dryRun, mocks, documentId, trigger } = query;
  const isOpen =
    trigger === undefined ||
    (await requestTriggers(app, workflow, FOR_DATA)).some(({ name }) => name === trigger);
  if (isOpen && !(version || dryRun || mocks || documentId)) return;
  throw new SheafError(
    'forbidden',
    'A trigger-only key starts the active version from a webhook or an upload, with no dryRun, mocks or documentId.',
  );
}
