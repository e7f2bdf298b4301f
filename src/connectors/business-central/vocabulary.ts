import { multiply, round, subtract } from '../../core/decimal.js';
import type { JsonObject } from '../../core/json.js';
import type { Entity, Vocabulary } from '../books.js';
import { invalidData } from '../faults.js';
import { type NeutralEntity, neutralEntity } from '../neutral.js';
import { isEmpty, numberIn, objectsIn, pick, sum } from '../values.js';

const ENTITY_SETS: Record<NeutralEntity, string> = {
  vendor: 'vendors',
  item: 'items',
  account: 'accounts',
  taxCode: 'taxGroups',
  bill: 'purchaseInvoices',
  vendorCredit: 'purchaseCreditMemos',
  purchaseOrder: 'purchaseOrders',
};

/** What each kind of document calls its parts. */
export interface DocumentNames {
  lines: string;
  number: string;
  date: string;
  dueDate: string;
  price: string;
}

export const DOCUMENTS: Record<string, DocumentNames> = {
  purchaseInvoices: {
    lines: 'purchaseInvoiceLines',
    number: 'vendorInvoiceNumber',
    date: 'invoiceDate',
    dueDate: 'dueDate',
    price: 'unitCost',
  },
  purchaseCreditMemos: {
    lines: 'purchaseCreditMemoLines',
    number: 'vendorCreditMemoNumber',
    date: 'creditMemoDate',
    dueDate: 'dueDate',
    price: 'unitCost',
  },
  purchaseOrders: {
    lines: 'purchaseOrderLines',
    number: 'number',
    date: 'orderDate',
    dueDate: 'requestedReceiptDate',
    price: 'directUnitCost',
  },
};

const PARTY_FIELDS = ['vendorId', 'vendorNumber', 'customerId', 'customerNumber', 'documentId'];
const NAMING_FIELDS = [
  'number',
  'name',
  'displayName',
  'code',
  'sku',
  'vendorInvoiceNumber',
  'vendorCreditMemoNumber',
  'externalDocumentNumber',
];

export function isGuid(value: unknown): boolean {
  return typeof value === 'string' && /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value);
}

/** The field that holds the lines of an invoice, order or the like. */
export function linesField({ name }: Entity): string | undefined {
  return /^(purchase|sales)(Invoice|Order|CreditMemo|Quote|Receipt|Shipment)s$/.test(name)
    ? `${name.slice(0, -1)}Lines`
    : undefined;
}

function amountOf(line: JsonObject): number | undefined {
  const price = numberIn(line.unitCost ?? line.directUnitCost ?? line.unitPrice);
  if (price === undefined || line.discountPercent) return undefined;
  return subtract(
    round(multiply(numberIn(line.quantity) ?? 0, price), 2),
    numberIn(line.discountAmount) ?? 0,
  );
}

function hasFiguresOf(record: JsonObject, body: JsonObject): boolean {
  return Object.entries(body).every(([field, value]) => {
    if (!Array.isArray(value))
      return numberIn(value) === undefined || numberIn(record[field]) === numberIn(value);
    const lines = objectsIn(record[field]);
    return (
      lines.length === value.length &&
      objectsIn(value).every((line, at) => hasFiguresOf(lines[at] ?? {}, line))
    );
  });
}

/** An order that has no number yet is told from others to the same vendor by its quantities and prices. */
export function mayStemFrom(record: JsonObject, body: JsonObject): boolean {
  return NAMING_FIELDS.some((field) => !isEmpty(body[field])) || hasFiguresOf(record, body);
}

export const businessCentralVocabulary: Vocabulary = {
  title: 'Business Central',

  entity(given) {
    const neutral = neutralEntity(given);
    if (neutral) return { name: ENTITY_SETS[neutral], neutral };
    if (/^(\w+\/\w+\/(beta|v\d+\.\d+)\/)?\w+$/.test(given)) return { name: given, neutral };
    const forms = 'such as paymentTerms, or publisher/group/v1.0/name for a custom API';
    throw invalidData(`"${given}" is not the name of a Business Central entity set, ${forms}.`);
  },

  identity(data) {
    const identity = pick(data, [...PARTY_FIELDS, ...NAMING_FIELDS]);
    return Object.keys(identity).length > 0 ? identity : undefined;
  },

  stated(data) {
    const lines = Object.entries(data).flatMap(([field, value]) =>
      field.endsWith('Lines') ? objectsIn(value) : [],
    );
    const amounts = lines.map(amountOf).filter((amount) => amount !== undefined);
    const isKnown = lines.length > 0 && amounts.length === lines.length && !data.discountAmount;
    return {
      amount: isKnown ? sum(amounts) : undefined,
      beforeTax: data.pricesIncludeTax !== true,
      currency: isEmpty(data.currencyCode) ? undefined : String(data.currencyCode),
    };
  },
};
