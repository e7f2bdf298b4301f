import { createHash } from 'node:crypto';
import type { JsonObject } from '../../core/json.js';
import { textOf } from '../../documents/layout/spans.js';
import type { Content } from '../../documents/model.js';
import { readBuiltin } from '../builtin.js';
import type { Finding, Findings } from '../findings.js';
import { DocumentText } from '../text/document.js';
import { keyOf } from '../text/lexicon.js';

/**
 * What tells a document's issuer from every other, the strongest first. All but the name come from the page and not
 * from `data`, so they are the same before and after a correction. Store lessons under the keys of the corrected
 * data: a name that was misread may be another supplier's.
 */
export function supplierKeys(content: Content, data: JsonObject): string[] {
  const text = new DocumentText(content.pages, undefined);
  const isOrder = data.documentType === 'purchase_order';
  const name = isOrder ? data.buyerName : data.vendorName;
  const named = typeof name === 'string' && keyOf(name) !== '' ? [`name:${keyOf(name)}`] : [];
  if (text.lines.length === 0) return named;
  const { findings, domains, items } = readBuiltin(text, { schema: isOrder ? 'purchaseOrder' : 'invoice' });
  // A doubtful tax id or account may be the buyer's own, which would make all suppliers one.
  const sure = (prefix: string, found: unknown) => {
    const finding = found as Finding<string> | undefined;
    return finding && finding.doubt === undefined && !isOrder ? [`${prefix}:${keyOf(finding.value)}`] : [];
  };
  const accounts = findings.bankAccounts as Findings[];
  const issuer = (isOrder ? findings.buyerName : findings.vendorName) as Finding<string> | undefined;
  const headings = items[0]?.printed?.columns.map(({ heading }) => keyOf(heading)) ?? [];
  return [
    ...sure('tax', findings.vendorTaxId),
    ...accounts.flatMap((account) => sure('iban', account.iban)),
    ...(isOrder ? [] : domains.map((domain) => `domain:${domain}`)),
    layoutKey(text, issuer, headings),
    ...named,
  ];
}

/** Where the name is in doubt it may be the buyer's, so the wording at the top of the page has to agree too. */
function layoutKey(text: DocumentText, issuer: Finding<string> | undefined, headings: string[]): string {
  const name = keyOf(issuer?.value ?? '');
  if (issuer && issuer.doubt === undefined) return `layout:${fingerprint([name])}`;
  const labels = text.lines
    .slice(0, 12)
    .flatMap((line) => text.on(line).labels.filter((label) => label.standsAlone));
  const wording = [...new Set(labels.map((label) => keyOf(textOf(label))))].sort();
  const [phone] = text.outerLines.flatMap((line) =>
    text.on(line).labels.some((label) => label.kinds.includes('contact'))
      ? (line.text.match(/\d[\d ()/-]{7,}\d/)?.[0] ?? [])
      : [],
  );
  return `${phone ? 'layout' : 'template'}:${fingerprint([name, ...headings, ...wording, keyOf(phone ?? '')])}`;
}

function fingerprint(parts: string[]): string {
  return createHash('sha256').update(parts.join('\n')).digest('hex').slice(0, 24);
}
