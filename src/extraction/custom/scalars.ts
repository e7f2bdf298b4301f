import type { Span } from '../../documents/layout/model.js';
import { textOf } from '../../documents/layout/spans.js';
import { numberFinding } from '../amounts/number-finding.js';
import { choose } from '../fields/candidates.js';
import { type DateOrder, dateDoubt } from '../fields/date-order.js';
import { Finding } from '../findings.js';
import type { DocumentText } from '../text/document.js';
import { type Label, labelledValue, labelsOn, type Slot } from '../text/labels.js';
import { keyOf, means } from '../text/lexicon.js';
import { tickedOption, yesOrNo } from '../text/ticks.js';
import { dateAt } from '../text/values.js';
import type { Property } from './property.js';
import { continuationOf, isWrapped } from './wrapping.js';

export interface Source {
  text: DocumentText;
  dateOrder: DateOrder;
}

const BOUND = /[<>≤≥~≈±]/;
const REST_OF_RANGE = /^ ?(?:[-–…]|to|bis|à) ?[-−]?\d/;

/** The value of a property's type with which a span begins. */
export function typedValue(
  { text, dateOrder }: Source,
  span: Span,
  { type, schema }: Property,
): Finding | undefined {
  if (type === 'date') {
    const date = dateAt(text, span);
    return date && new Finding(date[dateOrder.order], [date], dateDoubt(date, dateOrder));
  }
  if (type === 'number' || type === 'integer') {
    const number = text.numbersIn(span).find(({ start }) => start <= span.start + 4);
    const fits = number && (type === 'number' || Number.isInteger(number.value));
    return fits ? numberFinding(number, rangeDoubt(span, number)) : undefined;
  }
  const printed = tickedOption(textOf(span).replaceAll('\t', ' '));
  if (printed === undefined) return undefined;
  if (type === 'boolean') {
    const answer = yesOrNo(printed);
    return answer === undefined ? undefined : new Finding(answer, [span], undefined);
  }
  if (!Array.isArray(schema.enum)) return new Finding(printed, [span], undefined);
  const option = schema.enum.find((each) => typeof each === 'string' && keyOf(each) === keyOf(printed));
  return typeof option === 'string' ? new Finding(option, [span], undefined) : undefined;
}

function rangeDoubt({ line, start, end }: Span, number: Span): string | undefined {
  const isRange =
    BOUND.test(line.text.slice(start, number.start)) || REST_OF_RANGE.test(line.text.slice(number.end, end));
  return isRange ? 'A bound or a range is printed, not one number.' : undefined;
}

function withContinuation(finding: Finding, side: Slot['side']): Finding {
  const first = finding.spans[0] as Span;
  const more = continuationOf(first, side);
  if (!more[0]) return finding;
  const value = [finding.value, ...more.map(({ text }) => text)].join(' ');
  const doubt = isWrapped(first, more[0]) ? undefined : 'The lines under its first may be no part of it.';
  return new Finding(value, [...finding.spans, ...more], finding.doubt ?? doubt);
}

/** Text ends where the next label begins, and another label is no value. */
export function upToNextLabel(text: DocumentText, span: Span): Span | undefined {
  const printed = textOf(span);
  const colon = printed.search(/:(?:\s|$)/);
  const known = text
    .on(span.line)
    .labels.find(
      ({ start, end }) =>
        start >= span.start &&
        end <= span.end &&
        (end === span.start + colon || (start === span.start && end === span.end && end - start > 6)),
    );
  const cut = known ? known.start - span.start : printed.slice(0, Math.max(0, colon)).lastIndexOf(' ') + 1;
  if (!known && colon < 0) return span;
  const kept = printed.slice(0, cut).replace(/[\s,;|·•-]+$/, '');
  return kept === '' ? undefined : { ...span, end: span.start + kept.length };
}

/** Every value that stands by one of the property's labels, with what that label is worth. */
export function labelledValues(source: Source, property: Property): { finding: Finding; score: number }[] {
  const { text } = source;
  const labels = text.lines.flatMap((line) => labelsOn(line, property.lexicon));
  return labels.flatMap((label) => {
    const found = labelledValue(label, (slot) => {
      const span = property.type === 'string' ? upToNextLabel(text, slot) : slot;
      const finding = span && typedValue(source, span, property);
      const isFreeText = property.type === 'string' && !property.schema.enum;
      return finding && { finding: isFreeText ? withContinuation(finding, slot.side) : finding };
    });
    const score = found
      ? scoreOf(label, found.side === 'inline' ? textOf(found.finding.spans[0] as Span) : undefined, text)
      : 0;
    return found && score > 0 ? { finding: found.finding, score } : [];
  });
}

function scoreOf(label: Label<'given' | 'named'>, inline: string | undefined, text: DocumentText): number {
  const isPartOfLonger = text
    .on(label.line)
    .labels.some(
      ({ start, end }) => start <= label.start && end >= label.end && end - start > label.end - label.start,
    );
  const hasColon = /^\.? ?[:#]/.test(label.line.text.slice(label.end));
  // With no colon and no figure after it, the word may only begin a sentence or a longer label.
  const runsOn = inline !== undefined && !hasColon && !/^\S*\d/.test(inline);
  if (isPartOfLonger || (runsOn && (!label.standsAlone || /^\p{Ll}/u.test(inline)))) return 0;
  return (means(label, 'given') ? 10 : 8) - (label.standsAlone ? 0 : 4) - (runsOn ? 3.5 : 0);
}

export function readScalar(source: Source, property: Property): Finding | undefined {
  const values = labelledValues(source, property);
  const chosen = choose(
    values.map(({ finding, score }) => ({
      value: String(finding.value),
      span: finding.spans[0] as Span,
      score,
      doubt: finding.doubt,
    })),
  );
  const winner = values.find(({ finding }) => finding.spans[0] === chosen?.spans[0]);
  return winner?.finding.doubted(chosen?.doubt);
}
