import type { JsonObject } from '../../../src/core/json.js';
import type { PageSpec } from '../pdf.js';
import { inventCompany, inventFacts, type Kind } from './facts.js';
import { columnsOf, printTable, printTotals } from './print-body.js';
import { type Job, printFields, printFooters, printParties } from './print-head.js';
import { Random } from './random.js';
import { Sheets } from './sheet.js';
import { Style } from './style.js';
import type { Language } from './wordings.js';

export interface GenerateOptions {
  kind?: Kind;
  /** Documents with the same supplier seed share their issuer and their layout. By default it is the seed. */
  supplier?: number;
  language?: Language;
  lineCount?: number;
}

export interface Generated {
  /** The preset that reads it. */
  kind: Kind;
  /** For `makePdf`. */
  pages: PageSpec[];
  /** The right value of every field that the document prints. */
  truth: JsonObject;
}

/** An invented invoice, order or packing slip. Its language, wording and layout all follow from the seed. */
export function generate(seed: number, options: GenerateOptions = {}): Generated {
  const { kind = 'invoice', supplier = seed } = options;
  const habits = new Random(supplier);
  const style = new Style(habits, options.language);
  const vendor = inventCompany(habits, style);
  const buyer = inventCompany(habits, style, vendor);
  const facts = inventFacts(new Random(seed + 1_000_003), style, options.lineCount);
  const job: Job = { kind, style, facts, vendor, buyer, sheets: new Sheets(style.size) };
  printParties(job);
  printFields(job);
  printTable(job);
  if (kind !== 'packingSlip') printTotals(job);
  printFooters(job);
  return { kind, pages: job.sheets.pages, truth: truthOf(job) };
}

function truthOf(job: Job): JsonObject {
  const { kind, style, facts, vendor, buyer } = job;
  const common = {
    vendorName: vendor.name,
    buyerName: buyer.name,
    poNumber: facts.poNumber,
    lines: linesOf(job),
  };
  const { issued, due } = facts.dates;
  if (kind === 'packingSlip') {
    const totalQuantity = facts.lines.reduce((sum, line) => sum + line.quantity, 0);
    return {
      ...common,
      documentType: 'packing_slip',
      deliveryNumber: facts.deliveryNumber,
      issueDate: issued,
      totalQuantity,
    };
  }
  const priced = {
    ...common,
    currency: style.currency,
    subtotal: facts.net,
    tax: facts.tax,
    total: facts.total,
  };
  if (kind === 'purchaseOrder') return { ...priced, documentType: 'purchase_order', orderDate: issued };
  return {
    ...priced,
    documentType: 'invoice',
    invoiceNumber: facts.number,
    invoiceDate: issued,
    dueDate: due,
    taxes: facts.taxes.map(
      (tax) =>
        (facts.taxes.length > 1 && style.totals === 'row'
          ? { rate: tax.rate, amount: tax.amount }
          : tax) as JsonObject,
    ),
    charges: facts.charges,
    linesIncludeTax: style.pricesIncludeTax,
    vendorTaxId: vendor.taxId,
    bankAccounts: [{ iban: vendor.iban }],
    deliveryNumbers: [facts.deliveryNumber],
  };
}

function linesOf(job: Job): JsonObject[] {
  return job.facts.lines.map((line) => {
    const all = { ...line, description: line.description.join(' '), unit: job.style.word('piece') };
    return Object.fromEntries(
      columnsOf(job).flatMap((name) => (name === 'position' ? [] : [[name, all[name]]])),
    );
  });
}
