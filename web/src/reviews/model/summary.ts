import type { ReviewReason, ReviewRecord } from '../../../../src/api/reviews.js';
import { isObject } from '../../../../src/core/json.js';
import { parsePath, valueAt } from '../../../../src/core/path.js';
import { plural } from '../../ui/format.js';
import { evidenceBase } from './layout.js';
import { labelOf, textOf } from './values.js';

export const titleOf = ({ document, workflow, node }: ReviewRecord) =>
  document?.name ?? `${workflow}: ${labelOf([node])}`;

/** A few values that tell one review from another. */
export function gistOf(review: ReviewRecord): string {
  const record = valueAt(review.data, evidenceBase(review));
  if (!isObject(record)) return Array.isArray(record) ? plural(record.length, 'item') : textOf(record);
  const { vendorName, invoiceNumber, total, currency } = record;
  const amount = total == null ? '' : `${textOf(total, ['total'])} ${textOf(currency)}`.trim();
  const usual = [textOf(vendorName), amount, textOf(invoiceNumber)].filter(Boolean);
  if (usual.length > 1) return usual.join(' · ');
  const plain = Object.entries(record).filter(([, value]) => typeof value !== 'object');
  return plain
    .slice(0, 3)
    .map(([name, value]) => `${labelOf([name])}: ${textOf(value, [name])}`)
    .join(' · ');
}

export const isAboutReading = ({ kind }: ReviewReason) => kind === 'unverified' || kind === 'lowConfidence';

export const pathLabel = (text: string) => labelOf(parsePath(text) ?? [text]);

/** The source of a condition that gave no message of its own. */
export const bareRuleOf = ({ kind, message }: ReviewReason) =>
  kind === 'condition' ? /^This holds: (.*)/s.exec(message)?.[1] : undefined;

/** What the workflow's conditions say in their own words, such as that an invoice came before. */
export const messagesOf = ({ reasons }: ReviewRecord) => [
  ...new Set(
    reasons
      .filter((reason) => reason.kind === 'condition' && !bareRuleOf(reason))
      .map(({ message }) => message),
  ),
];

/** Every other kind of reason that the review has, each in a few words. */
export function causesOf({ reasons }: ReviewRecord): { text: string; color: string }[] {
  const count = (kind: ReviewReason['kind']) => reasons.filter((reason) => reason.kind === kind).length;
  const unsure = new Set(reasons.filter(isAboutReading).map(({ path }) => path)).size;
  const [differences, failures] = [count('reconcileMismatch'), count('validationFailed')];
  return [
    differences > 0 && { text: plural(differences, 'difference'), color: 'red' },
    failures > 0 && { text: plural(failures, 'failed check'), color: 'red' },
    unsure > 0 && { text: plural(unsure, 'doubtful field'), color: 'yellow' },
    reasons.some(bareRuleOf) && { text: 'Meets a rule', color: 'blue' },
    count('always') > 0 && { text: 'Always reviewed', color: 'gray' },
  ].filter((cause) => cause !== false);
}
