import { overlaps } from '../../documents/layout/spans.js';
import type { DocumentText } from '../text/document.js';
import type { PrintedNumber } from '../text/numbers.js';
import { multipliesOut } from './columns.js';
import type { Item } from './item.js';

const MOST_NUMBERS = 12;

interface Product {
  quantity: PrintedNumber;
  unitPrice: PrintedNumber;
  amount: PrintedNumber;
}

/** Three of the numbers that are a quantity, a price and their product. */
export function productIn(numbers: PrintedNumber[]): Product | undefined {
  const amounts = numbers.filter((number) => number.isMoney).reverse();
  return amounts.map((amount) => factorsOf(amount, numbers)).find(Boolean);
}

function factorsOf(amount: PrintedNumber, numbers: PrintedNumber[]): Product | undefined {
  const others = numbers
    .filter((number) => !overlaps(number, amount) && !number.isPercent && number.value !== 0)
    .reverse();
  for (const unitPrice of others.filter((number) => number.isMoney || !Number.isInteger(number.value))) {
    const isFactor = (number: PrintedNumber) => multipliesOut(number.value, unitPrice.value, amount.value);
    const quantity = others.find((number) => number !== unitPrice && !number.currency && isFactor(number));
    if (quantity && amount.value !== 0) return { quantity, unitPrice, amount };
  }
  return undefined;
}

/** Where the columns gave no product, as with "2 × 4.50" in one cell, the row's own numbers may. */
export function withProduct(text: DocumentText, item: Item): Item {
  const { amount, quantity, unitPrice } = item;
  if (!amount || (quantity && unitPrice && quantity.start !== unitPrice.start)) return item;
  const numbers = item.lines.flatMap((line) => text.on(line).numbers).slice(-MOST_NUMBERS);
  const product = factorsOf(amount, numbers);
  // Any row with its amount printed twice and a 1 somewhere multiplies out.
  const isTrivial = product?.quantity.value === 1 && quantity?.value !== 1 && !isTimes(product);
  return !product || isTrivial ? item : { ...item, ...product };
}

function isTimes({ quantity }: Product): boolean {
  return /^\s*[x×@*]/i.test(quantity.line.text.slice(quantity.end));
}
