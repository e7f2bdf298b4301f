import type { PageLayout, Span } from '../../documents/layout/model.js';
import { blockFrom } from '../../documents/layout/neighbours.js';
import { phraseOf, textOf } from '../../documents/layout/spans.js';
import { scanDoubt } from '../fields/candidates.js';
import { Finding } from '../findings.js';
import { type DocumentText, hasCue, wholeLine } from '../text/document.js';
import { means } from '../text/lexicon.js';
import { TITLES } from '../vocabulary/lexicons.js';
import { isStreet, type Name, POSTCODE, senderAddress } from './names.js';

const LINES_SEARCHED = 10;
const REGISTRATION = /^\W*\p{L}{0,3}\d{5,}\W?\p{L}?\W*$|\d{9}/u;

/** The address printed with a name: after it on its line, or in the lines under it. */
export function readAddress(text: DocumentText, name: Name): Finding<string> | undefined {
  const inline = senderAddress(name);
  const spans = inline ? [inline] : addressLines(text, name);
  const parts = spans.map((span) =>
    textOf(span)
      .replaceAll('\t', ' ')
      .replace(/^[^\p{L}\d#]+|[\s,]+$/gu, ''),
  );
  if (parts.length === 0) return undefined;
  const isWhole = parts.some((part) => POSTCODE.test(part));
  return new Finding(
    parts.join(', '),
    spans,
    isWhole ? scanDoubt(spans.slice(0, 1)) : 'It has no postcode, so part of it may be missing.',
  );
}

export const isTillRoll = (text: DocumentText, page: PageLayout | undefined): boolean =>
  page?.source === 'ocr' && page.width < 45 * text.bodySize;

function addressLines(text: DocumentText, name: Name): Span[] {
  const { page, index } = name.line;
  // A till roll has one column, and its lines are centred too loosely to count as a block.
  if (!isTillRoll(text, page)) return addressIn(text, blockFrom(phraseOf(name), LINES_SEARCHED).slice(1));
  const under = addressIn(text, page.lines.slice(index + 1, index + LINES_SEARCHED).map(wholeLine));
  return under.length > 0
    ? under
    : addressIn(text, page.lines.slice(0, Math.min(index, LINES_SEARCHED)).map(wholeLine));
}

function addressIn(text: DocumentText, under: Span[]): Span[] {
  const isPlain = (span: Span) => !endsAddress(text, span);
  const marked = under.findIndex(
    (span) =>
      isPlain(span) &&
      (isStreet(span) ||
        hasCue(span, 'street') ||
        /\d.*,|^\W*(?:no\W*)?\d+\W+\p{L}/iu.test(textOf(span)) ||
        POSTCODE.test(textOf(span))),
  );
  if (marked < 0) return [];
  const end = under.findIndex((span, at) => at > marked && !isPlain(span));
  // A branch's name, such as "Riverside Plaza", may stand over the address proper.
  const [own = '', next = ''] = under.slice(marked, marked + 2).map(textOf);
  const isBranch = !/\d/.test(own) && /^\W*(?:no\W*\d|\d{1,4}\b)/i.test(next) && end !== marked + 1;
  const lines = under.slice(marked + Number(isBranch), end < 0 ? undefined : end);
  // No more than the region or the country follows the postcode.
  const postcode = lines.findLastIndex((span) => POSTCODE.test(textOf(span)));
  const last = lines[postcode + 1];
  return lines.slice(0, postcode < 0 ? 4 : postcode + (last && !/\d/.test(textOf(last)) ? 2 : 1));
}

function endsAddress(text: DocumentText, span: Span): boolean {
  const printed = textOf(span);
  const { labels, dates, numbers } = text.on(span.line);
  const inside = (mark: Span) => mark.start >= span.start && mark.start < span.end;
  const isLabelled = labels.some(
    (label) =>
      inside(label) &&
      !means(label, 'number', 'dated', 'seller', 'buyer', 'payBy') &&
      (label.start <= span.start + 1 || means(label, 'vatId', 'contact')) &&
      !/^p\W*o\W*box/i.test(printed),
  );
  if (isLabelled || dates.some(inside) || numbers.some((number) => inside(number) && number.currency))
    return true;
  return (
    /@|www\.|\d{2,4}[- ]\d{3,4} ?\d{4}/i.test(printed) ||
    REGISTRATION.test(printed) ||
    TITLES.in(span).length > 0 ||
    hasCue(span, 'register', 'courtesy')
  );
}
