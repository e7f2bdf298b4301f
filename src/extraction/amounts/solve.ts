import { cents } from '../text/numbers.js';
import { isBalance, isWithLateCharge } from './after-total.js';
import { type Figure, isTaxOn } from './figures.js';
import {
  adjustmentOptions,
  centsOf,
  first,
  isRounding,
  netOptions,
  type Option,
  taxOptions,
  totalOptions,
} from './options.js';
import { USUAL_RATES } from './row-sums.js';

/** One way to read the totals: net + adjustments + tax = total, as far as those are printed. */
export interface Solution {
  total: Option;
  tax: Option | undefined;
  net: Option | undefined;
  adjustment: Option;
  /** The tax is what its printed rate makes of the rest. */
  rateAgrees: boolean;
  linesAgree: boolean;
  /** No net is printed, but the amounts that are taxed at each rate come to it. */
  basesAgree: boolean;
  /** The cash less the change, or another total and its rounding, come to this total. */
  paymentAgrees: boolean;
  score: number;
}

interface Facts {
  nets: Map<number, Option>;
  lineSums: ReadonlySet<number>;
  /** What the lines come to after some of the charges and discounts. */
  adjustedSums: ReadonlySet<number>;
  rates: number[];
}

const CLEAR_LABEL = 3.5;
const UNLABELLED_PENALTY = 5;
const SUM_BONUS = 4;
const RATE_BONUS = 1.5;
const LINES_BONUS = 2.5;
const PAYMENT_BONUS = 2.5;
const BALANCE_PENALTY = 3;
const PART_PENALTY = 5;
/** Enough to be chosen, and too little to be sure. */
const SLIGHT_LEAD = 0.5;

/** For each amount that could be the total, the reading that agrees best with itself. The best comes first. */
export function solveTotals(figures: Figure[], lineSums: ReadonlySet<number>, sumOfAll: number): Solution[] {
  const rates = new Set(figures.flatMap((figure) => (figure.role === 'tax' && figure.rate?.value) || []));
  const taxes = [undefined, ...taxOptions(figures)];
  const adjustments = adjustmentOptions(figures);
  const adjustedSums = new Set([...lineSums].flatMap((sum) => adjustments.map((each) => sum + each.sum)));
  const facts = { nets: netOptions(figures), lineSums, adjustedSums, rates: [...rates].slice(0, 8) };
  const totals = totalOptions(figures);
  const solutions = totals.map((total) => {
    const readings = taxes.flatMap((tax) =>
      adjustments.flatMap((each) => reading(total, tax, each, facts) ?? []),
    );
    const best = readings.reduce((a, b) => (b.score > a.score ? b : a));
    const paymentAgrees = isPaid(total, figures, totals);
    const score = best.score + (paymentAgrees ? PAYMENT_BONUS : 0) + priorOf(best, totals, figures);
    return { ...best, paymentAgrees, score };
  });
  return withLateChargesAdded(withPartsLowered(solutions, lineSums, sumOfAll)).sort(
    (a, b) => b.score - a.score,
  );
}

/** A total that is another one with the fees printed after that has all that speaks for the other. */
function withLateChargesAdded(solutions: Solution[]): Solution[] {
  return solutions.map((later) => {
    const { total, adjustment } = later;
    const earlier = solutions.find(
      (each) => each.total.score >= 1.5 && isWithLateCharge(total, adjustment, each.total),
    );
    return earlier && total.score >= 2
      ? { ...later, score: Math.max(later.score, earlier.score + SLIGHT_LEAD) }
      : later;
  });
}

/** One site's or one delivery's sums agree with its own lines, and the document's with all of them. */
function withPartsLowered(
  solutions: Solution[],
  lineSums: ReadonlySet<number>,
  sumOfAll: number,
): Solution[] {
  const restOf = ({ total, tax, adjustment }: Solution) => total.sum - (tax?.sum ?? 0) - adjustment.sum;
  if (!solutions.some((each) => restOf(each) === sumOfAll && each.tax && each.total.score >= 2))
    return solutions;
  const isPart = (each: Solution) =>
    Math.abs(each.total.sum) < Math.abs(sumOfAll) && lineSums.has(restOf(each));
  return solutions.map((each) => (isPart(each) ? { ...each, score: each.score - PART_PENALTY } : each));
}

/** What speaks for a total when it is set against the others. */
function priorOf({ total, net, tax }: Solution, totals: Option[], figures: Figure[]): number {
  const largest = Math.max(...totals.map(({ sum }) => Math.abs(sum)), 1);
  const [labelled] = totals.filter(({ score, sum }) => score >= CLEAR_LABEL && sum !== 0);
  // One rate's base and tax also add up to something, which is often printed and is not the total.
  const isWhole = net && tax && Math.abs(total.sum) > Math.abs(labelled?.sum ?? 0);
  const isUnlabelled = labelled && total.score < 0.1 && !isWhole;
  const earlier = totals.filter((other) => other !== total && other.score >= 1.5);
  return (
    (0.8 * Math.abs(total.sum)) / largest -
    (total.sum === 0 ? 4 : 0) -
    (isUnlabelled ? UNLABELLED_PENALTY : 0) -
    (earlier.some((other) => isBalance(first(total), other, figures)) ? BALANCE_PENALTY : 0)
  );
}

function reading(
  total: Option,
  tax: Option | undefined,
  adjustment: Option,
  facts: Facts,
): Solution | undefined {
  const taxed = total.sum - (tax?.sum ?? 0);
  const rest = taxed - signed(adjustment, total);
  if (tax && !isPlausible(tax, total)) return undefined;
  const net = printedNet(facts.nets.get(rest), total, tax);
  const linesAgree = linesLeadTo(rest, net, facts) || facts.lineSums.has(total.sum - adjustment.sum);

  const rateAgrees = tax !== undefined && tax.sum !== 0 && fitsRate(tax, [taxed, rest], facts.rates);
  const basesAgree = !net && sumOfBases(tax?.figures ?? []) === (isRounding(adjustment) ? rest : taxed);
  const found = { total, tax, net, adjustment, rateAgrees, linesAgree, basesAgree, paymentAgrees: false };
  if (!isBorneOut(found, rest)) return undefined;
  const takesAll = !net && takesEveryTax(tax?.figures ?? [], rest, facts);
  return { ...found, score: scoreOf(found) + (takesAll ? SLIGHT_LEAD : 0) };
}

/** With no net to check it against, one of several taxes would pass for the whole as well as their sum does. */
function takesEveryTax(taxes: Figure[], rest: number, { lineSums, rates }: Facts): boolean {
  const own = new Set(taxes.flatMap(({ rate }) => rate?.value || []));
  return taxes.length > 1 && (lineSums.has(rest) || (own.size === taxes.length && own.size === rates.length));
}

/** A credit note's discount has the other sign. */
const signed = ({ figures, sum }: Option, total: Option) =>
  total.sum < 0 && figures[0]?.role === 'discount' ? -sum : sum;

/** Charges, and a tax that no wording names, count only where they lead from a net or the lines to the total. */
function isBorneOut(
  { tax, net, adjustment, linesAgree, rateAgrees, basesAgree }: Omit<Solution, 'score'>,
  rest: number,
): boolean {
  const isRounded = basesAgree && isRounding(adjustment);
  if (adjustment.figures.length > 0 && !linesAgree && !isRounded && (net?.score ?? 0) < 1) return false;
  if (!tax || tax.score >= 0) return true;
  return (net !== undefined || linesAgree) && (rateAgrees || couldBeTaxOn(rest, tax));
}

function scoreOf({ total, tax, net, adjustment, ...checks }: Omit<Solution, 'score'>): number {
  const agreement =
    (checks.basesAgree ? SUM_BONUS : 0) +
    (checks.rateAgrees ? RATE_BONUS : 0) +
    (checks.linesAgree ? LINES_BONUS : 0);
  return total.score + adjustment.score + sumScore(net, tax) + agreement;
}

function sumOfBases(figures: Figure[]): number | undefined {
  if (figures.length < 2 || figures.some(({ base }) => !base)) return undefined;
  return figures.reduce((sum, { base }) => sum + cents(base?.value ?? 0), 0);
}

function linesLeadTo(sum: number, net: Option | undefined, facts: Facts): boolean {
  return facts.lineSums.has(sum) || ((net?.score ?? 0) >= 2 && facts.adjustedSums.has(sum));
}

function isPlausible(tax: Option, total: Option): boolean {
  const rates = tax.figures.map(({ rate }) => rate?.value ?? Number.POSITIVE_INFINITY);
  // Several taxes together cannot come to more than their printed rates allow.
  const most = rates.length > 1 ? rates.reduce((a, b) => a + b) / 100 : 1;
  const [size, whole] = [Math.abs(tax.sum), Math.abs(total.sum)];
  return tax.sum * total.sum >= 0 && size <= 0.3 * whole && size <= 1.15 * most * (whole - size) + 5;
}

/** One printed amount cannot be both the total and what adds up to it. */
function printedNet(net: Option | undefined, total: Option, tax: Option | undefined): Option | undefined {
  if (!net || net.sum !== total.sum) return net;
  const own = net.figures.filter(({ role, number }) => {
    return ['net', 'subtotal', 'base'].includes(role) && number !== total.figures[0]?.number;
  });
  return own.length > 0 && (tax?.sum ?? 0) === 0 ? { ...net, figures: own } : undefined;
}

function sumScore(net: Option | undefined, tax: Option | undefined): number {
  const taxScore = tax ? tax.score * (tax.sum === 0 ? 0.3 : 1) : 0;
  if (!net) return taxScore * 0.6;
  // That a subtotal equals the total says little: the tax may be included in both.
  return tax && tax.sum !== 0 ? taxScore + net.score + SUM_BONUS : taxScore + net.score / 2;
}

function fitsRate(tax: Option, bases: number[], printedRates: number[]): boolean {
  if (tax.figures.every((figure) => figure.base)) return true;
  const own = tax.figures.reduce((sum, figure) => sum + (figure.rate?.value ?? 0), 0);
  return [own, ...printedRates].some((rate) =>
    bases.some((base) => isTaxOn(base / 100, rate, tax.sum / 100)),
  );
}

/** Several rates make something between the least and the greatest. With none printed, it must be one in use. */
function couldBeTaxOn(base: number, tax: Option): boolean {
  const rates = tax.figures.flatMap(({ rate }) => rate?.value ?? []);
  if (rates.length === 0) return USUAL_RATES.some((rate) => Math.abs((base * rate) / 100 - tax.sum) < 3);
  const share = (100 * tax.sum) / base;
  return share > Math.min(...rates) && share < Math.max(...rates);
}

function isPaid(total: Option, figures: Figure[], totals: Option[]): boolean {
  const amounts = (role: Figure['role']) =>
    figures
      .filter((figure) => figure.role === role && centsOf(figure) !== 0)
      .slice(0, 6)
      .map((figure) => Math.abs(centsOf(figure)));
  if (total.score < 0.5) return false;
  const paid = amounts('paid');
  if (amounts('change').some((change) => paid.includes(total.sum + change))) return true;
  const isRound = total.sum % 5 === 0;
  const unrounded = totals.filter((other) => other.score >= 1 && other.sum % 100 !== 0);
  return (
    isRound &&
    amounts('rounding').some(
      (step) => step < 100 && unrounded.some((other) => Math.abs(total.sum - other.sum) === step),
    )
  );
}
