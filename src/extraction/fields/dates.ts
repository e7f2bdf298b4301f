import type { Line, Span } from '../../documents/layout/model.js';
import { phraseOf, textOf } from '../../documents/layout/spans.js';
import { Finding } from '../findings.js';
import { daysBetween, type PrintedDate } from '../text/dates.js';
import { type DocumentText, hasCue, wholeLine } from '../text/document.js';
import { type Label, labelledValue } from '../text/labels.js';
import { means } from '../text/lexicon.js';
import { dateAt } from '../text/values.js';
import { COLUMNS, MONEY_WORDS, TITLES } from '../vocabulary/lexicons.js';
import type { LabelKind } from '../vocabulary/vocabulary.js';
import { type Candidate, choose, isLateRow } from './candidates.js';
import { type DateOrder, dateDoubt, settleDateOrder } from './date-order.js';
import { labelScore } from './references.js';

type Scores = Partial<Record<LabelKind, number>>;
type Labelled = Map<PrintedDate, Label<LabelKind>[]>;

const ISSUE_DATE: Record<'invoice' | 'order' | 'slip', Scores> = {
  invoice: { invoiceDate: 10, date: 7.5, paymentDate: 4, orderDate: 2.5, deliveryDate: 1.5 },
  order: { orderDate: 10, invoiceDate: 8, date: 7.5 },
  slip: { invoiceDate: 9, date: 7.5, deliveryDate: 7, orderDate: 1.5 },
};
const DATE_LABELS: LabelKind[] = [
  'invoiceDate',
  'date',
  'dated',
  'dueDate',
  'payBy',
  'orderDate',
  'deliveryDate',
  'paymentDate',
  'otherDate',
  // A sort code looks like a date.
  'routingNumber',
];
const RANGE = /^\s*(?:[-–—~]|to|bis|au|al|a|t\/m|tot|through|thru)\s*$/i;
const LONGEST_TERMS_DAYS = 366;

export interface Dates {
  issued: Finding<string> | undefined;
  due: Finding<string> | undefined;
  order: DateOrder;
}

interface Context {
  kind: keyof typeof ISSUE_DATE;
  /** The document's own number, which its date often follows. */
  number: Finding<string> | undefined;
  itemLines: ReadonlySet<Line>;
  /** What a reviewer's correction showed. */
  taughtOrder: DateOrder['order'] | undefined;
}

export function readDates(text: DocumentText, context: Context): Dates {
  const labelled = labelsByDate(text);
  // An export repeats the document's dates in columns of the item table.
  const isNamed = (date: PrintedDate) =>
    labelled
      .get(date)
      ?.some(
        (label) => means(label, 'invoiceDate', 'dueDate', 'payBy', 'orderDate') || isInSideBar(label, date),
      );
  const dates = text.dates.filter((date) => !context.itemLines.has(date.line) || isNamed(date));
  const issued = best(dates, (date) => issueScore(text, date, labelled, context));
  const due = best(dates, (date) => dueScore(text, date, labelled));
  const settled = settleDateOrder(text, issued?.spans[0] as PrintedDate, due?.spans[0] as PrintedDate);
  const order =
    context.taughtOrder && !settled.isSettled ? { order: context.taughtOrder, isSettled: true } : settled;
  const found = { issued: inOrder(issued, order), due: inOrder(due, order), order };
  const days = found.issued && found.due ? daysBetween(found.issued.value, found.due.value) : 0;
  if (days >= 0 && days <= LONGEST_TERMS_DAYS) return found;
  const doubt = 'The due date does not fit the date of issue.';
  return { issued: found.issued?.doubted(doubt), due: found.due?.doubted(doubt), order };
}

function best(dates: PrintedDate[], scoreOf: (date: PrintedDate) => number) {
  const candidates = dates.map((date): Candidate => ({ value: date.dmy, span: date, score: scoreOf(date) }));
  return choose(candidates.filter((candidate) => candidate.score > 0));
}

function inOrder(finding: Finding<string> | undefined, order: DateOrder) {
  if (!finding) return undefined;
  const date = finding.spans[0] as PrintedDate;
  const doubt = dateDoubt(date, order);
  return new Finding(date[order.order], [date], doubt ?? finding.doubt, doubt ? 0.5 : finding.confidence);
}

function labelsByDate(text: DocumentText): Labelled {
  const labelled: Labelled = new Map();
  for (const label of text.labelled(...DATE_LABELS)) {
    const isConnective = label.kinds.every((kind) => kind === 'dated' || kind === 'payBy');
    const found = labelledValue(label, (slot) => {
      const date = isConnective && slot.side !== 'inline' ? undefined : dateAt(text, slot);
      return date && { date };
    });
    if (!found) continue;
    // A label on the date's own line outranks one that merely stands above it.
    const others = labelled.get(found.date) ?? [];
    const kept = found.side === 'below' ? others : others.filter((other) => other.line === label.line);
    labelled.set(found.date, [...kept, label]);
  }
  return labelled;
}

function issueScore(text: DocumentText, date: PrintedDate, labelled: Labelled, context: Context): number {
  const labels = (labelled.get(date) ?? []).filter((label) => label.standsAlone || !means(label, 'date'));
  const naming = labels.filter((label) => !means(label, 'dated'));
  const { line } = date;
  // Of two dates with the same label, the one higher up is the document's own.
  const height = line.page === text.pages[0] ? 1 - line.box[1] / line.page.height : 0;
  if (isInRange(text, date)) return 0.2;
  if (naming.length > 0) {
    const score = Math.max(...naming.map((label) => labelScore(label, ISSUE_DATE[context.kind], text)));
    return score > 0 ? (isInRow(text, date, naming) ? score / 3 : score) + height / 2 : 0;
  }
  return placeScore(date, labelled.has(date), labels.length > 0, context.number, height);
}

function placeScore(
  date: PrintedDate,
  isLabelled: boolean,
  isIntroduced: boolean,
  own: Finding<string> | undefined,
  height: number,
): number {
  const { line } = date;
  const number = own?.spans[0];
  if (number?.line === line && date.start > number.end && date.start - number.end < 14)
    return isIntroduced && (!own?.doubt || line.page.source === 'ocr') ? 9 : 6;
  // Letters are dated with the place first.
  if (/(?:^|\t)\p{Lu}[\p{L} .-]{2,25}, (?:\p{Ll}{2,3} )?$/u.test(line.text.slice(0, date.start)))
    return 5.5 + height;
  const wordsBefore = line.text.slice(0, date.start).split('\t').at(-1)?.split(' ').length ?? 0;
  return (wordsBefore > 4 || isLabelled ? 1.5 : 2.5) + 1.5 * height;
}

/** Beside an amount, under a bare "Date" or after the totals, it is the day of a service or of an older invoice. */
function isInRow(text: DocumentText, date: PrintedDate, labels: Label<LabelKind>[]): boolean {
  const { line } = date;
  if (labels.some((label) => label.line === line) || !text.on(line).numbers.some(({ isMoney }) => isMoney))
    return false;
  return isLateRow(text, line) || labels.every((label) => means(label, 'date') && !isInSideBar(label, date));
}

/** A bare "Date" over a date may stand beside the items without being one of their headings. */
function isInSideBar(label: Label<LabelKind>, date: PrintedDate): boolean {
  const headings = label.line.phrases.filter((phrase) => COLUMNS.in(phrase).length > 0);
  return means(label, 'date') && label.line !== date.line && label.start === 0 && headings.length < 2;
}

function isInRange(text: DocumentText, date: PrintedDate): boolean {
  const between = (a: Span, b: Span) => a.end <= b.start && RANGE.test(a.line.text.slice(a.end, b.start));
  return text.on(date.line).dates.some((other) => between(date, other) || between(other, date));
}

function dueScore(text: DocumentText, date: PrintedDate, labelled: Labelled): number {
  const labels = (labelled.get(date) ?? []).filter((label) => means(label, 'dueDate', 'payBy'));
  if (isInRange(text, date)) return 0;
  if (labels.length === 0) return isDueInProse(text, date, labelled) || endsTerms(date, labelled) ? 4 : 0;
  const isNamed = labels.some((label) => means(label, 'dueDate'));
  if (!isNamed && !isAboutPaying(date.line)) return 0;
  const isAlone = labels.some((label) => label.standsAlone);
  // A service or a return can be "due" too.
  if (!isAlone && labels.every(isDueOfOther)) return 3;
  const score = isNamed ? 10 - (isAlone ? 0 : 2) : 5;
  return score - (earnsDiscount(text, date) ? Math.min(6, score - 0.5) : 0);
}

/** "We will debit your account on …", and "… ist am 3.4.2023 fällig", where the label comes last. */
function isDueInProse(text: DocumentText, date: PrintedDate, labelled: Labelled): boolean {
  if (labelled.get(date)?.some((label) => !means(label, 'dated'))) return false;
  const phrase = phraseOf(date);
  const { labels, dates } = text.on(date.line);
  if (phrase.words.length < 5 || dates.at(-1) !== date) return false;
  return (
    hasCue(phrase, 'directDebit') ||
    labels.some((label) => label.phrase === phrase && means(label, 'dueDate'))
  );
}

function isDueOfOther(label: Label<LabelKind>): boolean {
  const before = { ...label.phrase, end: label.start };
  return textOf(label).length <= 3 && MONEY_WORDS.in(before).length + TITLES.in(before).length === 0;
}

/** "30 days (17.04.2024)". */
function endsTerms(date: PrintedDate, labelled: Labelled): boolean {
  const phrase = phraseOf(date);
  if (labelled.get(date)?.some((label) => !means(label, 'dated')) || date.end < phrase.end - 2) return false;
  return hasCue({ ...phrase, end: date.start }, 'days') && !hasCue(phrase, 'earlyPayment');
}

function isAboutPaying(line: Line): boolean {
  const lines = [line, line.page.lines[line.index - 1] ?? line].map(wholeLine);
  return lines.some(
    (span) =>
      hasCue(span, 'days', 'bank', 'directDebit', 'earlyPayment') ||
      MONEY_WORDS.in(span).some((hit) => means(hit, 'due', 'paid', 'amount', 'total', 'grand', 'net')),
  );
}

/** Where a discount is offered for paying early, the earlier of the dates is its deadline. */
function earnsDiscount(text: DocumentText, date: PrintedDate): boolean {
  const near = date.line.page.lines.slice(Math.max(0, date.line.index - 1), date.line.index + 2);
  if (!near.some((line) => hasCue(wholeLine(line), 'earlyPayment') && line.text.includes('%'))) return false;
  return near.some((line) => text.on(line).dates.some((other) => other.dmy > date.dmy));
}
