import { byPosition, textOf } from '../../documents/layout/spans.js';
import { MONEY_WORDS } from '../vocabulary/lexicons.js';
import type { Figure } from './figures.js';
import { centsOf, distinct, first, type Option } from './options.js';

/** What stands between an invoice's total and the balance of the account. */
const ENTRIES: Figure['role'][] = ['paid', 'other', 'carried', 'withheld'];
const MOST_ENTRIES = 12;
const LINES_AFTER_TOTAL = 6;

/** Whether an amount due is a total with a payment taken off, or with an older debt added. */
export function isBalance(due: Figure, total: Option, figures: Figure[]): boolean {
  if (due.role !== 'due' || total.figures.every(({ role }) => role === 'paid')) return false;
  const entries = figures.filter((figure) => ENTRIES.includes(figure.role)).slice(-MOST_ENTRIES);
  const effects = entries.map((entry) => {
    const isDebt = entry.role === 'other' || entry.role === 'carried';
    return isDebt ? centsOf(entry) : -Math.abs(centsOf(entry));
  });
  const difference = centsOf(due) - total.sum;
  const isDifference = (effect: number, at: number) =>
    effect === difference || effect + (effects[at + 1] ?? 0) === difference;
  return difference !== 0 && effects.some(isDifference);
}

/** Whether a total is an earlier one with the fees that are printed after that. */
export function isWithLateCharge(total: Option, fees: Option, earlier: Option): boolean {
  const { number } = first(earlier);
  // A tip that is only suggested shares its line with what the total would be.
  const isLate = (fee: Figure) =>
    fee.role === 'charge' &&
    byPosition(fee.number, number) > 0 &&
    fee.number.line !== total.figures[0]?.number.line;
  const late = fees.figures.filter(isLate).reduce((sum, fee) => sum + centsOf(fee), 0);
  return late > 0 && earlier.sum + late === total.sum;
}

/** An amount just after the total that adds to it: one that is called a fee, or one that leads to a larger sum. */
export function additionTo(total: Option, figures: Figure[]): Figure | undefined {
  const money = distinct(figures).filter((figure) => figure.number.isMoney && centsOf(figure) !== 0);
  for (const { number } of total.figures.filter(({ role }) => role !== 'paid')) {
    const isJustAfter = ({ number: other }: Figure) =>
      other.line.page === number.line.page &&
      byPosition(other, number) > 0 &&
      other.line.index - number.line.index <= LINES_AFTER_TOTAL;
    const after = money.filter(isJustAfter);
    const found = after.find((_, at) => leadsToSum(total.sum, after.slice(at)));
    if (found) return found;
  }
  const last = money.findLastIndex((figure) => centsOf(figure) === total.sum && figure.role !== 'paid');
  return money.slice(last + 1, last + 4).find((figure) => isNewFee(figure, money));
}

function leadsToSum(start: number, following: Figure[]): boolean {
  let sum = start;
  for (const figure of following) {
    if (sum > start && centsOf(figure) === sum) return true;
    if ([...ENTRIES, 'change', 'due'].includes(figure.role) || centsOf(figure) === start) return false;
    sum += centsOf(figure);
  }
  return false;
}

function isNewFee(figure: Figure, all: Figure[]): boolean {
  const { role, weight, label } = figure;
  if (role !== 'charge' || weight < 0.9 || !label) return false;
  const isIncluded = MONEY_WORDS.in(label).some(({ kinds }) => kinds.includes('including'));
  // "Free shipping (over $50)".
  const isAside = /\([^)]*$/.test(textOf(label));
  return !isIncluded && !isAside && all.find((other) => centsOf(other) === centsOf(figure)) === figure;
}

/** Some invoices go from the items straight to a payment and the balance. `sumOfItems` is in cents. */
export function withTotalBeforePayment(figures: Figure[], sumOfItems: number): Figure[] {
  const last = (role: Figure['role']) =>
    figures.findLast((figure) => figure.role === role && figure.weight >= 0.9);
  const [paid, due, tax] = [last('paid'), last('due'), last('tax')];
  if (!paid || !due || centsOf(paid) === 0 || centsOf(due) <= 0) return figures;
  const sum = centsOf(due) + Math.abs(centsOf(paid));
  const isPrinted = figures.some((figure) => centsOf(figure) === sum);
  if (isPrinted || sum !== sumOfItems + (tax ? centsOf(tax) : 0)) return figures;
  const number = { ...due.number, value: sum / 100 };
  return [...figures, { number, role: 'total', weight: 1, label: undefined, isWorkedOut: true }];
}
