import { add, divide, multiply, round, subtract } from '../core/decimal.js';
import { SheafError } from '../core/errors.js';
import type { Purpose } from './books.js';
import { UNEXPECTED } from './expectation.js';
import { type Booking, type Line, sumOf, withTaxLine } from './lines.js';
import type { GivenDocument } from './neutral.js';
import { sum } from './values.js';

export interface TaxCode {
  id: string;
  name: string;
  rate: number;
}

export interface TaxRules {
  /** The company's codes for purchases, as far as their rates are known. */
  codes(): Promise<TaxCode[]>;
  /** Whether a line without a code is still taxed, as its account or item says. */
  hasDefaults: boolean;
}

const CENT = 0.01;

/** The lines to send: each with its tax code, or followed by the tax as a line of its own. */
export async function taxedLines(
  booking: Booking,
  document: GivenDocument,
  rules: TaxRules,
  { expected }: Purpose,
): Promise<Line[]> {
  const { taxAccountId, linesIncludeTax } = document;
  if (taxAccountId) return linesIncludeTax ? booking.lines : withTaxLine(booking, taxAccountId);
  const lines = booking.lines.map((line) => ({ ...line, taxCodeId: namedCode(line, document) }));
  const uncoded = lines.filter(({ taxCodeId }) => !taxCodeId);
  if (!uncoded.some(({ taxRate }) => booking.tax || taxRate !== undefined)) return lines;
  const codes = await rules.codes();
  if (codes.length === 0) {
    if (rules.hasDefaults || linesIncludeTax || uncoded.length < lines.length) return lines;
    // As in the United States, where the tax on a purchase is part of its cost.
    const accountId = document.accountId ?? lines.find((line) => line.accountId)?.accountId;
    if (accountId || !booking.tax) return withTaxLine(booking, accountId ?? '');
    throw noCode('The company has no tax codes for purchases. Set "taxAccountId" to book the tax as a line.');
  }
  const implied = impliedRate(booking, document, codes);
  const coded = lines.map((line) => (line.taxCodeId ? line : withCode(line, line.taxRate ?? implied, codes)));
  if (!linesIncludeTax) checkTax(coded, expected);
  return coded;
}

function namedCode({ taxCodeId, taxRate }: Line, document: GivenDocument): string | undefined {
  const byRate = Object.entries(document.taxCodes ?? {}).find(([rate]) => Number(rate) === taxRate);
  return taxCodeId ?? byRate?.[1] ?? document.taxCodeId;
}

function taxOn(net: number, rate: number): number {
  return round(divide(multiply(net, rate), 100), 2);
}

/** For lines that state no rate: the one that accounts for the tax that the other lines leave over. */
function impliedRate({ lines, tax }: Booking, document: GivenDocument, codes: TaxCode[]): number | undefined {
  if (tax === undefined) return undefined;
  const share = (amount: number, rate: number) =>
    document.linesIncludeTax ? (amount * rate) / (100 + rate) : (amount * rate) / 100;
  const fits = (rate: number) =>
    Math.abs(sum(lines.map((line) => share(line.amount, line.taxRate ?? rate))) - tax) <= CENT * lines.length;
  const rates = [...new Set(codes.map(({ rate }) => rate))].filter(fits);
  return rates.length === 1 ? rates[0] : undefined;
}

function withCode(line: Line, taxRate: number | undefined, codes: TaxCode[]): Line {
  if (taxRate === undefined) {
    throw noCode(
      `"${line.place}" has no taxRate, and no single rate accounts for the tax. Give it a taxRate or a taxCodeId.`,
    );
  }
  const [code, ...others] = codes.filter(({ rate }) => rate === taxRate);
  if (others.length === 0 && (code || taxRate === 0)) return { ...line, taxRate, taxCodeId: code?.id };
  const listed = (code ? [code, ...others] : codes).map(({ id, name }) => `${name} (id ${id})`).join(', ');
  const fault = code ? `Several tax codes have the rate ${taxRate}%` : `No tax code has the rate ${taxRate}%`;
  throw noCode(`${fault} of "${line.place}". Name one in "taxCodes". There are: ${listed}.`);
}

/** Services round in their own ways, so this stops only what no rounding explains. The reply is checked exactly. */
function checkTax(lines: Line[], { total, tolerance = 0 }: Purpose['expected']): void {
  if (total === undefined || lines.some(({ taxRate }) => taxRate === undefined)) return;
  const gross = add(sumOf(lines), sum(lines.map(({ amount, taxRate = 0 }) => taxOn(amount, taxRate))));
  if (Math.abs(subtract(gross, total)) <= tolerance + CENT * lines.length) return;
  const message = `At their tax rates the lines come to ${gross}, but ${total} is expected. Nothing was sent.`;
  throw new SheafError(UNEXPECTED, message);
}

function noCode(message: string): SheafError {
  return new SheafError('tax_code_needed', message);
}
