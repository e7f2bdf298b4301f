import { conventionsOf } from '../../core/locale.js';
import { decimalMarkOf, readNumber } from '../../core/numbers.js';
import type { Line, Span } from '../../documents/layout/model.js';
import { textOf, wordsOf } from '../../documents/layout/spans.js';
import { CURRENCY } from '../vocabulary/currencies.js';

export type DecimalMark = '.' | ',';

export interface PrintedNumber extends Span {
  value: number;
  /** It has cents or a currency. */
  isMoney: boolean;
  isPercent: boolean;
  currency: string | undefined;
  /** Such as `1,234` on a document that does not show which mark it uses. */
  isAmbiguous: boolean;
}

const DIGITS = String.raw`\d{1,3}(?: \d{3}(?!\d))+(?:[.,]\d+)?|\d(?:[\d.,'’]{0,24}\d)?|[.]\d\d`;
const NUMBER = new RegExp(
  String.raw`(?<![\p{L}\d/#]|\d[.,:-]|\p{L}-)(?<open>\()?(?<minus>[-−–] ?)?(?:(?<before>${CURRENCY})\.? ?)?` +
    String.raw`(?<inner>[-−–(] ?)?(?<digits>${DIGITS})(?!\d|[.,:-]\d|(?<![.,]\d\d)/\d)(?<dash>[.,][-–]-?|/[-=])?(?<trailing>-(?![\p{L}\d]))?` +
    String.raw`(?: ?(?<percent>%)| ?(?<after>${CURRENCY})(?![\p{L}\d]))?(?<close> ?\))?(?<credit> ?CR\b)?`,
  'gu',
);
const CENTS = /[.,]\d\d$/;
const SHOWS_MARK = /\d[.,]\d\d(?![\d.,/-]?\d)/g;
/** A stray number in the other style, such as a version or a time, does not unsettle a document. */
const CLEAR_MAJORITY = 0.8;

/** The mark that the document's amounts use, or failing that the locale's. */
export function settleDecimalMark(
  lines: readonly Line[],
  locale: string | undefined,
): DecimalMark | undefined {
  const counts = { '.': 0, ',': 0 };
  for (const line of lines) {
    const text = line.page.source === 'grid' ? typedText(line) : line.text;
    for (const { 0: sample, index } of text.matchAll(SHOWS_MARK)) {
      const mark = decimalMarkOf([sample]);
      if (mark && !/\d[./]\d?$/.test(text.slice(Math.max(0, index - 3), index).replace(/\.\d\d$/, '')))
        counts[mark]++;
    }
  }
  const leader = counts['.'] >= counts[','] ? '.' : ',';
  if (counts[leader] > 0 && counts[leader] >= CLEAR_MAJORITY * (counts['.'] + counts[','])) return leader;
  return locale ? conventionsOf(locale)?.decimalMark : undefined;
}

/** A worksheet's real numbers say nothing about how its text was typed. */
function typedText(line: Line): string {
  const typed = line.phrases.filter((phrase) => phrase.words[0]?.value === undefined);
  return typed.map((phrase) => phrase.text).join('\t');
}

export function numbersIn(span: Span, mark: DecimalMark | undefined): PrintedNumber[] {
  const text = textOf(span);
  if (!/\d/.test(text)) return [];
  const numbers: PrintedNumber[] = [];
  for (const match of text.matchAll(NUMBER)) {
    const start = span.start + match.index;
    const number = toNumber(
      { line: span.line, start, end: start + match[0].length },
      match.groups ?? {},
      mark,
    );
    if (number && !isPartOfWord(number, text[match.index + match[0].length])) numbers.push(number);
  }
  return numbers;
}

/** `12A` and `250g` are no figures, while `5.30S` is an amount with its tax code. */
function isPartOfWord(number: PrintedNumber, next: string | undefined): boolean {
  return !number.isMoney && !number.isPercent && /[\p{L}]/u.test(next ?? '') && !/x/i.test(next ?? '');
}

function toNumber(span: Span, parts: Record<string, string | undefined>, mark: DecimalMark | undefined) {
  const digits = parts.digits as string;
  const exact = span.line.page.source === 'grid' ? wordsOf(span)[0]?.value : undefined;
  const size =
    exact === undefined ? sizeOf(digits, mark, span) : { value: Math.abs(exact), isAmbiguous: false };
  if (!size) return undefined;
  const currency = parts.before ?? parts.after;
  const isPercent = parts.percent !== undefined;
  const looksLikeMoney = CENTS.test(digits) || currency !== undefined || parts.dash !== undefined;
  const isMoney = !isPercent && (looksLikeMoney || exact !== undefined);
  const value = isNegative(parts, span, isMoney) ? 0 - size.value : size.value;
  // A long document has very many of these, and an object made by spreading is slower and larger.
  return {
    line: span.line,
    start: span.start,
    end: span.end,
    value,
    isMoney,
    isPercent,
    currency,
    isAmbiguous: size.isAmbiguous,
  };
}

function sizeOf(digits: string, mark: DecimalMark | undefined, span: Span) {
  const reading = readNumber(digits, { decimalMark: mark });
  if (reading.kind === 'ok') return { value: reading.value, isAmbiguous: false };
  // Three decimals are rare, so the mark more likely parts thousands.
  if (reading.kind === 'ambiguous') return { value: Math.max(...reading.candidates), isAmbiguous: true };
  // OCR confuses the two marks: 1.234.56.
  const isMisread = span.line.page.source === 'ocr' && /^\d{1,3}(?:[.,]\d{3})+[.,]\d\d$/.test(digits);
  return isMisread ? { value: Number(digits.replace(/\D/g, '')) / 100, isAmbiguous: false } : undefined;
}

function isNegative(parts: Record<string, string | undefined>, span: Span, isMoney: boolean): boolean {
  const inBrackets = (parts.open ?? parts.inner)?.startsWith('(') && parts.close !== undefined;
  if (inBrackets || parts.credit) return isMoney;
  if (parts.trailing || (parts.inner && !parts.inner.startsWith('('))) return true;
  // In "Shipping - 5.00" the dash only parts the words.
  const isSeparator = parts.minus?.length === 2 && span.line.text[span.start - 1] === ' ';
  return parts.minus !== undefined && !isSeparator;
}

export const cents = (value: number): number => Math.round(value * 100);
