import type { Line } from '../../documents/layout/model.js';
import { byPosition } from '../../documents/layout/spans.js';
import { Finding, type Findings } from '../findings.js';
import { nearestTo, oddness, partOrRun, setAddingUpTo } from '../items/choose.js';
import { withFactorColumns } from '../items/factors.js';
import { findingsOf, type Item, isConsistent, sumOf } from '../items/item.js';
import { itemSetsOf, surelyItemsOf, totalLinesIn, withOtherAmounts } from '../items/item-sets.js';
import { findListedItems } from '../items/listed-items.js';
import { findLooseItems, looseRunAddingUpTo } from '../items/loose-items.js';
import type { ReadTable } from '../items/table-items.js';
import { type DocumentText, hasCue, wholeLine } from '../text/document.js';
import { cents } from '../text/numbers.js';
import { withTotalBeforePayment } from './after-total.js';
import { readCharges, readTaxes } from './breakdown.js';
import { type Figure, findFigures } from './figures.js';
import { numberFinding } from './number-finding.js';
import { adjustmentOptions, centsOf, hasUnknownLabel } from './options.js';
import { type Solution, solveTotals } from './solve.js';
import { readTotals, type Totals } from './totals.js';

export interface Amounts extends Totals {
  items: Item[];
  itemLines: Set<Line>;
  findings: Findings;
}

/** Reads the items and the totals together, because each is the check on the other. */
export function readAmounts(text: DocumentText, tables: ReadTable[]): Amounts {
  const listed = findListedItems(text);
  // With no headings to go by, lines that multiply out are items, and must not be taken for totals.
  const unheaded = tables.length > 0 ? [] : findLooseItems(text, new Set()).filter(isConsistent);
  const sets = [...itemSetsOf(tables), listed, unheaded].filter((items) => items.length > 0);
  const anchors = (items: Item[]) =>
    items.flatMap((item) => (item.amount ?? item.unitPrice ?? item.quantity)?.line ?? []);
  const sureItems = [...tables.flatMap(surelyItemsOf), ...unheaded];
  const printed = withSumOfItems(findFigures(text, new Set(anchors(sureItems))), sureItems);
  const sureSum = sumOf(sureItems);
  const everyFigure = withTotalBeforePayment(printed, sureSum);
  const sums = new Set(sets.filter((items) => items.some((item) => item.amount)).map(sumOf));
  const solutions = solveTotals(everyFigure, sums, sureSum);
  const [best] = solutions;
  const { items: chosen, addsUp } = chooseItems(text, sets, best, everyFigure, tables.flatMap(totalLinesIn));
  const items = withFactorColumns(text, addsUp ? chosen.filter(isBilled) : chosen);
  if (best && addsUp && items.length > 1) best.linesAgree = true;
  const taken = new Set(anchors(items));
  const figures = everyFigure.filter((figure) => !taken.has(figure.number.line));
  const totals = withExemption(text, readTotals(solutions, figures, addsUp ? 0 : largestOf(items)));
  const isPriced = items.some((item) => item.amount);
  const doubt = addsUp || !isPriced ? undefined : 'The lines do not add up to the subtotal or the total.';
  const charges = readCharges(figures, best, isPriced ? sumOf(items) : undefined);
  const findings = {
    ...totals,
    lines: items.map((item) => findingsOf(item, doubt)),
    taxes: readTaxes(figures, totals, sharedRate(items)),
    charges,
    linesIncludeTax:
      best && addsUp ? includesTax(items, charges, best, (totals.tax ?? totals.total)?.doubt) : undefined,
  };
  return { ...totals, items, itemLines: new Set(items.flatMap((item) => item.lines)), findings };
}

/** Whatever it is called, the first amount under the items is their subtotal if it is their sum. */
function withSumOfItems(figures: Figure[], items: Item[]): Figure[] {
  const last = items.at(-1)?.amount;
  const next = last && figures.find(({ number }) => number.isMoney && byPosition(number, last) > 0);
  if (
    !next ||
    !(next.role === 'none' || hasUnknownLabel(next)) ||
    items.length < 2 ||
    centsOf(next) !== sumOf(items)
  )
    return figures;
  return figures.toSpliced(figures.indexOf(next) + 1, 0, { ...next, role: 'subtotal', weight: 0.35 });
}

/** "Reverse charge" or "exempt" states the tax as plainly as a zero does. */
function withExemption(text: DocumentText, totals: Totals): Totals {
  if (totals.tax || !totals.total || totals.subtotal?.value !== totals.total.value) return totals;
  const note = text.outerLines.map(wholeLine).find((line) => hasCue(line, 'untaxed'));
  return {
    ...totals,
    tax: note && new Finding(0, [note], 'No amount is printed: a note says that no tax is charged.'),
  };
}

/** An alternative that is only offered has a price and no amount. */
const isBilled = ({ amount, unitPrice, quantity }: Item) =>
  amount !== undefined || !unitPrice?.value || !quantity?.value;

const largestOf = (items: Item[]) =>
  items.reduce((most, { amount }) => Math.max(most, Math.abs(cents(amount?.value ?? 0))), 0);

function chooseItems(
  text: DocumentText,
  sets: Item[][],
  best: Solution | undefined,
  figures: Figure[],
  underItems: Line[],
) {
  if (!best) return { items: sets[0] ?? [], addsUp: false };
  const { total, tax, adjustment } = best;
  const gross = total.sum - adjustment.sum;
  const direct = [gross - (tax?.sum ?? 0), gross];
  const subtotals = figures.filter(
    ({ role, weight }) => weight > 0.7 && (role === 'subtotal' || role === 'net'),
  );
  const indirect = [
    ...adjustmentOptions(figures).flatMap((option) => direct.map((sum) => sum - option.sum)),
    ...subtotals
      .slice(-3)
      .map(centsOf)
      .filter((sum) => Math.abs(sum) >= Math.abs(direct[0] as number) * 0.7),
    total.sum,
  ];
  const headed = sets[0] ?? [];
  const taxLines = new Set(tax?.figures.map(({ number }) => number.line));
  const withoutTax = sets.filter(
    (items) => !items.some(({ amount, quantity }) => amount && !quantity && taxLines.has(amount.line)),
  );
  const usable = withoutTax.filter(([first]) => !first?.amount || !underItems.includes(first.amount.line));
  const matched =
    setAddingUpTo(usable, direct) ??
    setAddingUpTo(usable, indirect) ??
    setAddingUpTo(withOtherAmounts(text, headed), direct);
  if (matched && oddness(matched) < 0.5) return { items: matched, addsUp: true };
  const earlier = figures.filter(
    (figure) => figure.role === 'total' && centsOf(figure) > 0.9 * (direct[0] as number),
  );
  const targets = [...direct, ...[...subtotals.slice(0, 3), ...earlier.slice(0, 1)].map(centsOf)];
  const totalLines = linesOfTotals(best);
  const run = looseRunAddingUpTo(text, new Set([...totalLines, ...underItems]), targets);
  if (matched) return { items: run.length >= matched.length ? run : matched, addsUp: true };
  const found = partOrRun(headed, run, targets);
  if (found) return { items: found, addsUp: true };
  if (headed.length === 0)
    return { items: findLooseItems(text, totalLines).filter(isConsistent), addsUp: false };
  return { items: nearestTo(headed, totalLines, direct), addsUp: false };
}

function linesOfTotals({ total, net, tax }: Solution): Set<Line> {
  const labelled = [total, net].flatMap(
    (option) =>
      option?.figures.filter(({ weight, label, number }) => weight > 0.6 && label?.line === number.line) ??
      [],
  );
  return new Set([...labelled, ...(tax?.figures ?? [])].map(({ number }) => number.line));
}

function sharedRate(items: Item[]): Finding<number> | undefined {
  const rate = items[0]?.taxRate;
  return rate && items.every((item) => item.taxRate?.value === rate.value)
    ? numberFinding(rate, undefined)
    : undefined;
}

/** Whether the lines and the charges come nearer to the total, or to the total less its tax. */
function includesTax(
  items: Item[],
  charges: Findings[],
  { total, tax }: Solution,
  totalDoubt: string | undefined,
): Finding<boolean> {
  const charged = charges.reduce((sum, { amount }) => sum + cents((amount as Finding<number>).value), 0);
  const distance = (target: number) => Math.abs(Math.abs(sumOf(items) + charged) - Math.abs(target));
  const [fromGross, fromNet] = [distance(total.sum), distance(total.sum - (tax?.sum ?? 0))];
  const doubt =
    Math.min(fromGross, fromNet) > 3 ? 'The lines and the charges add up to neither total.' : undefined;
  return new Finding(fromGross < fromNet, [], doubt ?? totalDoubt);
}
