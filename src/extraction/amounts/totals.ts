import { byPosition, textOf } from '../../documents/layout/spans.js';
import { scanDoubt } from '../fields/candidates.js';
import { Finding } from '../findings.js';
import { additionTo, isBalance } from './after-total.js';
import type { Figure } from './figures.js';
import { numberFinding } from './number-finding.js';
import { centsOf, first, isRounding } from './options.js';
import type { Solution } from './solve.js';
import { subtotalOf } from './subtotal.js';

export interface Totals {
  subtotal?: Finding<number> | undefined;
  tax?: Finding<number> | undefined;
  total?: Finding<number> | undefined;
}

const CLEAR_LEAD = 1.5;
const NO_SUM = 'The subtotal, the tax and the total do not add up.';
const BEFORE_PAYMENT = 'It is not printed: this is the amount due with what was paid already.';
const UNCONFIRMED = 'No sum on the document confirms it.';

const isNet = ({ role }: Figure) => role === 'net' || role === 'subtotal';

/**
 * Turns the best reading into values, and says of each whether the sums bear it out. `largestItem` is in cents, and 0
 * where the lines add up.
 */
export function readTotals([best, rival]: Solution[], figures: Figure[], largestItem: number): Totals {
  if (!best || (best.total.score < 0.1 && best.score < 2 && !first(best.total).number.currency)) return {};
  const isClose = rival && best.score - rival.score < CLEAR_LEAD;
  const shared = isClose ? `The total could also be ${textOf(first(rival.total).number)}.` : undefined;
  const stray = strayFigures(best, figures);
  const doubt = shared ?? (stray.net || stray.tax ? NO_SUM : partDoubt(best, figures, largestItem));
  return {
    total: numberFinding(
      first(best.total).number,
      first(best.total).isWorkedOut ? BEFORE_PAYMENT : (doubt ?? totalDoubt(best, figures)),
    ),
    tax: stray.tax
      ? numberFinding(stray.tax.number, NO_SUM)
      : taxOf(best, doubt ?? largerTaxDoubt(best, figures)),
    subtotal: stray.net ? numberFinding(stray.net.number, NO_SUM) : subtotalOf(best, doubt, figures),
  };
}

/** A clearly labelled net or tax that the reading has no place for. */
function strayFigures(
  best: Solution,
  figures: Figure[],
): { net?: Figure | undefined; tax?: Figure | undefined } {
  const clear = figures.filter((figure) => figure.weight >= 0.9 && centsOf(figure) !== 0);
  const gross = [best.total.sum, best.total.sum - best.adjustment.sum];
  const nets = clear.filter((figure) => isNet(figure) && !gross.includes(centsOf(figure)));
  const net = nets.findLast((figure) => figure.role === 'net') ?? nets.at(-1);
  const tax = clear.findLast(
    (figure) => figure.role === 'tax' && Math.abs(centsOf(figure)) < Math.abs(best.total.sum),
  );
  const isExplained = best.net !== undefined || (best.rateAgrees && best.paymentAgrees);
  return { net: isExplained ? undefined : net, tax: best.tax ? undefined : tax };
}

/** One site's, one rate's or next month's amounts add up among themselves as well as the document's do. */
function partDoubt(best: Solution, figures: Figure[], largestItem: number): string | undefined {
  const { total } = best;
  const larger = figures.find((figure) => isLargerTotal(figure, best) && !isBalance(figure, total, figures));
  if (larger) return `The document also gives ${textOf(larger.number)} as a total.`;
  return largestItem > Math.abs(total.sum) ? 'One of the lines is larger than the total.' : undefined;
}

function isPartOf({ tax, adjustment }: Solution, { number }: Figure): boolean {
  return [...(tax?.figures ?? []), ...adjustment.figures].some((part) => part.number === number);
}

/** What is taken off after the tax may be a payment, which leaves the total as it was. */
function sumBeforeDeduction({ total, tax, adjustment }: Solution, figures: Figure[]): Figure | undefined {
  if (!tax || adjustment.sum >= 0 || isRounding(adjustment)) return undefined;
  const isLate = adjustment.figures.every(({ number }) => byPosition(number, first(tax).number) > 0);
  return isLate ? figures.find((figure) => centsOf(figure) === total.sum - adjustment.sum) : undefined;
}

function addsUp({ net, tax, adjustment }: Solution): boolean {
  return net !== undefined && ((tax?.sum ?? 0) !== 0 || adjustment.sum !== 0);
}

/** The row under a table of tax rates often has no label. */
function sumsUpRates({ total, net, tax }: Solution, figures: Figure[]): boolean {
  const rows = figures.filter(({ base }) => base);
  const taxes = rows.reduce((sum, row) => sum + centsOf(row), 0);
  const isOneRow = net !== undefined && first(net).number.line === first(total).number.line;
  return rows.length > 1 && isOneRow && taxes === tax?.sum && net.sum + taxes === total.sum;
}

function totalDoubt(best: Solution, figures: Figure[]): string | undefined {
  const { total } = best;
  if (total.score < 2 && !sumsUpRates(best, figures)) return 'No label says that it is the total.';
  const addition = additionTo(
    total,
    figures.filter((figure) => !isPartOf(best, figure)),
  );
  if (addition) return `${textOf(addition.number)} is printed after it, and may have to be added.`;
  const before = sumBeforeDeduction(best, figures);
  if (before) return `The subtotal and the tax come to ${textOf(before.number)}, which is printed too.`;
  const near = figures.find((figure) => isNearMiss(figure, best));
  if (near)
    return `The document also gives ${textOf(near.number)}, so the total may have been rounded or misread.`;
  const places = total.figures.map((figure) => figure.number);
  // A rate allows a few cents either way, which is room enough for a misread digit.
  const isRated = best.rateAgrees && (places.length > 1 || places[0]?.line.page.source !== 'ocr');
  if (addsUp(best) || best.linesAgree || best.paymentAgrees || isRated) return undefined;
  const others = figures.filter(
    (figure) => isFinal(figure) && centsOf(figure) !== total.sum && centsOf(figure) !== 0,
  );
  return others.length === 0 && total.score >= 4 ? scanDoubt(places) : UNCONFIRMED;
}

const isFinal = ({ role, weight }: Figure) => weight >= 0.7 && ['gross', 'total', 'due'].includes(role);

/** A later total or payment that is within cash rounding of this one. */
function isNearMiss(figure: Figure, { total }: Solution): boolean {
  const difference = Math.abs(Math.abs(centsOf(figure)) - Math.abs(total.sum));
  const isLater = total.figures.every(({ number }) => byPosition(figure.number, number) > 0);
  return difference > 0 && difference < 10 && figure.number.isMoney && isLater && figure.role !== 'base';
}

function isLargerTotal(figure: Figure, { total, adjustment }: Solution): boolean {
  const rounding = isRounding(adjustment) ? -adjustment.sum : 0;
  return (
    isFinal(figure) &&
    figure.weight >= 0.9 &&
    Math.abs(centsOf(figure)) > Math.abs(total.sum) + Math.max(5, rounding)
  );
}

/** The tax on one group of items agrees with that group's sum, and is not the whole. */
function largerTaxDoubt({ tax, total }: Solution, figures: Figure[]): string | undefined {
  const isLarger = (size: number) => size > Math.abs(tax?.sum ?? 0) + 5 && size <= 0.3 * Math.abs(total.sum);
  const larger = figures.find(
    (figure) =>
      figure.role === 'tax' &&
      figure.weight >= 0.9 &&
      figure.number.isMoney &&
      isLarger(Math.abs(centsOf(figure))),
  );
  return larger && `The document also gives ${textOf(larger.number)} as a tax.`;
}

function taxOf(best: Solution, doubt: string | undefined): Finding<number> | undefined {
  const { tax, net } = best;
  if (!tax) return undefined;
  // A fare's "Taxes" and the VAT beside them add up as well as two halves of one tax do.
  const isLooseSum = tax.figures.length > 1 && !best.rateAgrees && (net?.score ?? 0) < 1;
  const isConfirmed =
    tax.score > 0 &&
    !isLooseSum &&
    (net !== undefined ||
      best.basesAgree ||
      (best.rateAgrees && !first(tax).base) ||
      (tax.sum === 0 && best.linesAgree));
  const own = doubt ?? (isConfirmed ? undefined : UNCONFIRMED);
  if (tax.figures.length === 1) return numberFinding(first(tax).number, own);
  return new Finding(
    tax.sum / 100,
    tax.figures.map((figure) => figure.number),
    own,
  );
}
