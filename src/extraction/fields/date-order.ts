import { dateOrderOf } from '../../core/dates.js';
import { conventionsOf } from '../../core/locale.js';
import { textOf } from '../../documents/layout/spans.js';
import { daysBetween, type PrintedDate } from '../text/dates.js';
import { type DocumentText, hasCue } from '../text/document.js';

export interface DateOrder {
  order: 'dmy' | 'mdy';
  /** The document or the caller settles it. Otherwise it is only the likelier of the two. */
  isSettled: boolean;
}

const ORDERS = ['dmy', 'mdy'] as const;
const USUAL_TERMS = [7, 10, 14, 15, 20, 21, 28, 30, 45, 60, 90];
const AMERICAN =
  /\b[A-Z]{2},? \d{5}(?:-\d{4})?(?! \p{L})\b|\bUSA\b|\bUnited States\b|\(\d{3}\) ?\d{3}-\d{4}|[Ss]ales [Tt]ax/u;
const ELSEWHERE = /[€£₹]|\b(?:EUR|GBP|INR|AUD|NZD|RM|Rs|VAT|GST|GSTIN|ABN|IBAN)\b/;

/** Whether `03/04/2023` has the day or the month first. The document's own dates outrank any hint. */
export function settleDateOrder(text: DocumentText, issued?: PrintedDate, due?: PrintedDate): DateOrder {
  const hinted = text.locale ? conventionsOf(text.locale)?.dateOrder : undefined;
  const settled =
    dateOrderOf(text.dates.map(textOf).filter((date) => !date.includes('.'))) ??
    onlyOrder((order) => isSpelledOut(text, issued, order)) ??
    onlyOrder((order) => matchesTerms(text, issued, due, order)) ??
    (hinted === 'ymd' ? undefined : hinted) ??
    (text.language === 'en' ? undefined : 'dmy');
  if (settled) return { order: settled, isSettled: true };
  const gap = (order: DateOrder['order']) => (issued && due ? daysBetween(issued[order], due[order]) : 0);
  const likely =
    onlyOrder((order) => gap(order) >= 0 && gap(order) <= 95 && gap(order) !== 1) ??
    onlyOrder((order) => USUAL_TERMS.includes(gap(order)));
  return { order: likely ?? orderOfCountry(text), isSettled: false };
}

function onlyOrder(holds: (order: DateOrder['order']) => boolean): DateOrder['order'] | undefined {
  const orders = ORDERS.filter(holds);
  return orders.length === 1 ? orders[0] : undefined;
}

function isSpelledOut(text: DocumentText, date: PrintedDate | undefined, order: DateOrder['order']): boolean {
  return text.dates.some((other) => other.dmy === other.mdy && other.dmy === date?.[order]);
}

/** "Net 30", or "within 14 days". */
function matchesTerms(
  text: DocumentText,
  issued: PrintedDate | undefined,
  due: PrintedDate | undefined,
  order: DateOrder['order'],
) {
  if (!issued || !due) return false;
  const days = daysBetween(issued[order], due[order]);
  return text.outerLines.some((line) =>
    text.on(line).numbers.some((number) => {
      if (number.value !== days || number.isMoney || days < 2) return false;
      const after = { line, start: number.end, end: number.end + 8 };
      return /\bnet ?$/i.test(line.text.slice(0, number.start)) || hasCue(after, 'days');
    }),
  );
}

function orderOfCountry(text: DocumentText): DateOrder['order'] {
  const all = text.outerLines.map((line) => line.text).join('\n');
  if (AMERICAN.test(all) && !/\bGST\b|£/.test(all)) return 'mdy';
  return all.includes('$') && !ELSEWHERE.test(all) ? 'mdy' : 'dmy';
}

export function dateDoubt(date: PrintedDate, { isSettled }: DateOrder): string | undefined {
  if (isSettled || date.dmy === date.mdy) return undefined;
  return `"${textOf(date)}" is ambiguous: it could be ${date.dmy} or ${date.mdy}. A locale would settle it.`;
}
