import type { FieldEvidenceRecord, ReviewReason } from '../api/reviews.js';
import { isObject, type Json, type JsonObject, type Path } from '../core/json.js';
import { formatPath, parsePath } from '../core/path.js';
import { covers, matchesIn } from '../core/path-pattern.js';

export const DOUBTS = ['lowConfidence', 'unverified', 'validationFailed', 'reconcileMismatch'] as const;
export type Doubt = (typeof DOUBTS)[number];

/** A step upstream of a review. */
export interface Check {
  node: string;
  type: string;
  payload: Json;
  metadata: JsonObject;
}

export interface Focus {
  /** Only these fields of an extraction count. */
  paths: Path[] | undefined;
  threshold: number;
}

type Finding = Omit<ReviewReason, 'kind' | 'node'>;

const FINDERS: Record<Doubt, { type: string; find(check: Check, focus: Focus): Finding[] }> = {
  lowConfidence: { type: 'extract', find: lowConfidence },
  unverified: { type: 'extract', find: unverified },
  validationFailed: {
    type: 'validation',
    find: ({ metadata }) => (metadata.valid === false ? listed(metadata.errors, 'A check failed.') : []),
  },
  reconcileMismatch: {
    type: 'reconcile',
    find: ({ metadata }) =>
      metadata.matched === false ? listed(metadata.differences, 'The two sides differ.') : [],
  },
};

export function reasonsFor(kind: Doubt, checks: Check[], focus: Focus): ReviewReason[] {
  const { type, find } = FINDERS[kind];
  return checks
    .filter((check) => check.type === type)
    .flatMap((check) => find(check, focus).map((finding) => ({ kind, node: check.node, ...finding })));
}

function evidenceInFocus({ metadata }: Check, { paths }: Focus): [string, FieldEvidenceRecord][] {
  const all = Object.entries((metadata.fields ?? {}) as Record<string, FieldEvidenceRecord>);
  return all.filter(([path]) => paths?.some((pattern) => covers(pattern, parsePath(path) ?? [path])) ?? true);
}

function lowConfidence(check: Check, focus: Focus): Finding[] {
  return evidenceInFocus(check, focus)
    .filter(([, { confidence, verified }]) => !verified && confidence < focus.threshold)
    .map(([path, { reason }]) => ({ path, message: reason ?? 'It was read with low confidence.' }));
}

function unverified(check: Check, focus: Focus): Finding[] {
  const evidence = evidenceInFocus(check, focus);
  const findings = evidence
    .filter(([, { verified }]) => !verified)
    .map(
      ([path, { reason }]): Finding => ({
        path,
        message: reason ?? 'Nothing else on the document confirms it.',
      }),
    );
  const judged = new Map(evidence);
  for (const [path, value] of (focus.paths ?? []).flatMap((pattern) => [
    ...matchesIn(check.payload, pattern),
  ])) {
    const verified = judged.get(formatPath(path))?.verified;
    const absent = value === undefined || value === null || (Array.isArray(value) && value.length === 0);
    if (absent && verified !== false)
      findings.push({ path: formatPath(path), message: 'It was not found on the document.' });
    else if (verified === undefined && typeof value !== 'object')
      findings.push({ path: formatPath(path), message: 'Nothing confirms it.' });
  }
  return findings;
}

/** A check that failed is a reason even if it lists nothing. */
function listed(items: Json | undefined, fallback: string): Finding[] {
  const findings = (Array.isArray(items) ? items : []).filter(isObject).map(
    ({ path, message, a, b, severity }): Finding => ({
      path: typeof path === 'string' ? path : null,
      message: typeof message === 'string' ? message : fallback,
      a,
      b,
      severity: severity === 'block' || severity === 'warn' ? severity : undefined,
    }),
  );
  return findings.length > 0 ? findings : [{ path: null, message: fallback }];
}
