import { readFile } from 'node:fs/promises';
import { stringify } from 'yaml';
import { hasEnded, type RunRecord, type StepRecord } from '../../api/runs.js';
import { SheafError } from '../../core/errors.js';
import { isObject, type Json, type JsonObject, setOwn } from '../../core/json.js';
import { differences } from '../../core/json-diff.js';
import { valueAt } from '../../core/path.js';
import { DEFAULT_PORT, eachNode, type NodeFile } from '../../definition/file.js';
import { getWorkflow } from '../../workflows/workflow-rows.js';
import type { App } from '../app.js';
import { ANY, type Decision, type Mock } from './cases.js';
import { allStepsOf, type Observed, play } from './play.js';

/** These work from their input alone, or only write. Whatever else a node gave came from outside the run. */
const REPLAYED = [
  'if',
  'switch',
  'merge',
  'loop',
  'loopUntil',
  'variable',
  'transform',
  'reconcile',
  'match',
  'download',
];

function needsMock({ type, config, disabled }: NodeFile): boolean {
  if (disabled) return false;
  if (type === 'store') return config?.mode !== 'set';
  if (type === 'validation') return config?.mode === 'endpoint' || config?.mode === 'ai';
  return !REPLAYED.includes(type);
}

/**
 * A finished run as a test file. What the run took from outside becomes mocks and decisions, and the case is then played
 * twice: what both plays agree on is expected, and what they do not, such as a uuid, may be anything.
 */
export async function testFromRun(
  app: App,
  workspaceId: string,
  runId: string,
  workflowPath?: string,
): Promise<string> {
  const run = await app.history.record(workspaceId, runId);
  refuseUnfit(run);
  const file = await app.workflows.export(
    app.db.read,
    await getWorkflow(app.db.read, workspaceId, run.workflowId),
    run.version,
  );
  const nodes = new Map(eachNode(file.nodes));
  const steps = (await allStepsOf(app, workspaceId, runId)).filter(
    ({ status }) => status === 'completed' || status === 'failed',
  );
  const { mocks, reviews } = scriptOf(
    steps.filter(({ node }) => node !== run.trigger),
    nodes,
  );
  const document = run.document && {
    name: run.document.name,
    id: run.document.id,
    bytes: await bytesOf(app, workspaceId, run.document.id),
  };
  const input = steps.find(({ node }) => node === run.trigger)?.payload;
  const testCase = { now: run.createdAt, trigger: run.trigger, input, mocks, reviews };
  const replay = async () => {
    const observed = await play({ files: [file], testCase, document: document ?? undefined }, app);
    refuseOtherEnd(run, observed.run);
    return expectationOf(observed, mocks);
  };
  const saved = {
    name: run.document?.name ?? `The run of ${run.createdAt}`,
    ...testCase,
    expect: agreed(await replay(), await replay()),
    document: document
      ? { name: document.name, id: document.id, base64: document.bytes.toString('base64') }
      : undefined,
  };
  return stringify(
    { workflow: workflowPath ?? `${run.workflow}.yaml`, cases: [saved] },
    { lineWidth: 0, aliasDuplicateObjects: false },
  );
}

/** A review is played again, so that the test sees whether it still asks. A case cannot script a timeout, but can mock it. */
function scriptOf(steps: StepRecord[], nodes: Map<string, NodeFile>) {
  const mocks: Record<string, Mock | Mock[]> = {};
  const reviews: Record<string, Decision | Decision[]> = {};
  for (const [name, node] of nodes) {
    const own = steps.filter((step) => step.node === name);
    if (own.length === 0) continue;
    if (node.type === 'review' && !own.some(({ ports }) => ports.includes('timeout'))) {
      const decisions = own.flatMap((step) => toDecision(step, node) ?? []);
      if (decisions.length > 0) reviews[name] = single(decisions);
    } else if (needsMock(node)) {
      mocks[name] = single(own.map((step) => toMock(step, node)));
    }
  }
  return { mocks, reviews };
}

/** The throwaway data has no accounts, so a name would not be known there as one of the approvers. */
function toDecision({ payload, metadata, ports }: StepRecord, { config }: NodeFile): Decision | undefined {
  const { by, note, changes } = isObject(metadata.review) ? metadata.review : {};
  if (typeof by !== 'string') return undefined;
  return {
    decision: ports.includes('rejected') ? 'reject' : 'approve',
    data: Array.isArray(changes) && changes.length > 0 ? payload : undefined,
    note: typeof note === 'string' ? note : undefined,
    by: config?.approvers ? undefined : by,
  };
}

function refuseUnfit(run: RunRecord): void {
  if (!hasEnded(run))
    throw new SheafError(
      'run_not_ended',
      `The run is still ${run.status}. Only a finished run can become a test.`,
    );
  if (run.sensitive)
    throw new SheafError(
      'invalid_request',
      'The run holds sensitive data, which a test file would show in clear.',
    );
  if (run.status === 'cancelled')
    throw new SheafError(
      'invalid_request',
      'A cancelled run cannot become a test, since a test cancels nothing.',
    );
}

function refuseOtherEnd({ status }: RunRecord, replayed: RunRecord): void {
  if (replayed.status === status) return;
  const cause = replayed.error?.message ?? 'It may depend on an id or a time that a test cannot repeat.';
  throw new SheafError(
    'invalid_request',
    `The run cannot become a test: played again, it is ${replayed.status} and not ${status}. ${cause}`,
  );
}

async function bytesOf({ db, documents }: App, workspaceId: string, id: string): Promise<Buffer> {
  return readFile((await documents.locate(await documents.get(db.read, workspaceId, id))).path);
}

function toMock({ payload, metadata, ports }: StepRecord, { type }: NodeFile): Mock {
  const port = ports[0] ?? null;
  const slot = metadata[type];
  return {
    payload,
    metadata: isObject(slot) ? slot : undefined,
    port: port === DEFAULT_PORT ? undefined : port,
  };
}

/** A mocked step's payload is known already, so only what it was asked is expected of it. */
function expectationOf({ run, steps, stores }: Observed, mocks: object): JsonObject {
  const ofNode = (all: NonNullable<ReturnType<typeof steps.get>>, name: string) =>
    single(
      all.map(({ payload, ...rest }) =>
        name in mocks || name === run.trigger || rest.status === 'skipped' ? rest : { ...rest, payload },
      ),
    );
  const expectation = {
    status: run.status,
    error: run.error ? { node: run.error.node, code: run.error.code } : undefined,
    output: run.output,
    steps: mapValues(Object.fromEntries(steps), ofNode),
    stores: Object.fromEntries(stores),
  };
  return JSON.parse(JSON.stringify(expectation));
}

function agreed(first: JsonObject, second: JsonObject): JsonObject {
  for (const { path } of [...differences(first, second)]) {
    const [holder, last] = [valueAt(first, path.slice(0, -1)), path.at(-1)];
    if (Array.isArray(holder)) holder[Number(last)] = ANY;
    else if (isObject(holder)) setOwn(holder, String(last), ANY as Json);
  }
  return first;
}

function single<T>(list: T[]): T | T[] {
  return list.length === 1 ? (list[0] as T) : list;
}

function mapValues<From, To>(
  object: Record<string, From>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}
