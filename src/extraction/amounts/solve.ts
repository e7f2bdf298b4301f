import { type Figure, isTaxOn } from './figures.js';
import { adjustmentOptions, centsOf, netOptions, type Option, taxOptions, totalOptions } from './options.js';

/** One way to read the totals: net + adjustments + tax = total, as far as those are printed. */
export interface Solution {
  total: Option;
  tax: Option | undefined;
  net: Option | undefined;
  adjustment: Option;
  /** The tax is what its printed rate makes of the rest. */
  rateAgrees: boolean;
  linesAgree: boolean;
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

/** For each amount that could be the total, the reading that agrees best with itself. The best comes first. */
export function solveTotals(figures: Figure[], lineSums: ReadonlySet<number>): Solution[] {
  const rates = new Set(figures.flatMap((figure) => (figure.role === 'tax' && figure.rate?.value) || []));
  const taxes = [undefined, ...taxOptions(figures)];
  const adjustments = adjustmentOptions(figures);
  const adjustedSums = new Set([...lineSums].flatMap((sum) => adjustments.map((each) => sum + each.sum)));
  const facts = { nets: netOptions(figures), lineSums, adjustedSums, rates: [...rates].slice(0, 8) };
  const totals = totalOptions(figures);
  const isLabelled = (totals[0]?.score ?? 0) >= CLEAR_LABEL;
  const largest = Math.max(...totals.map(({ sum }) => Math.abs(sum)), 1);
  const solutions = totals.map((total) => {
    const readings = taxes.flatMap((tax) =>
      adjustments.flatMap((each) => reading(total, tax, each, facts) ?? []),
    );
    const best = readings.reduce((a, b) => (b.score > a.score ? b : a));
    const paymentAgrees = isPaid(total, figures, totals);
    const prior =
      (paymentAgrees ? PAYMENT_BONUS : 0) + (0.8 * Math.abs(total.sum)) / largest - (total.sum === 0 ? 4 : 0);
    // One rate's base and tax also add up to something, which is often printed and is not the total.
    const unlabelled = isLabelled && total.score < 0.1 ? UNLABELLED_PENALTY : 0;
    return { ...best, paymentAgrees, score: best.score + prior - unlabelled };
  });
  return solutions.sort((a, b) => b.score - a.score);
}

function reading(
  total: Option,
  tax: Option | undefined,
  adjustment: Option,
  facts: Facts,
): Solution | undefined {
  const taxed = total.sum - (tax?.sum ?? 0);
  // A credit note's discount has the other sign.
  const rest =
    taxed - (total.sum < 0 && adjustment.figures[0]?.role === 'discount' ? -adjustment.sum : adjustment.sum);
  if (tax && !isPlausible(tax, total)) return undefined;
  const net = printedNet(facts.nets.get(rest), total, tax);
  const linesAgree = linesLeadTo(rest, net, facts) || facts.lineSums.has(total.sum - adjustment.sum);
  if (adjustment.figures.length > 0 && !linesAgree && (net?.score ?? 0) < 1) return undefined;
  const rateAgrees = tax !== undefined && tax.sum !== 0 && fitsRate(tax, [taxed, rest], facts.rates);
  if (tax && tax.score < 0 && !(rateAgrees && net)) return undefined;
  const agreement = sumScore(net, tax) + (rateAgrees ? RATE_BONUS : 0) + (linesAgree ? LINES_BONUS : 0);
  const score = total.score + adjustment.score + agreement;
  return { total, tax, net, adjustment, rateAgrees, linesAgree, paymentAgrees: false, score };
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
