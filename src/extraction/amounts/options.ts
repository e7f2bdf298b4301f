import { cents } from '../text/numbers.js';
import type { Figure } from './figures.js';
import { lettersIn, type Role } from './roles.js';

/** Figures that might be added up, with their sum in cents. */
export interface Option {
  figures: Figure[];
  sum: number;
  score: number;
}

type Scores = Partial<Record<Role | 'none', number>>;

/** How strongly each label suggests that its amount is the total, or the total before tax. */
const AS_TOTAL: Scores = {
  gross: 5,
  total: 4,
  due: 3.6,
  paid: 2,
  amount: 1.5,
  net: 1.5,
  subtotal: 1.2,
  none: 0.01,
};
const AS_NET: Scores = { net: 3, subtotal: 2.6, base: 2, total: 1.2, amount: 1, gross: 0.3, none: 0.01 };
const ADJUSTMENTS: (Role | 'none')[] = ['charge', 'discount', 'rounding', 'withheld'];
// These caps keep the search the same size however long the document is.
const MOST_TOTALS = 16;
const MOST_PARTS = 14;
const LONGEST_RUN = 6;

export const first = (option: Option): Figure => option.figures[0] as Figure;
export const centsOf = (figure: Figure): number => cents(figure.number.value);

/** For each amount: every place where it is printed, the best labelled first, and what those labels are worth. */
function byAmount(figures: Figure[], scores: Scores): Map<number, Option> {
  const worth = (figure: Figure) => (scores[figure.role] ?? 0) * Math.max(figure.weight, 0.01);
  const options = new Map<number, Option>();
  const ranked = figures.filter((figure) => worth(figure) > 0).sort((a, b) => worth(b) - worth(a));
  for (const figure of ranked) {
    const option = options.get(centsOf(figure));
    if (!option)
      options.set(centsOf(figure), { figures: [figure], sum: centsOf(figure), score: worth(figure) });
    else if (option.figures.length < 4 && option.figures.every((other) => other.number !== figure.number)) {
      option.figures.push(figure);
      option.score += worth(figure) / 8;
    }
  }
  return options;
}

export function totalOptions(figures: Figure[]): Option[] {
  // A payment that is taken off is printed as negative, and the total that it pays is not.
  const stated = figures.filter((figure) => figure.role !== 'paid' || centsOf(figure) > 0);
  const options = [...byAmount(stated, AS_TOTAL).values()];
  return options.sort((a, b) => b.score - a.score || Math.abs(b.sum) - Math.abs(a.sum)).slice(0, MOST_TOTALS);
}

export const netOptions = (figures: Figure[]): Map<number, Option> => byAmount(figures, AS_NET);

/** Each printed amount once, in its likeliest role. */
export function distinct(figures: Figure[]): Figure[] {
  return figures.filter((figure, index) => figures[index - 1]?.number !== figure.number);
}

/** A document's totals stand on its first page or its last. */
function outermost(figures: Figure[]): Figure[] {
  return distinct(figures).filter(
    (_, index, all) => index < MOST_PARTS / 2 || index >= all.length - MOST_PARTS / 2,
  );
}

/** Each figure alone, and each run of neighbours. */
function runsOf(figures: Figure[], centsFor: (figure: Figure) => number): Omit<Option, 'score'>[] {
  return figures.flatMap((_, from) => {
    const lengths = Array.from({ length: Math.min(LONGEST_RUN, figures.length - from) }, (_, at) => at + 1);
    return lengths.map((length) => {
      const run = figures.slice(from, from + length);
      return { figures: run, sum: run.reduce((sum, figure) => sum + centsFor(figure), 0) };
    });
  });
}

export function taxOptions(figures: Figure[]): Option[] {
  const all = distinct(figures.filter((figure) => figure.role === 'tax' && figure.weight >= 0.3));
  const taxes = outermost(all);
  // A table of rates may stand beside the totals, whose tax then falls between its rows.
  const rated = taxes.filter((figure) => figure.rate);
  const runs = [
    ...runsOf(taxes, centsOf),
    ...(rated.length < taxes.length ? runsOf(rated, centsOf) : []),
    // A hotel charges its taxes again for each night.
    ...(all.length > LONGEST_RUN ? [{ figures: all, sum: all.map(centsOf).reduce((a, b) => a + b) }] : []),
  ];
  const labelled = runs.map((run) => {
    const weight = run.figures.reduce((least, figure) => Math.min(least, figure.weight), 1);
    return { ...run, score: 3 * weight - 0.3 * Math.min(2, run.figures.length - 1) };
  });
  return [...labelled, ...unnamedTaxOptions(figures, all)];
}

/** Where no wording here names the tax, any amount may be it, and only the arithmetic can tell. */
function unnamedTaxOptions(figures: Figure[], named: Figure[]): Option[] {
  const unnamed = distinct(figures).filter(
    (figure) => figure.number.isMoney && centsOf(figure) !== 0 && isUnnamed(figure),
  );
  const rated = outermost(unnamed.filter(({ rate }) => rate));
  const isNamed = named.some(({ weight }) => weight >= 0.5);
  // A document whose subtotal is understood would name its tax too, so an amount with no rate is a charge.
  const isUnderstood = figures.some(
    ({ role, weight }) => (role === 'subtotal' || role === 'net') && weight >= 0.9,
  );
  const plain = isNamed || isUnderstood ? [] : outermost(unnamed.filter(({ rate }) => !rate));
  const runs = [
    ...runsOf(rated, centsOf),
    ...plain.map((figure) => ({ figures: [figure], sum: centsOf(figure) })),
  ];
  return runs.map((run) => ({ ...run, score: -1 }));
}

const isUnnamed = ({ role }: Figure) => role === 'none' || role === 'amount' || role === 'total';

/** What a charge adds to an ordinary invoice, in cents. Discounts are printed with or without their sign. */
export function effectOf(figure: Figure): number {
  const takesOff = figure.role === 'discount' || figure.role === 'withheld';
  return takesOff ? -Math.abs(centsOf(figure)) : centsOf(figure);
}

export function adjustmentOptions(figures: Figure[]): Option[] {
  let subtotal: Figure | undefined;
  const adjustments = figures.filter((figure) => {
    if (figure.role === 'subtotal' || figure.role === 'net') subtotal = figure;
    if (figure.role === 'discount' && figure.weight >= 0.9) subtotal ??= figure;
    if (centsOf(figure) === 0) return false;
    return ADJUSTMENTS.includes(figure.role) ? figure.weight > 0.5 : isUnknownCharge(figure, subtotal);
  });
  const runs = runsOf(outermost(adjustments), effectOf).map((run) => ({ ...run, score: -0.6 }));
  // Rounding is often printed without its sign.
  const roundedDown = runs
    .filter(({ figures: run }) => run.length === 1 && run[0]?.role === 'rounding' && centsOf(run[0]) > 0)
    .map((run) => ({ ...run, sum: -run.sum }));
  return [{ figures: [], sum: 0, score: 0 }, ...runs, ...roundedDown];
}

/** Levies and fees have any name, but they stand just under the subtotal, or under a discount where there is none. */
function isUnknownCharge(figure: Figure, subtotal: Figure | undefined): boolean {
  if (!hasUnknownLabel(figure) || subtotal?.number.line.page !== figure.number.line.page) return false;
  return figure.number.line.index - subtotal.number.line.index <= 5;
}

/** Words stand beside it, but its role, if it has one, is only from the heading of the items' last column. */
export function hasUnknownLabel(figure: Figure): boolean {
  const { role, label, number } = figure;
  if (role === 'none' || !label) return label !== undefined;
  const before = number.line.text.slice(0, number.start);
  return (
    isUnnamed(figure) &&
    label.line.index < number.line.index - 1 &&
    lettersIn(before) > 4 &&
    number.line.phrases.length === 2
  );
}

export const isRounding = ({ figures }: Option): boolean => figures.every(({ role }) => role === 'rounding');
