import type { ReviewChange, ReviewField } from '../api/reviews.js';
import { SheafError } from '../core/errors.js';
import { isObject, type Json, type Path, sameJson } from '../core/json.js';
import { differences } from '../core/json-diff.js';
import { formatPath } from '../core/path.js';
import { covers, matchesIn, parsePattern } from '../core/path-pattern.js';
import type { Actor, ReviewTask } from './task.js';

/** Why this actor may not decide, if they may not. Admins get no exception: the rule is there to bind everyone. */
export function refusalFor({ approvers, excluded }: ReviewTask, actor: Actor): string | null {
  if (actor.role === 'viewer') return 'Viewers cannot decide reviews.';
  if (excluded.includes(actor.id))
    return 'You decided an earlier review of this run, so someone else must decide this one.';
  const names = [actor.id, actor.email, actor.role].map((name) => name?.toLowerCase());
  if (approvers === null || approvers.some((approver) => names.includes(approver.toLowerCase()))) return null;
  return `Only these may decide this review: ${approvers.join(', ')}.`;
}

/** What an approval changes. Throws if it changes what it may not, or leaves a field without a fitting value. */
export function checkedChanges({ data: before, editable, fields }: ReviewTask, after: Json): ReviewChange[] {
  const changes = [...edits(before, after)];
  const open =
    editable &&
    [...editable, ...fields.map(({ path }) => path)].flatMap((text) => [parsePattern(text) ?? [text]]);
  const locked = changes.filter(({ path }) => open && !open.some((pattern) => covers(pattern, path)));
  const faults = [
    ...locked.map(({ path }) => `${formatPath(path) || 'The data'} may not be changed in this review.`),
    ...fields.flatMap((field) => fieldFaults(field, after)),
  ];
  if (faults.length > 0) throw new SheafError('invalid_review_data', faults.slice(0, 20).join(' '));
  return changes.map(({ path, from, to }) => ({ path: formatPath(path), from, to }));
}

function fieldFaults({ path: text, options, required }: ReviewField, data: Json): string[] {
  return [...matchesIn(data, parsePattern(text) ?? [text])].flatMap(([path, value]) => {
    const blank = value === undefined || value === null || (typeof value === 'string' && value.trim() === '');
    if (blank) return required ? [`${formatPath(path)} is required.`] : [];
    const offered = options?.some((option) => sameJson(option.value, value)) ?? true;
    return offered ? [] : [`${formatPath(path)} must be one of the options given.`];
  });
}

/** A property that is absent and one that is null count as the same, and a new object counts field by field. */
function* edits(
  before: Json | undefined,
  after: Json | undefined,
  base: Path = [],
): Generator<{ path: Path; from: Json; to: Json }> {
  for (const { path, from = null, to = null } of differences(before, after, base)) {
    if (from === null && isObject(to)) yield* edits({}, to, path);
    else if (from !== null || to !== null) yield { path, from, to };
  }
}
