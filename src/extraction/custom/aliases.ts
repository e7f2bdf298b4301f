import { Finding, type Findings, type Found } from '../findings.js';
import { keyOf, type Lexicon } from '../text/lexicon.js';
import { COLUMNS, LABELS, MONEY_WORDS } from '../vocabulary/lexicons.js';
import type { Property } from './property.js';

/** From what a wording means to the preset's field that holds it. */
type Aliases = [lexicon: Lexicon<string>, fields: Record<string, string>][];

const DOCUMENT_ALIASES: Aliases = [
  [
    LABELS,
    {
      invoiceNumber: 'invoiceNumber',
      number: 'invoiceNumber',
      invoiceDate: 'invoiceDate',
      date: 'invoiceDate',
      dueDate: 'dueDate',
      poNumber: 'poNumber',
      seller: 'vendorName',
      buyer: 'buyerName',
      vatId: 'vendorTaxId',
    },
  ],
  [
    MONEY_WORDS,
    { total: 'total', grand: 'total', gross: 'total', subtotal: 'subtotal', net: 'subtotal', tax: 'tax' },
  ],
  [COLUMNS, { amount: 'total', net: 'subtotal', tax: 'tax' }],
];
const LINE_ALIASES: Aliases = [
  [
    COLUMNS,
    {
      sku: 'sku',
      item: 'description',
      description: 'description',
      quantity: 'quantity',
      unit: 'unit',
      unitPrice: 'unitPrice',
      price: 'unitPrice',
      amount: 'amount',
      net: 'amount',
      taxRate: 'taxRate',
    },
  ],
];

/** "Customer address" heads the same block as "Customer" does, and asks for another part of it. */
const ADDRESS = /add?res|anschrift|direcci|indirizzo|endere|morada/i;

function fits(found: Found, { type }: Property): boolean {
  if (!(found instanceof Finding)) return type === 'array' && Array.isArray(found);
  if (type === 'integer') return Number.isInteger(found.value);
  return typeof found.value === (type === 'date' ? 'string' : type);
}

/** What the presets found under the property's own name, however it is spelled: `invoice_number`. */
export function namesake(property: Property, known: Findings): Found {
  const name = Object.keys(known).find((each) => keyOf(each) === keyOf(property.name));
  return name !== undefined && fits(known[name], property) ? known[name] : undefined;
}

/** What they found under another name for the same thing: `supplier` is the vendor's name. */
export function synonym(property: Property, known: Findings, level: 'document' | 'line'): Found {
  const names = property.wordings.flatMap((wording) =>
    (level === 'line' ? LINE_ALIASES : DOCUMENT_ALIASES).flatMap(([lexicon, fields]) => {
      const [match] = lexicon.inText(wording);
      const isWhole = match && keyOf(wording.slice(match.start, match.end)) === keyOf(wording);
      return isWhole ? match.kinds.flatMap((kind) => fields[kind] ?? []) : [];
    }),
  );
  if (property.wordings.some((wording) => ADDRESS.test(wording)))
    return names.includes('vendorName') ? known.address : undefined;
  return names.map((name) => known[name]).find((found) => fits(found, property));
}
