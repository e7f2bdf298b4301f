import { textOf } from '../../documents/layout/spans.js';
import { Finding } from '../findings.js';
import type { DocumentText } from '../text/document.js';
import { type Label, labelledValue, type Slot, slotsOf } from '../text/labels.js';
import { keyOf, means } from '../text/lexicon.js';
import { codeAt } from '../text/values.js';
import type { LabelKind, TitleKind } from '../vocabulary/vocabulary.js';
import { type Candidate, choose, scanDoubt } from './candidates.js';
import type { Title } from './title.js';

type Scores = Partial<Record<LabelKind, number>>;

const OWN_NUMBER: Scores = { documentNumber: 7.5, number: 3 };
const INVOICE_NUMBER: Scores = { ...OWN_NUMBER, invoiceNumber: 10, bookingNumber: 2.5, orderNumber: 1 };
const PO_NUMBER: Scores = { poNumber: 10, orderNumber: 6, yourReference: 5 };
const LINES_FROM_TITLE = 4;

/** What a label is worth is lessened where it is part of a sentence, or turns up only on a later page. */
export function labelScore(label: Label<LabelKind>, scores: Scores, text: DocumentText): number {
  const score = Math.max(...label.kinds.map((kind) => scores[kind] ?? 0));
  if (!label.standsAlone && means(label, 'number', 'date')) return 0;
  return score - (label.standsAlone ? 0 : 3.5) - (label.line.page === text.pages[0] ? 0 : 1);
}

function labelledCodes(text: DocumentText, scores: Scores): Candidate[] {
  return text.labelled(...(Object.keys(scores) as LabelKind[])).flatMap((label) => {
    const candidate = codeFor(text, label, labelScore(label, scores, text));
    return candidate && !isHouseNumber(label, candidate) ? candidate : [];
  });
}

function isHouseNumber(label: Label<LabelKind>, { span }: Candidate): boolean {
  return (
    means(label, 'number') &&
    span.line === label.line &&
    /^,|^ \p{L}{3}/u.test(span.line.text.slice(span.end))
  );
}

function codeFor(text: DocumentText, label: Label, score: number): Candidate | undefined {
  const code = score > 0 ? labelledValue(label, (slot) => codeAt(text, slot)) : undefined;
  if (!code) return undefined;
  const doubt = code.isSpaced ? 'It is printed with spaces, so it may end sooner or later.' : undefined;
  const isItemCode =
    code.side === 'below' &&
    means(label, 'number') &&
    text.on(code.line).numbers.some(({ isMoney }) => isMoney);
  const isRowNumber =
    isItemCode || (code.value.length <= 2 && (code.side === 'below' || label.line.phrases.length > 4));
  return { value: code.value, span: code, score: score - (isRowNumber ? 4 : 0), doubt };
}

/** "Invoice 4711", or a bare "No." close to the title. */
function codesAtTitle(text: DocumentText, titles: Title[], kinds: TitleKind[]): Candidate[] {
  const own = titles.filter((title) => means(title, ...kinds) && title.score >= 2).slice(0, 5);
  return own.flatMap((title) => {
    const code = labelledValue(title, (slot) => codeAt(text, slot) ?? codeAfterNumberWord(text, slot));
    const score = code?.side === 'inline' ? 8 : 5;
    const direct = code && code.value.length > 1 ? [{ value: code.value, span: code, score }] : [];
    // A title that has its number beside it needs no other.
    const nearby =
      code?.side === 'inline'
        ? []
        : text.labelled('number').filter((label) => label.standsAlone && isNear(label, title));
    const candidates = nearby.flatMap((label) => {
      const candidate = codeFor(text, label, label.line === title.line ? 7.5 : 6.5);
      return candidate && !isHouseNumber(label, candidate) ? candidate : [];
    });
    return [...direct, ...candidates];
  });
}

function codeAfterNumberWord(text: DocumentText, slot: Slot) {
  const label = text.on(slot.line).labels.find(({ start }) => start === slot.start);
  const [next] = label && means(label, 'number') ? slotsOf(label) : [];
  return next?.side === 'inline' ? codeAt(text, next) : undefined;
}

function isNear(label: Label, title: Title): boolean {
  const distance = label.line.index - title.line.index;
  return label.line.page === title.line.page && distance >= -1 && distance <= LINES_FROM_TITLE;
}

export function readInvoiceNumber(text: DocumentText, titles: Title[]): Finding<string> | undefined {
  const kind = titles[0]?.kinds[0];
  const labelled = labelledCodes(text, INVOICE_NUMBER);
  const kinds: TitleKind[] = kind === 'credit_note' ? [kind] : ['invoice', 'receipt'];
  const atTitle = codesAtTitle(text, titles, kinds);
  if (kind !== 'credit_note') return choose([...labelled, ...atTitle]);
  // A credit note also gives the number of the invoice that it corrects.
  const isOwn = ({ span }: Candidate) =>
    titles.some((title) => title.line === span.line && means(title, kind));
  const all = [...labelled, ...atTitle];
  return choose(
    all.map((candidate) => ({ ...candidate, score: candidate.score + (isOwn(candidate) ? 4 : 0) })),
  );
}

export function readPoNumber(
  text: DocumentText,
  titles: Title[],
  isOrder: boolean,
): Finding<string> | undefined {
  if (!isOrder) return choose(labelledCodes(text, PO_NUMBER));
  const labelled = labelledCodes(text, { ...OWN_NUMBER, poNumber: 10, orderNumber: 9 });
  return choose([...labelled, ...codesAtTitle(text, titles, ['purchase_order'])]);
}

export function readDeliveryNumber(text: DocumentText, titles: Title[]): Finding<string> | undefined {
  const labelled = labelledCodes(text, { ...OWN_NUMBER, deliveryNumber: 10 });
  return choose([...labelled, ...codesAtTitle(text, titles, ['packing_slip'])]);
}

/** Every delivery note that an invoice names, also in a list after one label. */
export function readDeliveryNumbers(text: DocumentText): Finding<string>[] {
  const found = new Map<string, Finding<string>>();
  for (const label of text.labelled('deliveryNumber')) {
    let code = labelledValue(label, (slot) => codeAt(text, slot));
    while (code) {
      if (!found.has(keyOf(code.value)))
        found.set(keyOf(code.value), new Finding(code.value, [code], scanDoubt([code])));
      const rest = { line: code.line, start: code.end, end: code.line.text.length };
      const comma = /^ ?[,;&+] ?/.exec(textOf(rest))?.[0];
      const next = comma && codeAt(text, { ...rest, start: rest.start + comma.length, side: 'inline' });
      code = next ? { ...next, side: 'inline' } : undefined;
    }
  }
  return [...found.values()];
}
