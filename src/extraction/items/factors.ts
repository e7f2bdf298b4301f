import { overlapX } from '../../documents/layout/geometry.js';
import type { Span } from '../../documents/layout/model.js';
import { boxOf, overlaps, phraseOf, textOf } from '../../documents/layout/spans.js';
import { type DocumentText, hasCue } from '../text/document.js';
import type { PrintedNumber } from '../text/numbers.js';
import { multipliesOut } from './columns.js';
import { type Item, isConsistent } from './item.js';

type Factors = Pick<Item, 'discount' | 'priceBaseQuantity'> & {
  quantity: PrintedNumber;
  unitPrice: PrintedNumber;
  /** How much it looks like a quantity and a price, and how little it has to assume. */
  worth: number;
};

const ROWS_SAMPLED = 12;
const MOST_NUMBERS = 9;
const MOST_LINES = 4;
const UNIT = /^\s\p{L}+\.?(?=\t|$)/u;
const PRICE_BASES = [10, 100, 1000];

/**
 * Finds the quantity and price columns with no help from headings: they are the two places whose numbers make the
 * amount in the most rows. What the headings said is kept unless this explains more.
 */
export function withFactorColumns(text: DocumentText, items: Item[]): Item[] {
  const sample = items.filter((item) => item.amount?.value).slice(0, ROWS_SAMPLED);
  if (sample.every((item) => item.printed && isConsistent(item))) return items;
  const positions = positionsOf(text, items);
  const rows = sample.map((item) => factorsIn(text, item).filter(({ quantity }) => !positions.has(quantity)));
  const support = (model: Factors) => rows.flatMap((row) => row.find((each) => isAlike(each, model)) ?? []);
  const ranked = rows
    .flatMap((row) => row.slice(0, 4))
    .map((model) => ({ model, worth: support(model).reduce((sum, { worth }) => sum + worth, 0) }));
  const model = ranked.sort((a, b) => b.worth - a.worth)[0]?.model;
  if (!model || support(model).length < Math.max(sample.length / 2, sample.filter(isConsistent).length))
    return items;
  return items.map((item) => (item.printed && isConsistent(item) ? item : following(text, item, model)));
}

/** The numbers with which the rows begin, if they only count the rows. */
function positionsOf(text: DocumentText, items: Item[]): Set<PrintedNumber | undefined> {
  const firsts = items.map(({ lines }) =>
    lines.flatMap((line) => text.on(line).numbers).find(({ start }) => start === 0),
  );
  const step = (at: number) => (firsts[at + 1]?.value ?? 0) - (firsts[at]?.value ?? 0);
  const isCounted = [1, 10].includes(step(0)) && firsts.slice(1).every((_, at) => step(at) === step(0));
  return new Set(
    isCounted && (firsts[0]?.value ?? 0) <= step(0) && (items.length > 2 || step(0) === 1) ? firsts : [],
  );
}

const isOver = (a: Span, b: Span) => overlapX(boxOf(a), boxOf(b)) > 0;
const isAlike = (a: Factors, b: Factors) =>
  isOver(a.quantity, b.quantity) && isOver(a.unitPrice, b.unitPrice);
const beginsCell = (number: PrintedNumber) => number.start === phraseOf(number).start;

function following(text: DocumentText, item: Item, model: Factors): Item {
  const found = factorsIn(text, item);
  // Figures that are set in a sentence move from row to row.
  const isInSentence = ({ unitPrice, worth }: Factors) =>
    !beginsCell(unitPrice) && !beginsCell(model.unitPrice) && worth >= model.worth - 1;
  const own = found.find((each) => isAlike(each, model)) ?? found.find(isInSentence);
  if (own) {
    const { quantity, unitPrice, discount, priceBaseQuantity } = own;
    return { ...item, quantity, unitPrice, discount, priceBaseQuantity };
  }
  if (isConsistent(item)) return item;
  const under = (column: Span) =>
    numbersOf(text, item).find((number) => beginsCell(number) && !number.isPercent && isOver(number, column));
  return {
    ...item,
    quantity: under(model.quantity) ?? item.quantity,
    unitPrice: item.unitPrice ?? under(model.unitPrice),
  };
}

function numbersOf(text: DocumentText, { lines, amount, printed }: Item): PrintedNumber[] {
  const taxes = printed?.row.anchor.cells.filter((_, at) => printed.columns[at]?.kind === 'tax') ?? [];
  const near = lines.filter((line) => Math.abs(line.index - (amount?.line.index ?? 0)) < MOST_LINES);
  const numbers = near.flatMap((line) => text.on(line).numbers);
  const others = numbers.filter(
    (number) => ![amount, ...taxes].some((cell) => cell && overlaps(number, cell)),
  );
  return others.sort((a, b) => Number(beginsCell(b)) - Number(beginsCell(a))).slice(0, MOST_NUMBERS);
}

/** Every way in which a row's numbers make its amount, the likeliest first. */
function factorsIn(text: DocumentText, item: Item): Factors[] {
  const numbers = numbersOf(text, item).filter(({ value }) => value !== 0);
  const plain = numbers.filter((number) => !number.isPercent);
  const isHeaded = item.printed && item.quantity;
  const counts = plain.filter((each) => (isHeaded ? overlaps(each, item.quantity as Span) : !each.currency));
  const found = counts.flatMap((quantity) =>
    plain.flatMap((unitPrice) => {
      const rest = numbers.filter((number) => number !== quantity && number !== unitPrice);
      return unitPrice === quantity ? [] : explained(quantity, unitPrice, item.amount?.value ?? 0, rest);
    }),
  );
  return found.filter(({ worth }) => worth > 0).sort((a, b) => b.worth - a.worth);
}

function explained(
  quantity: PrintedNumber,
  unitPrice: PrintedNumber,
  amount: number,
  rest: PrintedNumber[],
): Factors[] {
  const bases = [undefined, ...rest.filter(({ value }) => PRICE_BASES.includes(value))];
  const discounts = [undefined, ...rest.filter((number) => number.isPercent || beginsCell(number))];
  for (const discount of discounts) {
    for (const priceBaseQuantity of bases) {
      const count = quantity.value / (priceBaseQuantity?.value ?? 1);
      if (!multipliesOut(count, unitPrice.value, amount, discount?.value)) continue;
      const worth = likeness(quantity, unitPrice) - (discount ? 1 : 0) - (priceBaseQuantity ? 0.5 : 0);
      return [{ quantity, unitPrice, discount, priceBaseQuantity, worth }];
    }
  }
  // A price in cents, or for a hundred with only a letter to say so.
  const isHundredth = multipliesOut(quantity.value / 100, unitPrice.value, amount);
  return isHundredth ? [{ quantity, unitPrice, worth: likeness(quantity, unitPrice) - 1.5 }] : [];
}

const decimalsOf = (number: PrintedNumber) => /[.,](\d+)\D*$/.exec(textOf(number))?.[1]?.length ?? 0;

function likeness(quantity: PrintedNumber, unitPrice: PrintedNumber): number {
  const after = quantity.line.text.slice(quantity.end);
  const signs = [
    beginsCell(quantity),
    beginsCell(unitPrice),
    unitPrice.isMoney || !Number.isInteger(unitPrice.value),
    Number.isInteger(quantity.value),
    decimalsOf(unitPrice) > decimalsOf(quantity),
    hasCue(
      { ...quantity, start: quantity.end, end: quantity.end + (UNIT.exec(after)?.[0].length ?? 0) },
      'unit',
    ),
  ];
  const isInOrder = boxOf(quantity)[0] < boxOf(unitPrice)[0];
  return signs.filter(Boolean).length - 1 + (isInOrder ? 1.1 : 0) + (quantity.start > 0 ? 0.1 : 0);
}
