import type { Span } from '../../documents/layout/model.js';
import { stacked } from '../../documents/layout/neighbours.js';
import { Finding } from '../findings.js';
import type { DocumentKind } from '../request.js';
import { type DocumentText, hasCue, wholeLine } from '../text/document.js';
import { means } from '../text/lexicon.js';
import { codeAt } from '../text/values.js';
import { CUES } from '../vocabulary/lexicons.js';

const LINES_SEARCHED = 80;

/** A statement or a reminder need not be titled so, but what it says gives it away. */
export function withDemandsSeen(text: DocumentText, type: Finding<DocumentKind>): Finding<DocumentKind> {
  if (type.value !== 'invoice') return type;
  const isTitled = type.doubt === undefined;
  const dunning = text.lines.slice(0, LINES_SEARCHED).map(wholeLine).find(isDunning);
  if (dunning) {
    const doubt = 'It speaks of a payment that is overdue.';
    return isTitled ? type.doubted(doubt) : new Finding('reminder', [dunning], doubt);
  }
  // A bill may list earlier invoices too, but it then has a number of its own.
  const numbers = text.labelled('invoiceNumber');
  const isList = !isTitled && numbers.length > 0 && numbers.every((label) => headsSeveralCodes(text, label));
  return isList ? new Finding('statement', numbers.slice(0, 1), 'It lists several invoices.') : type;
}

/** "If we have not received payment by then" is only a term of payment. */
function isDunning(line: Span): boolean {
  const cue = CUES.in(line).find((hit) => means(hit, 'dunning'));
  return cue !== undefined && !hasCue({ ...line, end: cue.start }, 'condition');
}

function headsSeveralCodes(text: DocumentText, heading: Span): boolean {
  const first = stacked(heading, 1, 2.2);
  const second = first && stacked(first, 1, 2.2);
  const [one, other] = [first, second].map((cell) => cell && codeAt(text, { ...cell, side: 'below' })?.value);
  return one !== undefined && other !== undefined && one !== other && one.length === other.length;
}
