import { add, divide, multiply, round } from '../core/decimal.js';
import type { JsonObject } from '../core/json.js';
import type { Entity } from './books.js';
import { invalidData } from './faults.js';
import type { GivenDocument, GivenLine } from './neutral.js';
import { sum } from './values.js';

/** The most decimals that both systems keep in a price. */
const PRICE_PLACES = 5;

/** A line as it is booked: its quantity times its price is its amount. */
export interface Line
  extends Pick<GivenLine, 'description' | 'accountId' | 'itemId' | 'taxCodeId' | 'taxRate' | 'orderLineId'> {
  /** Where it stands in the data, for messages. */
  place: string;
  quantity: number;
  unitPrice: number;
  amount: number;
  native: JsonObject;
}

export interface Booking {
  lines: Line[];
  tax: number | undefined;
}

/** The lines, then the charges. A credit's amounts come out positive, whichever way its issuer signs them. */
export function bookingOf(entity: Entity, document: GivenDocument): Booking {
  const given = (['lines', 'charges'] as const).flatMap((list) =>
    (document[list] ?? []).map((line, index) => {
      const place = `${list}[${index}]`;
      return { ...line, place, amount: amountOf(line, place) };
    }),
  );
  const isCredit = entity.neutral === 'vendorCredit';
  const sign = isCredit && sum(given.map(({ amount }) => amount)) < 0 ? -1 : 1;
  const onlyRate = document.taxes?.length === 1 ? document.taxes[0]?.rate : undefined;
  const lines = given.map((line) => {
    const accountId = line.itemId ? undefined : (line.accountId ?? document.accountId);
    if (!accountId && !line.itemId) {
      const fix = 'Give it one, or set "accountId" beside "lines" for all of them.';
      throw invalidData(`In the data, "${line.place}" has neither an accountId nor an itemId. ${fix}`);
    }
    const amount = multiply(line.amount, sign);
    return { ...line, ...priced(amount, line), amount, accountId, taxRate: line.taxRate ?? onlyRate };
  });
  return { lines, tax: isCredit && document.tax ? Math.abs(document.tax) : document.tax };
}

function amountOf({ amount, quantity = 1, unitPrice, priceBaseQuantity }: GivenLine, place: string): number {
  if (amount !== undefined) return round(amount, 2);
  if (unitPrice === undefined)
    throw invalidData(`In the data, "${place}" has neither an amount nor a unitPrice.`);
  return round(divide(multiply(quantity, unitPrice), priceBaseQuantity || 1), 2);
}

/** The amount is what is owed. After a line discount, or with a price per 100, the price gives way to it. */
function priced(amount: number, line: GivenLine): { quantity: number; unitPrice: number } {
  const quantity = Math.abs(line.quantity || 1);
  const prices = [line.unitPrice ?? amount, round(divide(amount, quantity), PRICE_PLACES)];
  const unitPrice = prices.find((price) => round(multiply(quantity, price), 2) === amount);
  return unitPrice === undefined ? { quantity: 1, unitPrice: amount } : { quantity, unitPrice };
}

export function sumOf(lines: Line[]): number {
  return sum(lines.map(({ amount }) => amount));
}

export function withTaxLine({ lines, tax }: Booking, accountId: string): Line[] {
  if (!tax) return lines;
  return [
    ...lines,
    { place: 'tax', description: 'Tax', quantity: 1, unitPrice: tax, amount: tax, accountId, native: {} },
  ];
}

export function grossOf({ lines, tax = 0 }: Booking, { linesIncludeTax }: GivenDocument): number {
  return add(sumOf(lines), linesIncludeTax ? 0 : tax);
}

/** A new document needs these, unless the service's own fields stand in for them. */
export function requireParts(document: GivenDocument, lines: Line[]): void {
  const native = Object.keys(document.native);
  if (!document.vendorId && !native.some((field) => /^vendor(Ref|Number)$/i.test(field))) {
    throw invalidData('In the data, "vendorId" is missing or empty.');
  }
  if (lines.length === 0 && !native.some((field) => /Lines?$/.test(field))) {
    throw invalidData('In the data, "lines" is missing or empty.');
  }
}
