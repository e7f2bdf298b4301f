import type { Line } from '../../documents/layout/model.js';
import { phraseOf, textOf } from '../../documents/layout/spans.js';
import { lettersIn } from '../amounts/roles.js';
import { type Item, isConsistent, sumOf } from './item.js';
import { runAddingUpTo } from './loose-items.js';

/** How much better a later list must look to be taken before a likelier one. */
const CLEAR_GAIN = 0.15;

/** Of the lists that add up to one of the targets, the first, unless a later one is clearly better. */
export function setAddingUpTo(sets: Item[][], targets: readonly number[]): Item[] | undefined {
  let best: Item[] | undefined;
  for (const items of sets.filter((each) => addsUpTo(each, targets))) {
    if (!best || isClearlyBetter(items, best)) best = items;
  }
  return best;
}

function isClearlyBetter(items: Item[], other: Item[]): boolean {
  const gain = oddness(other) + mixture(other) - oddness(items) - mixture(items);
  // Rows with no quantity are only the titles or the sums of rows that multiply out.
  const isItemised =
    items.length > other.length &&
    consistentIn(items) >= items.length / 2 &&
    !other.some((item) => item.quantity);
  return gain > (isItemised ? -CLEAR_GAIN : CLEAR_GAIN);
}

/** Bold rows among plain ones are likely to be of another level. */
function mixture(items: Item[]): number {
  const bold = items.filter(({ amount }) => amount && phraseOf(amount).bold).length;
  return Math.min(bold, items.length - bold) / items.length / 2;
}

function addsUpTo(items: Item[], targets: readonly number[]): boolean {
  const sum = Math.abs(sumOf(items));
  // Each line may have been rounded on its own.
  const slack = Math.min(3, Math.floor(items.length / 2));
  return items.some((item) => item.amount) && targets.some((each) => Math.abs(sum - Math.abs(each)) <= slack);
}

/** The share of rows that name nothing. */
export function oddness(items: Item[]): number {
  const isNamed = ({ description, sku }: Item) =>
    sku ?? description.some((span) => lettersIn(textOf(span)) > 1);
  return items.filter((item) => !isNamed(item)).length / Math.max(1, items.length);
}

const consistentIn = (items: Item[]): number => items.filter(isConsistent).length;

/** Where a table does not add up, a part of it may, or a run of lines that was found without its headings. */
export function partOrRun(headed: Item[], run: Item[], targets: readonly number[]): Item[] | undefined {
  const part = runAddingUpTo(headed, targets);
  if (part.length >= Math.max(run.length, headed.length / 2, 1)) return part;
  if (run.length === 0) return undefined;
  // Another column of the same rows adds up, such as the amounts with tax.
  const isSame =
    run.length === headed.length && run.every((item, at) => item.amount?.line === headed[at]?.amount?.line);
  if (isSame && headed.every(isConsistent)) return headed;
  return run.length >= headed.length || consistentIn(run) > consistentIn(headed) ? run : undefined;
}

/** The best that can be made of rows that do not add up: none of the totals, and not the one row that is too many. */
export function nearestTo(rows: Item[], totalLines: ReadonlySet<Line>, targets: readonly number[]): Item[] {
  const end = rows.findIndex(
    (row, at) => at > 0 && !isConsistent(row) && row.amount && totalLines.has(row.amount.line),
  );
  const items = end < 0 || rows.slice(end).some(isConsistent) ? rows : rows.slice(0, end);
  const sum = sumOf(items);
  const extra = items.filter((item) => targets.includes(sum - sumOf([item])));
  return extra.length === 1 && items.length > 2 ? items.filter((item) => item !== extra[0]) : items;
}
