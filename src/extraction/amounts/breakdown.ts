import { textOf } from '../../documents/layout/spans.js';
import { Finding, type Findings } from '../findings.js';
import { type Figure, isTaxOn } from './figures.js';
import { numberFinding } from './number-finding.js';
import { adjustmentOptions, centsOf, effectOf, type Option, taxOptions } from './options.js';
import type { Solution } from './solve.js';
import type { Totals } from './totals.js';

/** One entry for each rate: the fullest run of tax figures that adds up to the tax. */
export function readTaxes(
  figures: Figure[],
  totals: Totals,
  lineRate: Finding<number> | undefined,
): Findings[] {
  const { tax, subtotal } = totals;
  if (!tax) return [];
  const detail = (option: Option) =>
    option.figures.every(({ rate }) => rate)
      ? option.figures.reduce((sum, { base }) => sum + (base ? 1.5 : 1), 0)
      : 0;
  const runs = taxOptions(figures).filter(
    (option) => option.sum === Math.round(tax.value * 100) && !repeats(option),
  );
  const [run] = runs.sort((a, b) => detail(b) - detail(a) || a.figures.length - b.figures.length);
  const parts = (run?.figures ?? []).filter((figure) => figure.rate || centsOf(figure) !== 0);
  return parts.map((figure) => {
    const rate = figure.rate ? numberFinding(figure.rate, undefined) : lineRate;
    const bases = [figure.base && numberFinding(figure.base, undefined), subtotal];
    const base = bases.find((each) => each && rate && isTaxOn(each.value, rate.value, figure.number.value));
    const amount = numberFinding(figure.number, tax.doubt);
    if (!base) return { rate: figure.rate && rate?.doubted(tax.doubt), amount };
    return { rate: rate?.doubted(tax.doubt), base: base.doubted(tax.doubt), amount };
  });
}

function repeats({ figures }: Option): boolean {
  return (
    figures.filter((figure) => centsOf(figure) === 0).length > 1 &&
    figures.every((figure) => centsOf(figure) === 0)
  );
}

/** The charges and discounts that lead from the lines to the subtotal, and from there to the total. */
export function readCharges(
  figures: Figure[],
  solution: Solution | undefined,
  lineSum: number | undefined,
): Findings[] {
  if (!solution) return [];
  const { net, total, adjustment } = solution;
  const starts = figures
    .filter((figure) => figure.role === 'subtotal' || figure.role === 'net')
    .slice(-8)
    .map(centsOf);
  const ends = [net?.sum, total.sum - adjustment.sum];
  const leadsThere = (option: Option) =>
    [lineSum, ...starts].some((start) => start !== undefined && ends.includes(start + option.sum));
  const options = adjustmentOptions(figures).filter((option) => option.sum !== 0 && leadsThere(option));
  const earlier = options.find((option) =>
    option.figures.every(({ number }) => !adjustment.figures.some((used) => used.number === number)),
  );
  const charges = [...(earlier?.figures ?? []), ...adjustment.figures].map((figure) =>
    chargeOf(figure, adjustment, undefined),
  );
  if (charges.length > 0 || [net?.sum, total.sum].includes(lineSum)) return charges;
  const unexplained = figures.filter(
    (figure) => ['charge', 'discount'].includes(figure.role) && figure.weight >= 0.9,
  );
  const doubt = 'It does not fit into the sums.';
  return unexplained
    .filter((figure) => centsOf(figure) !== 0)
    .map((figure) => chargeOf(figure, adjustment, doubt));
}

function chargeOf(figure: Figure, adjustment: Option, doubt: string | undefined): Findings {
  const { label, number, rate, role } = figure;
  const isAlone = adjustment.figures.length === 1 && adjustment.figures[0] === figure;
  const amount = (isAlone ? adjustment.sum : effectOf(figure)) / 100;
  // The percentage of a discount is its size. One in a column of its own beside a charge is its tax rate.
  const isTaxRate = rate && role === 'charge' && label && rate.start > label.end;
  return {
    description: label && new Finding(textOf(label).replace(/[\s:]+$/, ''), [label], doubt),
    amount: new Finding(amount, [number], numberFinding(number, doubt).doubt),
    taxRate: isTaxRate ? numberFinding(rate, doubt) : undefined,
  };
}
