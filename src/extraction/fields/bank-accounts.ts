import { overlapY } from '../../documents/layout/geometry.js';
import type { Line, Span } from '../../documents/layout/model.js';
import { textOf } from '../../documents/layout/spans.js';
import { Finding, type Findings } from '../findings.js';
import { type DocumentText, hasCue, wholeLine } from '../text/document.js';
import { type Label, labelledValue } from '../text/labels.js';
import { scanDoubt } from './candidates.js';
import { isValidIban, isValidRoutingNumber } from './checksums.js';

const IBAN = /(?<![A-Z\d])(?:IBAN)?([A-Z]{2} ?\d\d(?:[ .-]?[A-Z\d]){11,30})/dg;
const LINES_APART = 4;

const compact = (text: string) => text.replace(/[^A-Z\d]/g, '');
const linesAround = ({ page, index }: Line, above: number, below: number) =>
  page.lines.slice(Math.max(0, index - above), index + below + 1).map(wholeLine);

const isClose = (a: Line, b: Line, heights: number) => -overlapY(a.box, b.box) < heights * a.size;

export function readBankAccounts(text: DocumentText): Findings[] {
  const ibans = readIbans(text);
  const routings = labelledDigits(
    text,
    text.labelled('routingNumber'),
    /^(?:[A-Z]{4}0[A-Z\d]{6}|\d[\d -]{3,11}\d)\b/,
  );
  const numbers = labelledDigits(text, text.labelled('accountNumber'), /^\d[\d -]{3,22}\d\b/);
  const accounts = new Map<string, Findings>();
  for (const number of numbers) {
    const routing = nearest(routings, number);
    // "Account number" alone is as often the customer's account with the vendor.
    const isBanking =
      routing ??
      linesAround(number.line, 3, 2).some(
        (line) => isClose(line.line, number.line, 4) && hasCue(line, 'bank'),
      );
    const value = compact(textOf(number));
    if (!isBanking || ibans.some((iban) => iban.value.includes(value)) || isDebited(number.line)) continue;
    const doubt = routing ? scanDoubt([number]) : 'It may be a customer number and not a bank account.';
    accounts.set(value, {
      accountNumber: new Finding(value, [number], doubt),
      routingNumber: routing && routingOf(routing),
    });
  }
  return [...ibans.map((iban) => ({ iban })), ...accounts.values()];
}

export function readIbans(text: DocumentText): Finding<string>[] {
  const found = new Map<string, Finding<string>>();
  for (const line of text.outerLines) {
    for (const match of line.text.matchAll(IBAN)) {
      const iban = ibanAt(line, match.indices?.[1]?.[0] ?? 0, match[1] as string);
      if (iban && !found.has(iban.value) && !isDebited(line)) found.set(iban.value, iban);
    }
  }
  return [...found.values()];
}

function ibanAt(line: Line, start: number, printed: string): Finding<string> | undefined {
  // What follows an IBAN may look like more of it, so the checksum decides at which space it ends.
  const ends = [...`${printed} `.matchAll(/ /g)].map((space) => space.index).reverse();
  const end = ends.find((length) => isValidIban(compact(printed.slice(0, length))));
  if (end)
    return new Finding(compact(printed.slice(0, end)), [{ line, start, end: start + end }], undefined, 0.99);
  if (!/IBAN\W*(?:N\w*\W*)?$/i.test(line.text.slice(0, start))) return undefined;
  const digits = printed.replace(/(?: [A-Z]+)+$/, '');
  const doubt = 'Its check digits are wrong: it is misprinted or misread.';
  return new Finding(compact(digits), [{ line, start, end: start + digits.length }], doubt, 0.2);
}

/** The account that a direct debit is taken from is the buyer's own. */
function isDebited(line: Line): boolean {
  const near = linesAround(line, 2, 0).filter((other) => isClose(line, other.line, 2));
  return near.some((other) => hasCue(other, 'directDebit'));
}

function labelledDigits(text: DocumentText, labels: Label[], shape: RegExp): Span[] {
  const outer = new Set(text.outerLines);
  return labels.flatMap((label) => {
    if (!outer.has(label.line)) return [];
    const span = labelledValue(label, (slot) => {
      const printed = shape.exec(textOf(slot))?.[0];
      return printed ? { line: slot.line, start: slot.start, end: slot.start + printed.length } : undefined;
    });
    return span ?? [];
  });
}

function nearest(spans: Span[], to: Span): Span | undefined {
  const distance = (span: Span) => Math.abs(span.line.index - to.line.index);
  const near = spans.filter((span) => span.line.page === to.line.page && distance(span) <= LINES_APART);
  return near.sort((a, b) => distance(a) - distance(b))[0];
}

function routingOf(span: Span): Finding<string> {
  const value = compact(textOf(span));
  if (!/^\d{9}$/.test(value)) return new Finding(value, [span], scanDoubt([span]));
  return new Finding(value, [span], isValidRoutingNumber(value) ? undefined : 'Its check digit is wrong.');
}
