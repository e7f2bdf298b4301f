import { byPosition } from '../../documents/layout/spans.js';
import { Finding } from '../findings.js';
import { wholeLine } from '../text/document.js';
import { means } from '../text/lexicon.js';
import { MONEY_WORDS } from '../vocabulary/lexicons.js';
import type { Figure } from './figures.js';
import { numberFinding } from './number-finding.js';
import { centsOf, first, type Option } from './options.js';
import { USUAL_RATES } from './row-sums.js';
import type { Solution } from './solve.js';

const NO_LABEL = 'No label says that it is the subtotal.';
const LEAVES_OUT = 'Charges or discounts are printed after it, and it leaves them out.';
const MAY_LEAVE_OUT = 'No label says whether the amount after it is a tax or a charge.';

/** The printed total before tax, or one that follows exactly from what is printed. */
export function subtotalOf(
  best: Solution,
  doubt: string | undefined,
  figures: Figure[],
): Finding<number> | undefined {
  const { net, tax } = best;
  if (net) return printedSubtotal(best, net, doubt, figures);
  if (tax && tax.sum !== 0) return isInTotal(best, tax) ? totalLessTax(best, tax) : undefined;
  if (!tax && (!best.linesAgree || figures.some((figure) => figure.role === 'tax'))) return undefined;
  return numberFinding(
    first(best.total).number,
    'The document prints no subtotal and charges no tax, so this is its total.',
  );
}

function printedSubtotal(
  best: Solution,
  net: Option,
  doubt: string | undefined,
  figures: Figure[],
): Finding<number> {
  const { total, tax, adjustment } = best;
  const leavesOut = adjustment.figures.find(({ role }) => role !== 'rounding' && role !== 'withheld');
  const later = leavesOut && tax && netAfter(leavesOut, total.sum - tax.sum, figures);
  if (later) return numberFinding(later.number, doubt ?? NO_LABEL);
  const isLabelled = net.score >= 1 || (best.rateAgrees && (tax?.score ?? 0) > 0);
  const note = leavesOut ? LEAVES_OUT : tax && tax.score < 0 ? MAY_LEAVE_OUT : undefined;
  return numberFinding(first(net).number, doubt ?? (isLabelled ? note : NO_LABEL));
}

/** What is left after a discount is often printed under it with no label. */
function netAfter({ number }: Figure, sum: number, figures: Figure[]): Figure | undefined {
  return figures.find(
    (figure) => figure.role === 'none' && centsOf(figure) === sum && byPosition(figure.number, number) > 0,
  );
}

/** Whether the document shows that the total holds this tax. It may also be a net, with the tax on top. */
function isInTotal({ total, rateAgrees, basesAgree, linesAgree }: Solution, tax: Option): boolean {
  if (tax.score <= 0) return false;
  const { number } = first(tax);
  const isSaid = MONEY_WORDS.in(wholeLine(number.line)).some((word) => means(word, 'including'));
  const isOnTop = USUAL_RATES.some((rate) => Math.abs((total.sum * rate) / 100 - tax.sum) < 1);
  return rateAgrees || basesAgree || isSaid || (linesAgree && !isOnTop);
}

function totalLessTax({ total, adjustment }: Solution, tax: Option): Finding<number> {
  const afterTax = adjustment.figures.every(({ role }) => role === 'rounding' || role === 'withheld');
  const sum = total.sum - tax.sum - (afterTax ? adjustment.sum : 0);
  return new Finding(sum / 100, [], 'It is not printed: this is the total less the tax.');
}
