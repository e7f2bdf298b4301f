import { add } from '../../core/decimal.js';
import type { Finding, Findings } from '../findings.js';
import { decimalOf, type Element, stated } from './xml.js';

/** From the code list UNTDID 1001. */
const CREDIT_NOTE_CODES = new Set('81 83 261 262 296 308 381 396 420 458 502 503 532'.split(' '));
const ORDER_CODES = new Set(['220', '230', '231']);

export function kindOfCode(code: Finding<string> | undefined): 'invoice' | 'credit_note' | 'purchase_order' {
  if (ORDER_CODES.has(code?.value ?? '')) return 'purchase_order';
  return CREDIT_NOTE_CODES.has(code?.value ?? '') ? 'credit_note' : 'invoice';
}

/** The tax total may be stated a second time, in the currency of the tax return. */
export function inCurrency(amounts: Element[], currency: string | undefined): Finding<number> | undefined {
  const own = amounts.find((amount) => amount.attribute('currencyID') === currency) ?? amounts[0];
  return stated(decimalOf(own?.content));
}

export function signed(amount: Finding<number> | undefined, isCharge: Finding<string> | undefined) {
  if (!amount || ['true', '1'].includes(isCharge?.value ?? '')) return amount;
  return stated(0 - amount.value);
}

export function account(id: Finding<string> | undefined, bank: Finding<string> | undefined): Findings {
  const compact = id?.value.replaceAll(' ', '').toUpperCase() ?? '';
  if (/^[A-Z]{2}\d\d[A-Z\d]+$/.test(compact)) return { iban: stated(compact) };
  return { accountNumber: id, routingNumber: bank };
}

export function distinctTexts(elements: Element[]): Finding<string>[] {
  return [...new Set(elements.map((element) => element.content))].flatMap((text) => stated(text) ?? []);
}

export function sumOf(values: (Finding<number> | undefined)[]): Finding<number> | undefined {
  const numbers = values.flatMap((finding) => finding?.value ?? []);
  return numbers.length > 0 ? stated(numbers.reduce(add)) : undefined;
}

export function joined(parts: (Finding<string> | undefined)[]): Finding<string> | undefined {
  return stated(parts.flatMap((part) => part?.value ?? []).join(', ') || undefined);
}
