import type { Line, Span } from '../../documents/layout/model.js';
import type { Row } from '../../documents/layout/rows.js';
import { textOf } from '../../documents/layout/spans.js';
import { numberFinding } from '../amounts/number-finding.js';
import { scanDoubt } from '../fields/candidates.js';
import { Finding, type Findings } from '../findings.js';
import { cents, type PrintedNumber } from '../text/numbers.js';
import { type ItemColumns, multipliesOut } from './columns.js';

/** One line item as it is printed. */
export interface Item {
  lines: Line[];
  /** Its row, if it comes from a table with headings. */
  printed?: { row: Row; columns: ItemColumns } | undefined;
  description: Span[];
  sku?: Span | undefined;
  unit?: Span | undefined;
  poNumber?: Span | undefined;
  quantity?: PrintedNumber | undefined;
  unitPrice?: PrintedNumber | undefined;
  priceBaseQuantity?: PrintedNumber | undefined;
  discount?: PrintedNumber | undefined;
  amount?: PrintedNumber | undefined;
  taxRate?: PrintedNumber | undefined;
}

export function sumOf(items: readonly Item[]): number {
  return items.reduce((sum, item) => sum + cents(item.amount?.value ?? 0), 0);
}

export function isConsistent({ quantity, unitPrice, amount, discount, priceBaseQuantity }: Item): boolean {
  if (!quantity || !unitPrice || !amount) return false;
  const count = quantity.value / (priceBaseQuantity?.value || 1);
  return multipliesOut(count, unitPrice.value, amount.value, discount?.value);
}

/** `tableDoubt` is what speaks against the lines as a whole, such as that they do not add up. */
export function findingsOf(item: Item, tableDoubt: string | undefined): Findings {
  const isPriced = item.quantity && item.unitPrice && item.amount;
  const wrongProduct =
    isPriced && !isConsistent(item) ? 'Quantity times price is not the amount.' : undefined;
  const read = (spans: Span[]) => tableDoubt ?? scanDoubt(spans.slice(0, 1));
  const words = (spans: Span[]) => {
    const value = spans.map(textOf).join(' ').replaceAll('\t', ' ');
    return spans.length > 0 ? new Finding(value, spans, read(spans)) : undefined;
  };
  const word = (span: Span | undefined) => words(span ? [span] : []);
  const factor = (number: PrintedNumber | undefined) =>
    number && numberFinding(number, wrongProduct ?? (isPriced ? undefined : read([number])));
  return {
    sku: word(item.sku),
    description: words(item.description),
    quantity: factor(item.quantity) ?? droppedQuantity(item),
    unit: word(item.unit),
    unitPrice: factor(item.unitPrice),
    priceBaseQuantity: factor(item.priceBaseQuantity),
    amount: item.amount && numberFinding(item.amount, tableDoubt),
    taxRate: item.taxRate && numberFinding(item.taxRate, read([item.taxRate])),
    poNumber: word(item.poNumber),
  };
}

/** OCR often misses a digit that stands alone, and the price and the amount say what it was. */
function droppedQuantity({ printed, unitPrice, amount, discount }: Item): Finding<number> | undefined {
  const hasColumn = printed?.columns.some(({ kind }) => kind === 'quantity' || kind === 'shipped');
  if (!hasColumn || amount?.line.page.source !== 'ocr' || !unitPrice?.value || discount) return undefined;
  const quantity = Math.round(amount.value / unitPrice.value);
  if (quantity === 0 || !multipliesOut(quantity, unitPrice.value, amount.value)) return undefined;
  return new Finding(quantity, [], 'It could not be read: this is the amount divided by the price.');
}
