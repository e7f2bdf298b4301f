import type { Line, Phrase, Span } from '../../documents/layout/model.js';
import { phraseOf, textOf } from '../../documents/layout/spans.js';
import { type Candidate, choose } from '../fields/candidates.js';
import { isValidTaxId } from '../fields/checksums.js';
import type { Finding } from '../findings.js';
import type { DocumentText } from '../text/document.js';
import { type Label, labelledValue } from '../text/labels.js';
import { means } from '../text/lexicon.js';

const LABELLED_ID = /^(?:[A-Z]{2,3}[ -]?)?[A-Z\d][A-Z\d./-]*(?: \d[\d./-]*| B\d\d)*(?![\p{L}\d]|[,%])/u;
const BARE_VAT_ID =
  /\b(?:ATU\d{8}|BE[01]\d{9}|(?:DE|GB|PT)\d{9}|(?:FR|IT)\d{11}|NL\d{9}B\d\d|ES[A-Z]\d{7}[A-Z\d])\b/g;

const compact = (span: Span) => textOf(span).replace(/[ .]/g, '');

interface Places {
  /** The blocks that give the buyer's name and address, and the vendor's. */
  buyer: ReadonlySet<Phrase>;
  vendor: ReadonlySet<Phrase>;
}

/** Invoices print the buyer's tax id too, often under the same label, so where it stands decides. */
export function readVendorTaxId(text: DocumentText, places: Places): Finding<string> | undefined {
  const labelled = text.labelled('vatId', 'taxId').flatMap((label) => {
    const span = idAfter(label);
    return span ? { span, score: means(label, 'vatId') ? 8 : 5.5 } : [];
  });
  const all = [...labelled, ...text.outerLines.flatMap(bareIdsOn).map((span) => ({ span, score: 5 }))];
  const buyers = [
    ...text.labelled('buyerTaxId').flatMap((label) => idAfter(label) ?? []),
    ...all.map(({ span }) => span).filter((span) => places.buyer.has(phraseOf(span))),
  ];
  const excluded = new Set(buyers.map(compact));
  const candidates = all
    .filter(({ span }) => !excluded.has(compact(span)))
    .map(({ span, score }): Candidate => {
      const isInFooter = span.line.box[1] > 0.82 * span.line.page.height;
      const isVendors = isInFooter || places.vendor.has(phraseOf(span));
      const unplaced =
        isVendors || excluded.size > 0
          ? undefined
          : "It stands apart from the vendor's name, and may be the buyer's.";
      const doubt =
        isValidTaxId(compact(span)) === false
          ? 'Its check digit is wrong: it is misprinted or misread.'
          : unplaced;
      return { value: compact(span), span, score: score + (isVendors ? 2.2 : 0), doubt };
    });
  return choose(candidates);
}

function idAfter(label: Label): Span | undefined {
  return labelledValue(label, (slot) => {
    const printed = LABELLED_ID.exec(textOf(slot))?.[0].replace(/[./-]+$/, '') ?? '';
    const isId =
      printed.replace(/\D/g, '').length >= 6 && printed.length <= 24 && !/^[\d,]+\.\d\d$/.test(printed);
    return isId ? { line: slot.line, start: slot.start, end: slot.start + printed.length } : undefined;
  });
}

function bareIdsOn(line: Line): Span[] {
  return [...line.text.matchAll(BARE_VAT_ID)].map(({ 0: id, index }) => ({
    line,
    start: index,
    end: index + id.length,
  }));
}
