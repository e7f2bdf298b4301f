import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { ReviewRecord } from '../../api/reviews.js';
import type { RunRecord, StepRecord } from '../../api/runs.js';
import { parseTimestamp } from '../../core/dates.js';
import type { Json } from '../../core/json.js';
import type { Log } from '../../core/log.js';
import { ManualClock } from '../../core/manual-clock.js';
import { query } from '../../db/query.js';
import type { WorkflowFile } from '../../definition/file.js';
import type { RunFacts } from '../../engine/outside-context.js';
import { NODES } from '../../nodes/registry.js';
import type { Pool } from '../../pool/pool.js';
import { listEntries } from '../../stores/listing.js';
import type { Saved } from '../../workflows/workflows.js';
import { type App, openApp } from '../app.js';
import { Reviews } from '../reviews.js';
import { readSettings } from '../settings.js';
import { type Decision, Script, type TestCase } from './cases.js';
import { addDocument, applyForTest, fillStores, type GivenDocument } from './set-up.js';
import { withStandIns } from './stand-ins.js';

/** What happened in a case, in the shape of its `expect`. */
export interface Observed {
  run: RunRecord;
  /** Each node's steps in order: one, or one for each item of the loops around it. */
  steps: Map<string, { status: string; payload: Json; request?: Json }[]>;
  stores: Map<string, { key: string; entryId?: string; value: Json }[]>;
  /** The reviews for which the case has more decisions than they asked for. */
  unasked: string[];
}

export interface Play {
  /** The workflow under test, then those that it calls. */
  files: WorkflowFile[];
  testCase: Omit<TestCase, 'name' | 'expect' | 'document'>;
  document: GivenDocument | undefined;
}

const selectNextEvent = query((db) =>
  db
    .selectFrom('runs')
    .select((eb) => [
      eb.fn.min<number | null>('wake_at').as('wakeAt'),
      eb.fn.count<number>('owner').as('owned'),
    ]),
);

/** Runs a case on throwaway data, with a clock that jumps over every wait. */
export async function play(
  { files, testCase, document }: Play,
  shared: { pool: Pool; log: Log },
): Promise<Observed> {
  const clock = new ManualClock(parseTimestamp(testCase.now ?? '')?.time ?? Date.now());
  let mainSlug = '';
  const nameOf = ({ workflow }: Pick<RunFacts, 'workflow'>, node: string) =>
    workflow === mainSlug ? node : `${workflow}/${node}`;
  const stage = { mocks: new Script(testCase.mocks), nameOf, requests: new Map<string, Json[]>() };
  const folder = await fs.mkdtemp(path.join(os.tmpdir(), 'sheaf-test-'));
  const { pool, log } = shared;
  const app = await openApp({
    settings: readSettings(folder, {}),
    pool,
    log,
    clock,
    nodes: withStandIns(NODES, stage),
    advances: 'all',
  });
  try {
    const [{ workflow }] = (await applyForTest(app, files)) as [Saved];
    mainSlug = workflow.slug;
    await fillStores(app, testCase.stores);
    const { trigger, input = {} } = testCase;
    const { id } = await app.engine.start({
      workflow,
      trigger,
      input: { payload: input },
      document: document && (await addDocument(app, document)),
      mocks: true,
    });
    const decisions = new Script(testCase.reviews);
    await runToRest(app, clock, decisions, nameOf);
    const run = await app.history.record(app.defaultWorkspaceId, id);
    const steps = await stepsOf(app, nameOf, stage.requests);
    return { run, steps, stores: await storesOf(app), unasked: decisions.leftOver() };
  } finally {
    await app.close();
    await fs.rm(folder, { recursive: true, force: true });
  }
}

type NameOf = (run: { workflow: string }, node: string) => string;

/** Ends when nothing is left to do but wait for something that the case does not give. */
async function runToRest(
  app: App,
  clock: ManualClock,
  decisions: Script<Decision>,
  nameOf: NameOf,
): Promise<void> {
  const reviews = new Reviews(app);
  const seen = new Set<string>();
  for (;;) {
    const { wakeAt = null, owned = 0 } = (await app.db.read.first(selectNextEvent)) ?? {};
    if (owned > 0 || (wakeAt !== null && wakeAt <= clock.now())) {
      await pause(1);
      continue;
    }
    const pending = await reviews.list(
      app.defaultWorkspaceId,
      { id: '', name: '', role: 'admin' },
      { status: 'pending', limit: 1000 },
    );
    const review = pending.items.find(({ id }) => !seen.has(id));
    if (review) {
      seen.add(review.id);
      await decide(app, reviews, review, decisions.next(nameOf(review, review.node)));
    } else if (wakeAt === null) {
      return;
    } else {
      clock.advance(wakeAt - clock.now());
    }
  }
}

/** With nobody named, it is someone new whom the review allows. A named person is held to its rules. */
async function decide(
  app: App,
  reviews: Reviews,
  review: ReviewRecord,
  given: Decision | undefined,
): Promise<void> {
  if (!given) return;
  const { decision, by, ...details } = given;
  const [approver = 'reviewer'] = review.approvers ?? [];
  const actor = { id: by ?? review.id, name: by ?? approver, email: by ?? approver, role: 'reviewer' };
  await reviews[decision](app.defaultWorkspaceId, actor, review.id, details);
}

export async function allStepsOf(
  { history }: App,
  workspaceId: string,
  runId: string,
): Promise<StepRecord[]> {
  const { items } = await history.itemSteps(workspaceId, runId, { limit: Infinity });
  return [...(await history.record(workspaceId, runId)).steps, ...items];
}

async function stepsOf(app: App, nameOf: NameOf, requests: Map<string, Json[]>): Promise<Observed['steps']> {
  const steps: Observed['steps'] = new Map();
  const { items: runs } = await app.history.list(app.defaultWorkspaceId, { limit: 100_000 });
  for (const run of runs.reverse()) {
    for (const { node, status, payload, origin } of await allStepsOf(app, app.defaultWorkspaceId, run.id)) {
      if (origin === 'inherited') continue;
      const name = nameOf(run, node);
      const request = status === 'skipped' ? undefined : requests.get(name)?.shift();
      if (!steps.has(name)) steps.set(name, []);
      steps.get(name)?.push({ status, payload, ...(request !== undefined && { request }) });
    }
  }
  return steps;
}

async function storesOf({ stores, defaultWorkspaceId }: App): Promise<Observed['stores']> {
  const contents: Observed['stores'] = new Map();
  for (const store of await stores.list(defaultWorkspaceId)) {
    const entries = await listEntries(stores.reader(store), {}, () => true);
    contents.set(
      store.name,
      entries.map(({ key, entryId, value }) => ({ key, ...(entryId !== null && { entryId }), value })),
    );
  }
  return contents;
}
