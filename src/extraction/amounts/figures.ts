import type { Line, Phrase, Span } from '../../documents/layout/model.js';
import { beside, stacked } from '../../documents/layout/neighbours.js';
import { RIGHT_TO_LEFT } from '../../documents/layout/phrases.js';
import { phraseOf, textOf } from '../../documents/layout/spans.js';
import { type DocumentText, hasCue, wholeLine } from '../text/document.js';
import { means } from '../text/lexicon.js';
import type { PrintedNumber } from '../text/numbers.js';
import { CURRENCY_CODES } from '../vocabulary/currencies.js';
import { MONEY_WORDS } from '../vocabulary/lexicons.js';
import { headingOf, headingOfSum } from './column-labels.js';
import { lettersIn, meaningOf, type Role } from './roles.js';
import { netTaxAndGross, withoutGrossOfRates } from './row-sums.js';

/** An amount outside the item table, with one thing that it may be. */
export interface Figure {
  number: PrintedNumber;
  role: Role | 'none';
  /** How surely the label is this amount's and means that, from 0 to 1. */
  weight: number;
  label: Span | undefined;
  /** For a tax or a charge: the percentage and the base printed with it. */
  rate?: PrintedNumber | undefined;
  base?: PrintedNumber | undefined;
  /** The number's value is not the one that is printed in its place. */
  isWorkedOut?: true;
}

interface Run {
  label: Span | undefined;
  numbers: PrintedNumber[];
}

/** "of", "on", "aus": too short to begin a new label between two amounts. */
const LONGEST_CONNECTIVE = 4;
const HIGHEST_TAX_RATE = 30;

export function findFigures(text: DocumentText, itemLines: ReadonlySet<Line>): Figure[] {
  return withoutGrossOfRates(
    text.lines.filter((line) => !itemLines.has(line)).flatMap((line) => figuresOn(text, line)),
  );
}

function figuresOn(text: DocumentText, line: Line): Figure[] {
  const { numbers } = text.on(line);
  const amounts = numbers.filter((number) => number.isMoney || isBareAmount(number));
  if (amounts.length === 0) return [];
  return runsOf(line, amounts).flatMap((run) => {
    const from = run.label?.line === line ? Math.min(run.label.start, run.numbers[0]?.start ?? 0) : 0;
    const to = Math.max((run.numbers.at(-1)?.end ?? 0) + 2, run.label?.line === line ? run.label.end : 0);
    const nearby = numbers.filter(({ start }) => start >= from && start <= to);
    const breakdown = taxBreakdown(run, nearby);
    const rate = nearby.findLast((number) => number.isPercent);
    const rest = run.numbers.filter((number) => !breakdown.some((figure) => figure.number === number));
    const labelled = rest.flatMap((number) => figuresFor(text, number, run, rate));
    // Any two zeros in a row of totals pass for a rate and its tax.
    const others = breakdown[0]?.number.value ? labelled.filter((figure) => figure.role !== 'tax') : labelled;
    return [...breakdown, ...others, ...(breakdown.length > 0 ? [] : netTaxAndGross(run.label, run.numbers))];
  });
}

/** A whole number counts as an amount only where it ends its phrase, and is no code. */
function isBareAmount(number: PrintedNumber): boolean {
  const isTerms = /\bnet $/i.test(number.line.text.slice(0, number.start)) && number.value <= 120;
  return (
    !number.isPercent && !isTerms && number.end === phraseOf(number).end && !/^0\d|\d{8}/.test(textOf(number))
  );
}

/** Splits a line into labels, each with the amounts that follow it. */
function runsOf(line: Line, amounts: PrintedNumber[]): Run[] {
  const runs: Run[] = [];
  let from = 0;
  for (const number of amounts) {
    const label = taxNamedAfter(number) ?? labelBetween(line, from, number.start);
    const previous = runs.at(-1);
    if (previous && !label) previous.numbers.push(number);
    else runs.push({ label: label ?? labelOffLine(number), numbers: [number] });
    from = number.end;
  }
  return runs;
}

/** "Includes 9.49 VAT", "Including 9.49 in taxes". */
function taxNamedAfter(number: PrintedNumber): Span | undefined {
  const phrase = phraseOf(number);
  const connective = /^ (?:(?:in|of|de|di|an|aan) )?/.exec(number.line.text.slice(number.end))?.[0] ?? ' ';
  const start = number.end + connective.length;
  const next = number.line.text.indexOf(', ', start);
  const rest = { line: number.line, start, end: next < 0 ? phrase.end : Math.min(next, phrase.end) };
  const before = { line: number.line, start: phrase.start, end: number.start };
  // In a list, the word is said only before the first amount.
  const said = MONEY_WORDS.in(before).slice(textOf(before).endsWith(', ') ? 0 : -1);
  const isIncluded = before.end === before.start || said.some((word) => means(word, 'including'));
  if (!isIncluded || /\d(?![\d.,]* ?%)/.test(textOf(rest))) return undefined;
  const words = MONEY_WORDS.in(rest);
  return words.length === 1 &&
    words[0]?.start === rest.start &&
    means(words[0], 'tax') &&
    meaningOf(rest).purity > 0.9
    ? rest
    : undefined;
}

function labelBetween(line: Line, from: number, to: number): Span | undefined {
  for (const phrase of line.phrases.toReversed()) {
    const span = { line, start: Math.max(from, phrase.start), end: Math.min(to, phrase.end) };
    if (span.start >= span.end || isCount(phrase)) continue;
    if (lettersIn(textOf(span)) > LONGEST_CONNECTIVE || meaningOf(span).roles.length > 0) return span;
  }
  return undefined;
}

/** A row of totals may add up the quantities too, as in "5,400 pcs". */
function isCount(phrase: Phrase): boolean {
  const count = /^\d[\d.,' ]*(?=\p{L}+\.?$)/u.exec(phrase.text)?.[0];
  return !!count && phrase.start > 0 && hasCue({ ...phrase, start: phrase.start + count.length }, 'unit');
}

function labelOffLine(number: PrintedNumber): Span | undefined {
  const right = beside(phraseOf(number), 1);
  if (right && RIGHT_TO_LEFT.test(right.text)) return right;
  const left = beside(phraseOf(number), -1);
  return left && left.line !== number.line && lettersIn(left.text) > 2 ? left : undefined;
}

function figuresFor(
  text: DocumentText,
  number: PrintedNumber,
  run: Run,
  rate: PrintedNumber | undefined,
): Figure[] {
  const last = run.numbers.findLast((other) => other.isMoney) ?? run.numbers.at(-1);
  const sureness = (number.isMoney ? 1 : 0.6) * (number === last || isUnderCurrency(number) ? 1 : 0.5);
  const figures = run.label ? labelledFigures(number, run.label, sureness) : [];
  if (figures.length === 0 || run.numbers.length > 1)
    figures.push(...headedFigures(text, number, run.label ? 0.75 : 0.95));
  if (figures.length > 0) return figures.map((figure) => ({ ...figure, rate: figure.rate ?? rate }));
  if (!number.isMoney) return [];
  const heading = rate ? undefined : headingOf(number);
  const headed = heading && text.numbersIn(heading).find((each) => each.isPercent);
  return [{ number, role: 'none', weight: 0, label: run.label, rate: rate ?? headed }];
}

/** Totals may be given in two currencies side by side, and neither column then outranks the other. */
function isUnderCurrency(number: PrintedNumber): boolean {
  let above = stacked(number, -1, 2);
  for (let step = 0; above && /\d/.test(above.text) && step < 3; step++) above = stacked(above, -1, 2);
  return CURRENCY_CODES.includes(above?.text ?? '');
}

function headedFigures(text: DocumentText, number: PrintedNumber, sureness: number): Figure[] {
  const heading = headingOfSum(number) ?? headingOf(number);
  if (!heading) return [];
  const rate = text.numbersIn(heading).find((each) => each.isPercent);
  return labelledFigures(number, heading, number.isMoney ? sureness : 0.3).map((figure) => ({
    ...figure,
    rate,
  }));
}

function labelledFigures(number: PrintedNumber, label: Span, sureness: number): Figure[] {
  const { roles, purity } = meaningOf(label);
  // "VAT 123456" and "Payment terms 30" are no amounts.
  if (!number.isMoney && (purity < 0.9 || (roles[0] === 'tax' && /\d{6}/.test(textOf(number))))) return [];
  const weight = sureness * Math.min(1, 0.45 + purity);
  return roles.map((role, index) => ({ number, role, label, weight: index === 0 ? weight : weight / 2 }));
}

/** A rate, a base and the tax on it, in any order. The arithmetic tells which is which. */
function taxBreakdown(run: Run, nearby: PrintedNumber[]): Figure[] {
  const amounts = run.numbers.filter((number) => number.isMoney);
  if (amounts.length < 2 || amounts.length > 8 || !isAboutTax(run)) return [];
  const percents = nearby.filter((number) => number.isPercent);
  const rates =
    percents.length > 0 ? percents : nearby.filter(({ value }) => value >= 0 && value <= HIGHEST_TAX_RATE);
  for (const rate of rates) {
    const others = amounts.filter((number) => number !== rate);
    for (const base of others) {
      const tax = others.findLast(
        (number) => number !== base && isTaxOn(base.value, rate.value, number.value),
      );
      if (!tax || base.value === 0) continue;
      return [
        { number: tax, role: 'tax', weight: 1, label: run.label, rate, base },
        { number: base, role: 'base', weight: 1, label: run.label },
      ];
    }
  }
  return [];
}

function isAboutTax({ label, numbers }: Run): boolean {
  const { page, index } = (numbers[0] as PrintedNumber).line;
  const [role] = label ? meaningOf(label).roles : [];
  if (role === 'discount' || role === 'charge' || role === 'other' || role === 'withheld') return false;
  const lines = page.lines.slice(Math.max(0, index - 4), index + 1);
  return lines.some((line) => MONEY_WORDS.in(wholeLine(line)).some((hit) => means(hit, 'tax')));
}

/** Tax that was rounded line by line may be a few cents off. */
export function isTaxOn(base: number, rate: number, tax: number): boolean {
  if (rate === 0 || tax === 0) return rate === 0 && tax === 0;
  return Math.abs((base * rate) / 100 - tax) <= Math.min(0.05, 0.011 + Math.abs(tax) / 500);
}
