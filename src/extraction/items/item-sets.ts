import { meaningOf } from '../amounts/roles.js';
import type { DocumentText } from '../text/document.js';
import { numberIn } from './columns.js';
import { type Item, isConsistent } from './item.js';
import { regroupingsOf } from './regroup.js';
import type { ReadTable } from './table-items.js';

const MOST_SECTIONS_TRIED = 12;

/**
 * The lists of items that the tables could mean, the likeliest first. A bill may print a summary and then the
 * details, or rows with their parts under them, and only the sums can tell which list is the one.
 */
export function itemSetsOf(tables: ReadTable[]): Item[][] {
  const ranked = tables.toSorted((a, b) => worthOf(b) - worthOf(a));
  const whole = ranked.map((table) => table.items.flat());
  const parts = ranked.flatMap(({ items }) => {
    const counts = Array.from({ length: Math.min(items.length - 1, MOST_SECTIONS_TRIED) }, (_, at) => at + 1);
    return [items.slice(0, -1).flat(), ...counts.reverse().map((count) => items.slice(0, count).flat())];
  });
  const priced = tables
    .map((table) => table.items.flat())
    .filter((items) => items.some((item) => item.amount));
  const joined = priced
    .slice(1, MOST_SECTIONS_TRIED)
    .map((_, at) => priced.slice(0, priced.length - at).flat());
  const sets = [...whole, ...joined, ...parts];
  const trimmed = sets.flatMap((items) => [withoutCharges(items), items]);
  const regrouped = [...whole, ...joined].flatMap(regroupingsOf);
  return [...trimmed, ...whole.flatMap(pricedAsAmounts), ...regrouped].filter((items) => items.length > 0);
}

/** Shops head the amount of a whole line "Price". */
function pricedAsAmounts(items: Item[]): Item[][] {
  if (items.some((item) => item.amount)) return [];
  const moved = items.map((item) => ({
    ...item,
    amount: item.unitPrice,
    unitPrice: item.quantity?.value === 1 ? item.unitPrice : undefined,
  }));
  return [withoutCharges(moved), moved];
}

/** The same rows with each other column as their amounts, in case the headings were misunderstood. */
export function withOtherAmounts(text: DocumentText, items: Item[]): Item[][] {
  if (items.every(isConsistent)) return [];
  const columns = [...(items[0]?.printed?.columns.keys() ?? [])].reverse();
  return columns
    .map((at) =>
      items.map((item) => ({ ...item, amount: numberIn(text, item.printed?.row.anchor.cells[at]) })),
    )
    .filter((set) => set.every(({ amount }) => amount?.isMoney));
}

function worthOf(table: ReadTable): number {
  const items = table.items.flat();
  return (
    items.filter(isConsistent).length +
    (items.some((item) => item.amount) ? 1 : 0) +
    table.columns.length / 100
  );
}

/** Freight or a discount in a table's last rows, with no quantity where the items have one. */
export function withoutCharges(items: Item[]): Item[] {
  const end = items.findLastIndex(
    (item) => item.quantity !== undefined || item.unitPrice !== undefined || !isCharge(item),
  );
  return end < 0 ? items : items.slice(0, end + 1);
}

function isCharge({ description, amount }: Item): boolean {
  const labels = description[0] ? [description[0]] : (amount?.line.phrases ?? []);
  return labels
    .map(meaningOf)
    .some(({ roles, purity }) => purity >= 0.5 && ['charge', 'discount', 'paid'].includes(roles[0] ?? ''));
}
