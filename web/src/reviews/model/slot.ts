import type { FieldEvidenceRecord, ReviewField, ReviewRecord } from '../../../../src/api/reviews.js';
import { type Json, type Path, sameJson } from '../../../../src/core/json.js';
import { formatPath, parsePath, valueAt } from '../../../../src/core/path.js';
import { covers } from '../../../../src/core/path-pattern.js';
import { evidenceBase, patternOf } from './layout.js';
import { choiceLabel, isBlank, type Kind, kindFor, labelOf, misreading, textOf } from './values.js';

/** One value of the form: a field, or a cell of a table. */
export interface Slot {
  id: string;
  path: Path;
  label: string;
  kind: Kind;
  value: Json;
  original: Json;
  changed: boolean;
  editable: boolean;
  required: boolean;
  options: ReviewField['options'];
  evidence: FieldEvidenceRecord | undefined;
  /** Why it should be looked at. These stay after an edit, so that the form does not move. */
  doubts: string[];
  /** Why it cannot be approved as it is. */
  fault: string | undefined;
  meanings: Json[] | undefined;
}

export const mayDecide = ({ status, refusal }: ReviewRecord) => status === 'pending' && refusal === null;

export function mayChange(review: ReviewRecord, path: Path): boolean {
  const { editable, fields } = review;
  const open = editable && [...editable, ...fields.map((field) => field.path)];
  return mayDecide(review) && (open?.some((text) => covers(patternOf(text), path)) ?? true);
}

/** A check's paths start at whatever it was given, which is the extraction or the data as a whole. */
function doubtsByPath(review: ReviewRecord): Map<string, string[]> {
  const doubts = new Map<string, string[]>();
  for (const { kind, path: text, message, a, b } of review.reasons) {
    const path = text ? parsePath(text) : undefined;
    const place = (path ? [[...evidenceBase(review), ...path], path] : []).find((candidate) => {
      const value = valueAt(review.data, candidate);
      return value !== undefined && (kind !== 'reconcileMismatch' || sameJson(value, a));
    });
    const id = place ? formatPath(place) : kind === 'validationFailed' && text;
    const doubt =
      kind === 'reconcileMismatch'
        ? `It was compared with ${textOf(b, path) || 'nothing'}, and does not agree.`
        : message;
    if (id) doubts.set(id, [...new Set([...(doubts.get(id) ?? []), doubt])]);
  }
  return doubts;
}

function faultIn({ value, required, options, kind, changed }: Omit<Slot, 'fault' | 'meanings'>) {
  if (isBlank(value)) return required ? { fault: 'This is required.' } : undefined;
  if (!options) return changed ? misreading(kind, value) : undefined;
  return options.some((option) => sameJson(option.value, value))
    ? undefined
    : { fault: 'Choose one of the options.' };
}

/** `origin` is the path that the value had before rows were added and removed. A new row has none. */
export function slotMaker(review: ReviewRecord, data: Json) {
  const base = evidenceBase(review);
  const reasons = doubtsByPath(review);
  const evidenceByPath = new Map(Object.entries(review.evidence));
  const rules = review.fields.map((field) => ({ ...field, pattern: patternOf(field.path) }));

  function evidenceAt(origin: Path | undefined) {
    return origin && covers(base, origin)
      ? evidenceByPath.get(formatPath(origin.slice(base.length)))
      : undefined;
  }

  /** A value that was not verified is pointed out even where it is not what paused the run. */
  function doubtsAt(origin: Path | undefined, original: Json): string[] {
    if (!origin || review.status !== 'pending') return [];
    const evidence = evidenceAt(origin);
    const unsure = evidence?.verified === false && original !== null;
    return (
      reasons.get(formatPath(origin)) ??
      (unsure ? [evidence.reason ?? 'Nothing else on the document confirms it.'] : [])
    );
  }

  return (path: Path, origin: Path | undefined, example?: Json): Slot => {
    const value = valueAt(data, path) ?? null;
    const original = (origin && valueAt(review.data, origin)) ?? null;
    const own = rules.filter(({ pattern }) => pattern.length === path.length && covers(pattern, path));
    const options = own.find((rule) => rule.options)?.options;
    const label = labelOf(covers(base, path) ? path.slice(base.length) : path);
    const slot = {
      id: formatPath(path),
      path,
      label: options ? choiceLabel(label) : label,
      kind: kindFor(path, original ?? example ?? null),
      value,
      original,
      changed: !sameJson(value, original),
      editable: mayChange(review, path),
      required: own.some(({ required }) => required),
      options,
      evidence: evidenceAt(origin),
      doubts: doubtsAt(origin, original),
    };
    return { ...slot, fault: undefined, meanings: undefined, ...(mayDecide(review) && faultIn(slot)) };
  };
}
