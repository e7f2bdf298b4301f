import { boxOf, phraseOf } from '../../documents/layout/spans.js';
import { meaningOf } from '../amounts/roles.js';
import { type Item, isConsistent } from './item.js';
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
  const sets = [...whole, tables.flatMap((table) => table.items.flat()), ...parts];
  const trimmed = sets.flatMap((items) => [withoutCharges(items), items]);
  return [...trimmed, ...whole.flatMap(levelsOf)].filter((items) => items.length > 0);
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
    .some(({ roles, purity }) => purity > 0.5 && ['charge', 'discount', 'paid'].includes(roles[0] ?? ''));
}

/** The rows without their indented parts, and the parts without their rows. */
function levelsOf(items: Item[]): Item[][] {
  const indentOf = ({ description }: Item) => (description[0] ? boxOf(description[0])[0] : 0);
  const least = items.reduce((min, item) => Math.min(min, indentOf(item)), Number.POSITIVE_INFINITY);
  const tests = [
    (item: Item) => item.quantity !== undefined,
    (item: Item) => indentOf(item) < least + 3,
    (item: Item) => item.description[0] !== undefined && phraseOf(item.description[0]).bold,
  ];
  return tests.flatMap((test) => [absorbing(items, test), items.filter((item) => !test(item))]);
}

/** A figure under an item's amount, such as its tax, made a row of what is only the rest of the item's text. */
function absorbing(items: Item[], isKept: (item: Item) => boolean): Item[] {
  const kept: Item[] = [];
  for (const item of items) {
    const previous = kept.at(-1);
    if (isKept(item)) kept.push({ ...item });
    else if (
      previous &&
      previous.lines.length < 4 &&
      item.lines[0]?.index === (previous.lines.at(-1)?.index ?? 0) + 1
    ) {
      previous.lines = [...previous.lines, ...item.lines];
      previous.description = [...previous.description, ...item.description];
    }
  }
  return kept;
}
