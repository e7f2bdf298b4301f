import { subtract } from '../core/decimal.js';
import { SheafError } from '../core/errors.js';
import type { JsonObject } from '../core/json.js';
import type { Books, Entity, Stated, Vocabulary } from './books.js';
import { bookingOf, grossOf } from './lines.js';
import { isDocument, readDocument } from './neutral.js';
import { isEmpty, numberIn, sameText } from './values.js';

export const UNEXPECTED = 'not_as_expected';

export type Expectation = {
  total?: number | undefined;
  currency?: string | undefined;
  tolerance?: number | undefined;
};

export function statedIn(vocabulary: Vocabulary, entity: Entity, data: JsonObject): Stated {
  const native = vocabulary.stated(data);
  if (!isDocument(entity.neutral)) return native;
  const document = readDocument(data);
  const booking = bookingOf(entity, document);
  const currency = document.currency ?? native.currency;
  if (booking.lines.length === 0) return { ...native, currency };
  const mayBeTaxed = document.taxCodeId || booking.lines.some((line) => line.taxRate || line.taxCodeId);
  const beforeTax = booking.tax === undefined && !document.linesIncludeTax && Boolean(mayBeTaxed);
  return { amount: grossOf(booking, document), beforeTax, currency };
}

export function checkBeforeSending({ amount, beforeTax, currency }: Stated, expected: Expectation): void {
  const refuse = (fault: string) => new SheafError(UNEXPECTED, `${fault} Nothing was sent.`);
  if (currency && expected.currency && !sameText(currency, expected.currency)) {
    throw refuse(`The data is in ${currency}, but ${expected.currency} is expected.`);
  }
  if (amount === undefined || expected.total === undefined) return;
  const excess = subtract(amount, expected.total);
  if ((beforeTax ? excess : Math.abs(excess)) > (expected.tolerance ?? 0)) {
    throw refuse(
      `The data adds up to ${amount}${beforeTax ? ' before tax' : ''}, but ${expected.total} is expected.`,
    );
  }
}

/** How the record departs from what is expected, as the end of a sentence. */
export function departure(books: Books, record: JsonObject, expected: Expectation): string | undefined {
  const { total, currency } = books.totalOf(record);
  // Business Central leaves the company's own currency blank.
  if (expected.currency && !isEmpty(currency) && !sameText(currency, expected.currency)) {
    return `is in ${currency}, but ${expected.currency} is expected`;
  }
  if (expected.total === undefined) return undefined;
  const amount = numberIn(total);
  if (amount !== undefined && Math.abs(subtract(amount, expected.total)) <= (expected.tolerance ?? 0))
    return undefined;
  return `has ${amount === undefined ? 'no total' : `the total ${amount}`}, but ${expected.total} is expected`;
}
