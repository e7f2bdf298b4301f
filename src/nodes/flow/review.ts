import { newId } from '../../core/ids.js';
import type { Json } from '../../core/json.js';
import { checkedJson } from '../../core/payload.js';
import { DEFAULT_PORT } from '../../definition/file.js';
import { defineNode, type Waiting } from '../../engine/node.js';
import type { StepContext } from '../../engine/step-context.js';
import { closeReview, getReview, insertReview } from '../../reviews/review-rows.js';
import { type ReviewTask, reviewSignal, type Verdict } from '../../reviews/task.js';
import { approverFaults, type ReviewConfig, reviewConfig } from './review/config.js';
import { reasonsToPause, renderTask } from './review/task.js';
import { secondsFrom } from './timeouts.js';

const UNDECIDED = { by: null, at: null, note: null, changes: [] };

export const reviewNode = defineNode({
  type: 'review',
  kind: 'local',
  category: 'action',
  label: 'Review',
  description:
    'Asks a person. The default port gives the approved data, or the data as it came if there was no cause to ask. The metadata is {by, at, note, changes}.',
  inDryRun: 'Passes straight through, and shows the reasons for which it would have paused.',
  config: reviewConfig,
  ports: () => [DEFAULT_PORT, 'rejected', 'timeout'],
  *check({ notBy = [], notify, assignee, approvers }, surroundings) {
    for (const [index, name] of notBy.entries()) {
      const type = surroundings.node(name)?.type;
      if (type && type !== 'review')
        yield { path: ['notBy', index], message: `must name a review, but "${name}" is not one` };
    }
    yield* approverFaults(approvers);
    const hasAddress = approvers?.some(({ constant, source }) => !constant || String(source).includes('@'));
    if (notify && !notify.to && !assignee && !hasAddress) {
      yield {
        path: ['notify'],
        message: 'has nobody to tell. Give notify.to, an assignee, or approvers by their email addresses',
      };
    }
  },
  async run(context) {
    const data = context.config.data ? context.config.data.render(context.scope) : context.input;
    const reasons = reasonsToPause(context);
    if (reasons.length === 0) return { payload: data, metadata: UNDECIDED };
    const task = renderTask(context, data, reasons);
    if (!context.run.dryRun) return open(context, task);
    return {
      payload: data,
      metadata: { ...UNDECIDED, dryRun: true, reasons: JSON.parse(JSON.stringify(reasons)) },
    };
  },
  async resume({ tx, now, run, services }, { signals, state }) {
    const id = String(state);
    if (signals) {
      const { approved, data, ...decision } = signals[0] as unknown as Verdict;
      return { payload: data, port: approved ? DEFAULT_PORT : 'rejected', metadata: { id, ...decision } };
    }
    await closeReview(tx, id, 'timed_out', now);
    const { data } = services.codec.decode<ReviewTask>((await getReview(tx, run.workspaceId, id)).task);
    return { payload: data, port: 'timeout', metadata: { id, ...UNDECIDED } };
  },
  async abandon({ tx, now }, state) {
    await closeReview(tx, String(state), 'cancelled', now);
  },
});

async function open(context: StepContext<ReviewConfig>, task: ReviewTask): Promise<Waiting> {
  const { config, run, now, services } = context;
  checkedJson(task.data as Json, 'The data to review');
  const id = newId();
  const until = secondsFrom(now, config.timeoutSeconds);
  await context.ensureRunRow();
  await insertReview(context.tx, {
    id,
    workspace_id: run.workspaceId,
    workflow_id: run.workflowId,
    run_id: run.id,
    node: context.node,
    document_id: run.document?.id ?? null,
    status: 'pending',
    sealed: Number(run.sealed),
    assignee: config.assignee?.renderText(context.scope).replaceAll('\0', '').trim().toLowerCase() || null,
    created_at: now,
    due_at: until ?? null,
    closed_at: null,
    notice_at: task.notify ? now : null,
    notices: 0,
    task: services.codec.encode(task, run.sealed),
    draft: null,
    decision: null,
  });
  return { wait: { until, signals: [reviewSignal(id)], yieldsPlace: true, state: id }, metadata: { id } };
}
