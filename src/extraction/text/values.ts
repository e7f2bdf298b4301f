import type { Span } from '../../documents/layout/model.js';
import { overlaps, textOf } from '../../documents/layout/spans.js';
import type { PrintedDate } from './dates.js';
import { type DocumentText, hasCue } from './document.js';
import type { Slot } from './labels.js';

export interface PrintedCode extends Span {
  value: string;
  /** It is printed with spaces or brackets, so where it ends is less sure. */
  isSpaced: boolean;
}

const PART = String.raw`[\p{L}\d](?:[\p{L}\d_./-]*[\p{L}\d])?`;
const CODE = new RegExp(String.raw`^(?:[A-Z]{1,5}[-/]? (?=[A-Z]{0,3}\d))?${PART}`, 'u');
const MORE =
  /^(?:[()~+*][\w/-]+| ?[-/] ?[A-Z\d]*\d[A-Z\d]*| [A-Z\d/-]*\d[A-Z\d/-]*| [A-Z]$)+(?=$| \p{L}{2})/u;
const LONGEST_CODE = 40;

/** A reference such as `INV-2024/001` at the start of a slot. Dates, amounts and addresses are none. */
export function codeAt(text: DocumentText, slot: Slot): PrintedCode | undefined {
  const printed = textOf(slot);
  const first = CODE.exec(printed)?.[0];
  if (!first || !/\d/.test(first) || first.length > LONGEST_CODE) return undefined;
  const { dates, numbers } = text.on(slot.line);
  const head = { line: slot.line, start: slot.start, end: slot.start + first.length };
  const isOther = (other: Span) => other.start <= head.start && other.end >= head.end;
  const money = numbers.filter((number) => number.isPercent || (number.isMoney && !isCellNumber(number)));
  if (dates.some(isOther) || money.some(isOther) || /^[:@]\w/.test(printed.slice(first.length)))
    return undefined;
  const next = /^ \p{L}+/u.exec(printed.slice(first.length))?.[0] ?? '';
  if (first.length <= 3 && hasCue({ ...head, end: head.end + next.length }, 'days')) return undefined;
  // Away from its label, a number with words after it is a street or a town.
  if (slot.side !== 'inline' && /^\d+,? \p{Lu}\p{L}{2}/u.test(printed) && !/:/.test(printed))
    return undefined;
  const more = MORE.exec(printed.slice(first.length))?.[0] ?? '';
  const longer = { ...head, end: head.end + more.length };
  const span = dates.some((date) => overlaps(date, longer)) ? head : longer;
  return { ...span, value: textOf(span), isSpaced: span.end > head.end };
}

function isCellNumber(number: Span & { value: number }): boolean {
  return number.line.page.source === 'grid' && Number.isInteger(number.value);
}

/** A date at the start of a slot, or after no more than a weekday or a small word. */
export function dateAt(text: DocumentText, slot: Span): PrintedDate | undefined {
  const date = text.on(slot.line).dates.find(({ start, end }) => end > slot.start && start < slot.end);
  if (!date) return undefined;
  const lead = slot.line.text.slice(slot.start, date.start);
  const isLabelled = text.on(slot.line).labels.some((label) => isOwnLabel(label, slot, date));
  return /^(?:\p{L}{0,13}[., ]{0,2}|\d\d?:\d\d(?::\d\d)? ?(?:[AP]M )?)$/u.test(lead) && !isLabelled
    ? date
    : undefined;
}

function isOwnLabel(label: Span & { kinds: readonly string[] }, slot: Span, date: Span): boolean {
  const isConnective = label.kinds.includes('dated') || label.kinds.includes('payBy');
  return label.start >= slot.start && label.end <= date.start && !isConnective;
}
