import type { Json } from '../../../../src/core/json.js';
import { sentence } from '../../ui/format.js';

const AS_WRITTEN = new Map([
  ['lastN', 'Last N'],
  ['one', 'One entry'],
  ['all', 'All entries'],
  ['quickbooks', 'QuickBooks'],
]);
const INITIALS = /^(pdf|png|jpeg|webp|tiff|docx|xlsx|csv|eml|xml|json|ai|[A-Z]+)$/;

export function choiceLabel(value: Json): string {
  const text = String(value);
  return AS_WRITTEN.get(text) ?? (INITIALS.test(text) ? text.toUpperCase() : sentence(text));
}

/** A value that is not among the choices is listed too, so that the control never shows another in its place. */
export function choicesOf(values: readonly Json[], current?: Json, labelOf = choiceLabel) {
  const all = current === undefined || values.includes(current) ? values : [...values, current];
  return all.map((value) => ({ value: String(value), label: labelOf(value) }));
}

/** "Cases" holds a "case". */
export function singular(label: string): string {
  const lower = label.toLowerCase();
  if (!lower.endsWith('s')) return 'item';
  return lower.replace(/(?<=ss)es$|s$/, '');
}
