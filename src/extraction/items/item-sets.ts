import type { Line } from '../../documents/layout/model.js';
import { textOf } from '../../documents/layout/spans.js';
import { lettersIn, meaningOf } from '../amounts/roles.js';
import type { DocumentText } from '../text/document.js';
import { means } from '../text/lexicon.js';
import { MONEY_WORDS } from '../vocabulary/lexicons.js';
import { numberIn } from './columns.js';
import { type Item, isConsistent } from './item.js';
import { beforeTotals, regroupingsOf, throughLastPriced } from './regroup.js';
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
  // One of the tables may only sum up another, as a lawyer's hours by person do.
  const allButOne =
    priced.length < 3 || priced.length > MOST_SECTIONS_TRIED
      ? []
      : priced.map((_, at) => priced.toSpliced(at, 1).flat());
  const sets = [...whole, ...joined, ...allButOne.sort((a, b) => b.length - a.length), ...parts];
  const trimmed = sets.flatMap((items) => [
    withoutCharges(withoutTaxes(beforeTotals(withoutEntries(items)))),
    withoutCharges(withoutTaxes(items)),
    withoutTaxes(items),
    items,
  ]);
  const regrouped = [...whole, ...joined].flatMap((items) => regroupingsOf(withoutLateCharges(items)));
  return [...trimmed, ...whole.flatMap(pricedAsAmounts), ...regrouped].filter(
    (items) => items.length > 0 && !endsInTotals(items),
  );
}

const isNamed = ({ description, sku }: Item) => description.length > 0 || sku !== undefined;
const isBare = (item: Item) => !isNamed(item) && !item.quantity && !item.unitPrice;

/** The totals' labels are set under the columns of figures, so their rows have no name. */
function endsInTotals(items: Item[]): boolean {
  const last = items.at(-1) as Item;
  return isBare(last) && items.some((item) => isNamed(item) && item.quantity);
}

/** The lines of such rows, after the last item that multiplies out. */
export function totalLinesIn({ items: sections }: ReadTable): Line[] {
  const items = sections.flat();
  const last = items.findLastIndex((item) => !isBare(item));
  const isEnd = last >= 0 && isConsistent(items[last] as Item);
  return isEnd ? items.slice(last + 1).flatMap(({ amount }) => amount?.line ?? []) : [];
}

/** A bill may list the last balance and its payment with the new charges. */
function withoutEntries(items: Item[]): Item[] {
  return items.filter(({ quantity, amount, description: [name] }) => {
    if (quantity || !name) return true;
    const [first] = MONEY_WORDS.in(name);
    const { roles, purity } = meaningOf(name);
    const isPayment = roles[0] === 'paid' && first?.start === name.start && (amount?.value ?? 0) < 0;
    return !isPayment && !(purity > 0.8 && (roles[0] === 'other' || roles[0] === 'carried'));
  });
}

/** The rows that cannot be totals, taxes or charges. The sums decide about the others. */
export function surelyItemsOf({ items: [first = [], ...later] }: ReadTable): Item[] {
  const priced = later.map((items) =>
    items.filter((item) => item.quantity ?? (item.amount && item.unitPrice)),
  );
  return [throughLastPriced(beforeTotals(first)), ...priced].flatMap((items) =>
    withoutCharges(withoutTaxes(items)),
  );
}

/** Hotels and others list each tax as a row. "Tax return" is an item: a tax's name ends in the word. */
function withoutTaxes(items: Item[]): Item[] {
  const kept = items.filter(({ quantity, description: [name] }) => {
    if (quantity || !name || meaningOf(name).roles[0] !== 'tax') return true;
    const tax = MONEY_WORDS.in(name).findLast((hit) => means(hit, 'tax'));
    return !tax || lettersIn(textOf({ ...name, start: tax.end })) > 2;
  });
  return kept.length > 0 && kept.length < items.length ? kept : items;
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

/** Charges under the sum of the items are no part of any of them. */
function withoutLateCharges(items: Item[]): Item[] {
  const rest = withoutCharges(items);
  return beforeTotals(rest).length < rest.length ? rest : items;
}

/** Freight or a discount in a table's last rows, with no quantity where the items have one. */
function withoutCharges(items: Item[]): Item[] {
  const end = items.findLastIndex(
    (item) => item.quantity !== undefined || item.unitPrice !== undefined || !isCharge(item),
  );
  return end < 0 ? items : items.slice(0, end + 1);
}

/** A label that is set under the columns of figures belongs with the totals, whatever it says. */
function isCharge({ description: [name], sku, amount }: Item): boolean {
  if (!name && !sku) return true;
  return (name ? [name] : (amount?.line.phrases ?? []))
    .map(meaningOf)
    .some(({ roles, purity }) => purity >= 0.5 && ['charge', 'discount', 'paid'].includes(roles[0] ?? ''));
}
