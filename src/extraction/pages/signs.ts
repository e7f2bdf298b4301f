import { readBuiltin } from '../builtin.js';
import type { Finding, Findings } from '../findings.js';
import { keyOf } from '../text/lexicon.js';
import { type PageMark, pageMarkOf } from './page-mark.js';
import type { Sheet } from './sheet.js';

/** What one page says about the document that it belongs to. */
export interface Signs {
  page: number;
  mark: PageMark | undefined;
  /** The kind of document that its title names. */
  kind: string | undefined;
  /** The document's own number. */
  number: string | undefined;
  issuer: string | undefined;
  /** The issuer's tax id, accounts and domains. */
  issuerKeys: string[];
  date: string | undefined;
  hasAddressee: boolean;
  hasTotal: boolean;
  /** All its letters and digits, for finding a neighbour's number or issuer wherever that stands. */
  print: string;
}

const OWN_NUMBER: Record<string, string> = { purchase_order: 'poNumber', packing_slip: 'deliveryNumber' };
const LOOK_ALIKES: Record<string, string> = { o: '0', i: '1', l: '1', s: '5', b: '8' };

/** The same for two readings of one text that differ only by the mistakes that OCR usually makes. */
const printOf = (text: string) => keyOf(text).replace(/[oilsb]/g, (letter) => LOOK_ALIKES[letter] ?? letter);

/** Undefined for a page with no text. */
export function signsOf(sheet: Sheet): Signs | undefined {
  const text = sheet.layOut();
  if (text.lines.length === 0) return undefined;
  const { findings, domains } = readBuiltin(text, { schema: {} });
  const printed = (found: unknown) => {
    const finding = found as Finding | undefined;
    return finding?.spans.length ? printOf(String(finding.value)) || undefined : undefined;
  };
  const title = findings.documentType as Finding<string>;
  const kind = title.spans.length > 0 ? title.value : undefined;
  const [issuer, addressee] =
    kind === 'purchase_order' ? ['buyerName', 'vendorName'] : ['vendorName', 'buyerName'];
  const accounts = (findings.bankAccounts as Findings[]).map(({ iban }) => printed(iban));
  return {
    page: sheet.number,
    mark: pageMarkOf(text),
    kind,
    number: printed(findings[OWN_NUMBER[kind ?? ''] ?? 'invoiceNumber']),
    issuer: printed(findings[issuer]),
    issuerKeys: [printed(findings.vendorTaxId), ...accounts, ...domains.map(printOf)].flatMap(
      (key) => key ?? [],
    ),
    date: printed(findings.invoiceDate),
    hasAddressee: findings[addressee] !== undefined,
    hasTotal: findings.total !== undefined,
    print: printOf(text.lines.map((line) => line.text).join(' ')),
  };
}
