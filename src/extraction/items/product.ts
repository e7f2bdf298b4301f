import type { Span } from '../../documents/layout/model.js';
import { stacked } from '../../documents/layout/neighbours.js';
import { overlaps, phraseOf, textOf } from '../../documents/layout/spans.js';
import type { DocumentText } from '../text/document.js';
import type { PrintedNumber } from '../text/numbers.js';
import { multipliesOut } from './columns.js';
import { type Item, isConsistent } from './item.js';

const MOST_NUMBERS = 12;

interface Product {
  quantity: PrintedNumber;
  unitPrice: PrintedNumber;
  amount: PrintedNumber;
}

/** Three of the numbers that are a quantity, a price and their product. */
export function productIn(numbers: PrintedNumber[]): Product | undefined {
  const amounts = numbers.filter((number) => number.isMoney || isCell(number)).reverse();
  return amounts.map((amount) => factorsOf(amount, numbers)).find(Boolean);
}

/** A whole number may be money where it has a column to itself. */
function isCell(number: PrintedNumber): boolean {
  const { start, end } = phraseOf(number);
  return number.line.phrases.length > 3 && number.start > 0 && number.start === start && number.end === end;
}

function factorsOf(amount: PrintedNumber, numbers: PrintedNumber[]): Product | undefined {
  const others = numbers
    .filter((number) => !overlaps(number, amount) && !number.isPercent && number.value !== 0)
    .reverse();
  const isPrice = (number: PrintedNumber) =>
    number.isMoney ||
    !Number.isInteger(number.value) ||
    (isCell(number) && number.value > 1 && number.start < amount.start);
  for (const unitPrice of others.filter(isPrice)) {
    const isFactor = (number: PrintedNumber) => multipliesOut(number.value, unitPrice.value, amount.value);
    const quantity = others.find((number) => number !== unitPrice && !number.currency && isFactor(number));
    if (quantity && amount.value !== 0) return { quantity, unitPrice, amount };
  }
  return undefined;
}

/** Where the columns gave no product, as with "2 × 4.50" in one cell, the row's own numbers may. */
export function withProduct(text: DocumentText, item: Item): Item {
  const factored = withFactors(text, item);
  return factored.quantity ? factored : { ...factored, quantity: timesIn(text, item.description[0]) };
}

/** "Socks × 3" and "3 x Socks", but not "Screws 4 x 40". */
function timesIn(text: DocumentText, name: Span | undefined): PrintedNumber | undefined {
  const match = name && /^\d{1,3}(?= ?[x×] \p{L}| of: )|(?<=(?:×|\p{L} x) ?)\d{1,3}$/u.exec(textOf(name));
  if (!name || !match) return undefined;
  const start = name.start + match.index;
  return text.numbersIn({ line: name.line, start, end: start + match[0].length })[0];
}

function withFactors(text: DocumentText, item: Item): Item {
  const { amount, quantity, unitPrice } = item;
  if (!amount) return item;
  if (quantity && unitPrice && quantity.start !== unitPrice.start)
    return withReducedPrice(text, item, unitPrice);
  const numbers = item.lines.flatMap((line) => text.on(line).numbers).slice(-MOST_NUMBERS);
  const product = factorsOf(amount, numbers);
  // Any row with its amount printed twice and a 1 somewhere multiplies out.
  const isTrivial = product?.quantity.value === 1 && quantity?.value !== 1 && !isTimes(product);
  return !product || isTrivial ? item : { ...item, ...product };
}

/** A shop strikes out the old price and prints the new one under it. */
function withReducedPrice(text: DocumentText, item: Item, old: PrintedNumber): Item {
  const under = isConsistent(item) ? undefined : stacked(old, 1, 1);
  const [unitPrice] = under && item.lines.includes(under.line) ? text.numbersIn(under) : [];
  return unitPrice?.isMoney && isConsistent({ ...item, unitPrice }) ? { ...item, unitPrice } : item;
}

function isTimes({ quantity }: Product): boolean {
  return /^\s*[x×@*]/i.test(quantity.line.text.slice(quantity.end));
}
