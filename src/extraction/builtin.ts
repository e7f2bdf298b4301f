import { add } from '../core/decimal.js';
import { textIn } from '../documents/layout/rows.js';
import { overlaps, textOf } from '../documents/layout/spans.js';
import { numberFinding } from './amounts/number-finding.js';
import { readAmounts } from './amounts/read.js';
import { readBankAccounts } from './fields/bank-accounts.js';
import { scanDoubt } from './fields/candidates.js';
import { readCurrency } from './fields/currency.js';
import type { DateOrder } from './fields/date-order.js';
import { readDates } from './fields/dates.js';
import { withDemandsSeen } from './fields/demands.js';
import {
  readDeliveryNumber,
  readDeliveryNumbers,
  readInvoiceNumber,
  readPoNumber,
} from './fields/references.js';
import { findTitles, readDocumentType } from './fields/title.js';
import { Finding, type Findings } from './findings.js';
import { numberIn } from './items/columns.js';
import type { Item } from './items/item.js';
import { readItemTables } from './items/table-items.js';
import type { TaughtColumns } from './items/taught-columns.js';
import { readParties } from './parties/read.js';
import type { DocumentKind, ExtractRequest, PresetName } from './request.js';
import type { DocumentText } from './text/document.js';
import { labelledValue } from './text/labels.js';

export interface Reading {
  /** Every field of every preset. */
  findings: Findings;
  dateOrder: DateOrder;
  items: Item[];
  domains: string[];
}

const EXPECTED: Record<PresetName, DocumentKind> = {
  invoice: 'invoice',
  receipt: 'receipt',
  purchaseOrder: 'purchase_order',
  packingSlip: 'packing_slip',
};

const SUMS = ['subtotal', 'tax', 'total'];

/** The built-in reader's stages, in the order in which they help each other. */
export function readBuiltin(
  text: DocumentText,
  request: ExtractRequest,
  columns: TaughtColumns = new Map(),
): Reading {
  const preset = typeof request.schema === 'string' ? request.schema : undefined;
  const titles = findTitles(text);
  const amounts = readAmounts(text, readItemTables(text, columns));
  const { itemLines, items } = amounts;
  const untitled = amounts.total || items.length > 0 ? EXPECTED[preset ?? 'invoice'] : 'other';
  const documentType = withDemandsSeen(text, readDocumentType(titles, untitled));
  const isA = (name: PresetName) => (preset ? preset === name : documentType.value === EXPECTED[name]);
  const isOrder = isA('purchaseOrder') && documentType.value !== 'invoice';
  const numbers = {
    invoiceNumber: readInvoiceNumber(text, titles),
    poNumber: readPoNumber(text, titles, isOrder) ?? sharedOrder(items),
    deliveryNumber: readDeliveryNumber(text, titles),
  };
  const [kind, own] = ownNumber(numbers, isOrder, isA('packingSlip'));
  const taught = request.lessons?.findLast((lesson) => lesson.kind === 'dateOrder');
  const taughtOrder = taught && (taught.dayFirst ? 'dmy' : 'mdy');
  const dates = readDates(text, { kind, number: own, itemLines, taughtOrder });
  const { domains, ...parties } = readParties(text, isOrder, itemLines);
  const findings: Findings = {
    documentType,
    ...numbers,
    ...parties,
    ...amounts.findings,
    invoiceDate: dates.issued,
    orderDate: dates.issued,
    issueDate: dates.issued,
    dueDate: dates.due,
    currency: readCurrency(text, amounts.total),
    bankAccounts: readBankAccounts(text),
    deliveryNumbers: readDeliveryNumbers(text),
    totalQuantity: readTotalQuantity(text, items),
  };
  return {
    findings: withKindDoubted(withColumnsDoubted(findings, items), documentType.value),
    dateOrder: dates.order,
    items,
    domains,
  };
}

/** The order that every line names. */
function sharedOrder(items: Item[]): Finding<string> | undefined {
  const first = items[0]?.poNumber;
  if (!first || items.some(({ poNumber }) => poNumber && textOf(poNumber) !== textOf(first)))
    return undefined;
  return new Finding(textOf(first), [first], scanDoubt([first]));
}

function ownNumber(numbers: Record<string, Finding<string> | undefined>, isOrder: boolean, isSlip: boolean) {
  if (isOrder) return ['order', numbers.poNumber] as const;
  return isSlip ? (['slip', numbers.deliveryNumber] as const) : (['invoice', numbers.invoiceNumber] as const);
}

/** An export may list the lines of many invoices, each with its own number, date and vendor. */
function withColumnsDoubted(findings: Findings, items: Item[]): Findings {
  const rows = items.flatMap((item) => item.printed?.row ?? []);
  const checked = Object.entries(findings).map(([name, found]) => {
    const span = found instanceof Finding ? found.spans[0] : undefined;
    const column = rows[0]?.anchor.cells.findIndex((cell) => cell && span && overlaps(cell, span)) ?? -1;
    const values = new Set(
      column < 0 || name === 'totalQuantity' ? [] : rows.map((row) => textIn(row, column)).filter(Boolean),
    );
    return [
      name,
      values.size > 1 ? (found as Finding).doubted('Its column has other values in other rows.') : found,
    ];
  });
  return Object.fromEntries(checked);
}

/** A statement or a reminder names invoices and sums of its own, and paying it would pay those twice. */
function withKindDoubted(findings: Findings, kind: DocumentKind): Findings {
  const total = findings.total as Finding<number> | undefined;
  if (kind === 'invoice' && total && total.value < 0)
    return withDoubt(findings, SUMS, 'The total is negative, and the document is no credit note.');
  if (kind !== 'statement' && kind !== 'reminder' && kind !== 'other') return findings;
  const doubt =
    kind === 'other'
      ? 'The document does not seem to be an invoice.'
      : `The document is a ${kind}, not an invoice.`;
  return withDoubt(findings, ['invoiceNumber', 'invoiceDate', 'dueDate', ...SUMS], doubt);
}

function withDoubt(findings: Findings, names: string[], doubt: string): Findings {
  const doubted = { ...findings };
  for (const name of names) doubted[name] = (findings[name] as Finding | undefined)?.doubted(doubt);
  return doubted;
}

function readTotalQuantity(text: DocumentText, items: Item[]): Finding<number> | undefined {
  const quantities = items.flatMap((item) => item.quantity ?? []);
  const sum = quantities.map((quantity) => quantity.value).reduce(add, 0);
  const [printed] = text
    .labelled('totalQuantity')
    .flatMap((label) => labelledValue(label, (slot) => numberIn(text, slot)) ?? []);
  if (printed)
    return numberFinding(
      printed,
      printed.value === sum ? undefined : "The lines' quantities do not add up to it.",
    );
  if (quantities.length === 0) return undefined;
  return new Finding(sum, quantities, "It is not printed: this is the sum of the lines' quantities.");
}
