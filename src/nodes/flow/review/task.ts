import type { ReviewField, ReviewReason, ReviewRecord } from '../../../api/reviews.js';
import type { DocumentRecord } from '../../../api/runs.js';
import { SheafError } from '../../../core/errors.js';
import { isObject, type Json, kindOf } from '../../../core/json.js';
import { parsePattern } from '../../../core/path-pattern.js';
import type { StepContext } from '../../../engine/step-context.js';
import { textOf } from '../../../expressions/template.js';
import { type Check, reasonsFor } from '../../../reviews/reasons.js';
import type { ReviewTask } from '../../../reviews/task.js';
import type { Step } from '../../../runs/step.js';
import type { ReviewConfig } from './config.js';

type Context = StepContext<ReviewConfig>;

function toCheck({ type, step }: { type: string; step: Step }): Check {
  const slot = step.metadata[type];
  return { node: step.node, type, payload: step.payload, metadata: isObject(slot) ? slot : {} };
}

/** A review that let the run through unseen settles no doubt, so the search goes on past it. */
export function reasonsToPause(context: Context): ReviewReason[] {
  const { when, paths, threshold } = context.config;
  const wasDecided = (type: string, step: Step) =>
    type === 'review' && Boolean(toCheck({ type, step }).metadata.by);
  const checks = context
    .upstream(wasDecided)
    .filter(({ step }) => step.status === 'completed')
    .map(toCheck);
  const focus = { paths: paths?.map((text) => parsePattern(text) ?? [text]), threshold };
  return [when].flat().flatMap((cause): ReviewReason[] => {
    const own = { node: null, path: null };
    if (cause === 'always')
      return [{ kind: 'always', ...own, message: 'Every run is reviewed at this step.' }];
    if (typeof cause === 'string') return reasonsFor(cause, checks, focus);
    if (!cause.condition.holds(context.scope)) return [];
    const message = cause.message?.renderText(context.scope) || `This holds: ${cause.condition.source}`;
    return [{ kind: 'condition', ...own, message }];
  });
}

export function renderTask(context: Context, data: Json, reasons: ReviewReason[]): ReviewTask {
  const { config, scope } = context;
  const upstream = context
    .upstream()
    .filter(({ step }) => step.status === 'completed')
    .map(toCheck);
  const extraction = upstream.find(({ type }) => type === 'extract');
  const approvers =
    config.approvers?.map((approver) => approver.renderIdentity(scope, 'approvers').trim()) ?? null;
  const { notify } = config;
  return {
    data,
    instructions: config.instructions?.renderText(scope) || null,
    pages: context.pages ?? null,
    related: gatheredDocuments(upstream).filter(({ document }) => document.id !== context.run.document?.id),
    reasons,
    approvers,
    excluded: upstream.flatMap(({ node, metadata: { byId } }) =>
      config.notBy?.includes(node) && byId ? [String(byId)] : [],
    ),
    editable: config.editable ?? null,
    fields: config.fields.map(({ path, options, required }) => ({
      path,
      required,
      options: options && toOptions(options.render(scope), path),
    })),
    notify: notify
      ? {
          connection: notify.connection,
          to:
            notify.to?.map((to) => to.renderIdentity(scope, 'notify.to')) ??
            approvers?.filter((name) => name.includes('@')) ??
            [],
          remindAfterSeconds: notify.remindAfterSeconds ?? null,
        }
      : null,
    extraction: extraction
      ? ({ data: extraction.payload, metadata: extraction.metadata } as ReviewTask['extraction'])
      : null,
  };
}

function gatheredDocuments(upstream: Check[]): ReviewRecord['related'] {
  return upstream
    .flatMap(({ type, metadata: { documents } }) =>
      type === 'correlate' && isObject(documents) ? Object.entries(documents) : [],
    )
    .flatMap(([role, held]) =>
      [held]
        .flat()
        .filter(isObject)
        .map((document) => ({ role, document: document as DocumentRecord })),
    );
}

function toOptions(list: Json, path: string): ReviewField['options'] {
  if (!Array.isArray(list))
    throw new SheafError('not_a_list', `The options for "${path}" must be a list, not ${kindOf(list)}.`);
  return list.map((option) => {
    const { value, label, id, name } = isObject(option) ? option : {};
    if (value !== undefined) return { value, label: textOf(label ?? value) };
    return id === undefined
      ? { value: option, label: textOf(option) }
      : { value: id, label: textOf(name ?? id) };
  });
}
