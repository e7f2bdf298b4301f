import { boxOf, phraseOf } from '../../documents/layout/spans.js';
import { lettersIn, meaningOf } from '../amounts/roles.js';
import { cents } from '../text/numbers.js';
import { indexOf } from './columns.js';
import { type Item, sumOf } from './item.js';

/** Longer lists are rare enough, and searching them for sums would take time as the square of their length. */
const LONGEST_GROUP = 60;

const centsOf = (item: Item) => cents(item.amount?.value ?? 0);

/** Other ways to take a table's rows, where some are sums, parts or conditions of others. */
export function regroupingsOf(items: Item[]): Item[][] {
  return [
    withoutSums(items),
    beforeTotals(items),
    throughLastPriced(items),
    withoutParts(items),
    ...byPosition(items),
    withoutSums(items.toReversed()).reverse(),
    ...levelsOf(items),
  ];
}

/** Totals whose wording is not known begin at the row that adds up all those above, after the last with a price. */
export function beforeTotals(items: Item[]): Item[] {
  const from = items.findLastIndex((item) => item.quantity && item.unitPrice) + 1;
  let sum = sumOf(items.slice(0, from));
  for (let at = from; at < items.length; at++) {
    const item = items[at] as Item;
    const couldBeSum = at > 1 || (from > 0 && !(item.quantity ?? item.sku));
    const isSum = from > 0 || at > 2 || isNamedSum(item) || !hasOwnText(item);
    if (sum !== 0 && centsOf(item) === sum && couldBeSum && isSum) return items.slice(0, at);
    sum += centsOf(item);
  }
  return items;
}

/** After the last row that has a quantity, the totals may have begun. */
export function throughLastPriced(items: Item[]): Item[] {
  const last = items.findLastIndex(({ quantity, description }) => quantity && description.length > 0);
  return last < 0 ? items : items.slice(0, last + 1);
}

const hasOwnText = ({ description, amount }: Item) => description.some(({ line }) => line === amount?.line);
const isNamedSum = ({ description }: Item) => description.some((span) => meaningOf(span).roles.length > 0);

/** A row with no factors that is the sum of the rows just before it, whatever it is called. */
function withoutSums(items: Item[]): Item[] {
  const kept: Item[] = [];
  for (const item of items) {
    const isFactored = item.quantity && item.unitPrice;
    if (isFactored || lengthAddingUpTo(kept.slice(-LONGEST_GROUP).reverse(), item) === 0) kept.push(item);
  }
  return kept;
}

/** The rows that only break down the row above them, such as the tiers of a price or the parts of a bundle. */
function withoutParts(items: Item[]): Item[] {
  const kept: Item[] = [];
  for (let at = 0; at < items.length; at++) {
    const item = items[at] as Item;
    kept.push(item);
    at += lengthAddingUpTo(items.slice(at + 1, at + 1 + LONGEST_GROUP), item);
  }
  return kept;
}

function lengthAddingUpTo(parts: Item[], whole: Item): number {
  let rest = centsOf(whole);
  if (rest === 0) return 0;
  return (
    1 +
    parts.findIndex((part) => {
      rest -= centsOf(part);
      return rest === 0;
    })
  );
}

/** An ERP prints a position as a price with its discounts and surcharges under it, and often their sum last. */
function byPosition(items: Item[]): Item[][] {
  const groups: Item[][] = [];
  for (const item of items) {
    if (beginsPosition(item) || groups.length === 0) groups.push([]);
    groups.at(-1)?.push(item);
  }
  if (groups.length === items.length) return [];
  if (!isNumbered(items[0] as Item) && endsInTotals(groups)) return [];
  const amounts = [
    (group: Item[]) => group.at(-1)?.amount,
    (group: Item[]) => group[0]?.amount && { ...group[0].amount, value: sumOf(group) / 100 },
  ];
  return amounts.map((amountOf) =>
    groups.map((group) => ({
      ...(group[0] as Item),
      lines: group.flatMap(({ lines }) => lines),
      amount: amountOf(group),
    })),
  );
}

/** What only the last position has under it belongs to the totals, if it has labels and no quantities. */
function endsInTotals(groups: Item[][]): boolean {
  const isOfTotals = ({ amount, quantity }: Item) => !quantity && lettersIn(amount?.line.text ?? '') > 2;
  const under = groups.at(-1)?.slice(1) ?? [];
  return under.some(isOfTotals) && groups.slice(0, -1).every(({ length }) => length === 1);
}

const isNumbered = ({ printed }: Item) => printed && indexOf(printed.columns, 'position') !== undefined;

function beginsPosition({ printed, description }: Item): boolean {
  const column = printed && indexOf(printed.columns, 'position');
  if (!printed || column === undefined) return description.length > 0;
  return printed.row.lines.some(({ line, cells }) => /\d/.test(line.text[cells[column]?.start ?? -1] ?? ''));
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
