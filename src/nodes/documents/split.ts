import { SheafError } from '../../core/errors.js';
import type { ReceivedFile } from '../../documents/catalog.js';
import { defineNode, type Outcome } from '../../engine/node.js';
import { requireDocument } from '../../engine/outside-context.js';
import { type ChildReport, waitForChildren } from '../../engine/related-runs.js';
import type { StepContext } from '../../engine/step-context.js';
import { prepareReading } from './reading.js';
import { configFaults, splitConfig } from './split/config.js';
import { type Plan, planGroups } from './split/plan.js';
import { cutGroups, describePages } from './sub-document.js';

/** Kept with the wait, so it is a stored format. */
type Started = {
  groups: { pages: number[]; runId: string; documentId: string }[];
  leftOut: number[];
};

export const splitNode = defineNode({
  type: 'split',
  kind: 'outside',
  heavy: true,
  category: 'action',
  label: 'Split',
  preview: true,
  description:
    'Cuts the pages into groups. The nodes after it run once for each, as a child run on a document of its own, with {index, count, pages}. This run ends when they all have, with {count, groups}.',
  inDryRun: 'The child runs are dry runs too.',
  config: splitConfig,
  check: configFaults,
  prepare: (context) => prepareReading(context),
  async perform(request, context) {
    const plan = await planGroups(request, context);
    const whole = requireDocument(context.run);
    const files = await cutGroups(context.services, whole, plan.groups, request.options.password);
    // All the children begin in the step's own commit, so a crash can neither lose one nor start one twice.
    return (step) => step.tx.savepoint(() => startChildren(step, plan, files));
  },
  resume: (_, { signals = [], state }) => conclude(state as Started, signals as unknown as ChildReport[]),
});

async function startChildren(
  context: StepContext<unknown>,
  plan: Plan,
  files: ReceivedFile[],
): Promise<Outcome> {
  const { services, run, tx } = context;
  const whole = requireDocument(run);
  const started: Started = { groups: [], leftOut: plan.leftOut };
  for (const [index, pages] of plan.groups.entries()) {
    const file = files[index] as ReceivedFile;
    // A copy of the whole would be marked as a duplicate of the very file that it came from.
    const document =
      file.sha256 === whole.sha256
        ? whole
        : await services.documents.add(tx, run.workspaceId, file, { partOf: whole.id, dryRun: run.dryRun });
    const payload = { index, count: plan.groups.length, pages };
    const metadata = { ...payload, documentId: whole.id, reading: plan.reading };
    const runId = await context.runs.fork(index, { payload, metadata }, document);
    started.groups.push({ pages, runId, documentId: document.id });
  }
  const { credits } = plan;
  if (started.groups.length === 0) return { ...conclude(started, []), credits };
  const children = started.groups.map(({ runId }) => runId);
  return { wait: waitForChildren(children, started), metadata: started, credits };
}

function conclude({ groups, leftOut }: Started, reports: ChildReport[]) {
  const ended = groups.map((group, at) => ({ ...group, status: reports[at]?.status ?? null }));
  const metadata = { groups: ended, leftOut };
  const unfinished = reports.filter(({ status }) => status !== 'completed');
  const [first] = unfinished;
  if (first) {
    const part = describePages(groups[reports.indexOf(first)]?.pages ?? []);
    const { error } = first;
    const fate = error
      ? `failed${error.node ? ` at "${error.node}"` : ''}: ${error.message}`
      : 'was cancelled.';
    const message = `${unfinished.length} of ${reports.length} child runs did not complete. The run for ${part} ${fate}`;
    throw new SheafError(error?.code ?? 'child_cancelled', message, { metadata });
  }
  const results = groups.map((group, at) => ({ ...group, output: reports[at]?.output ?? null }));
  // The nodes after this one were the children's to run.
  return { payload: { count: groups.length, groups: results }, metadata, port: null };
}
