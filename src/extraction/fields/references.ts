import { stacked } from '../../documents/layout/neighbours.js';
import { phraseOf, textOf } from '../../documents/layout/spans.js';
import { Finding } from '../findings.js';
import type { DocumentText } from '../text/document.js';
import { type Label, labelledValue, type Slot, slotsOf } from '../text/labels.js';
import { keyOf, means } from '../text/lexicon.js';
import { codeAt } from '../text/values.js';
import type { LabelKind, TitleKind } from '../vocabulary/vocabulary.js';
import { type Candidate, choose, isLateRow, scanDoubt } from './candidates.js';
import type { Title } from './title.js';

type Scores = Partial<Record<LabelKind, number>>;

const OWN_NUMBER: Scores = { documentNumber: 7.5, transactionNumber: 6.4, number: 3 };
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
  if (score <= 0) return undefined;
  const wrapped = labelledValue(label, wrappedCode);
  if (wrapped) return { ...wrapped, score, doubt: 'It seems to run over two lines.' };
  const code = labelledValue(label, (slot) => codeAt(text, slot));
  if (!code) return means(label, 'invoiceNumber') ? codeLikeAmount(label, score) : undefined;
  const doubt = code.isSpaced ? 'It is printed in parts, so it may end sooner or later.' : undefined;
  const isItemCode =
    code.side === 'below' &&
    means(label, 'number') &&
    text.on(code.line).numbers.some(({ isMoney }) => isMoney);
  const isRowNumber =
    isItemCode || (code.value.length <= 2 && (code.side === 'below' || label.line.phrases.length > 4));
  const isOlder = code.side === 'below' && isLateRow(text, code.line);
  return {
    value: code.value,
    span: code,
    score: (isOlder ? score / 2.5 : score) - (isRowNumber ? 4 : 0),
    doubt,
  };
}

/** A project's invoices are often numbered 2207.01, 2207.02. */
function codeLikeAmount(label: Label, score: number): Candidate | undefined {
  const span = slotsOf(label).find((slot) => /^\d{3,}\.\d\d$/.test(textOf(slot)));
  return span && { value: textOf(span), span, score, doubt: 'It could also be an amount.' };
}

/** A narrow cell breaks a long code after one of its hyphens. */
function wrappedCode(slot: Slot): Pick<Candidate, 'value' | 'span'> | undefined {
  const rest = /^[A-Z\d][\w/-]+[-/]$/.test(textOf(slot)) ? stacked(phraseOf(slot), 1, 0.6) : undefined;
  return rest && /^[A-Z\d/-]+$/.test(rest.text) ? { value: textOf(slot) + rest.text, span: slot } : undefined;
}

/** Words that are not known here may stand between the title and its number. */
function codeEndingTitle(text: DocumentText, { phrase, end }: Title): Candidate[] {
  const start = phrase.words.at(-1)?.start ?? 0;
  const code = start > end ? codeAt(text, { ...phrase, start, side: 'inline' }) : undefined;
  return code && code.value.length > 4 ? [{ value: code.value, span: code, score: 3.5 }] : [];
}

/** "Invoice 4711", or a bare "No." close to the title. */
function codesAtTitle(text: DocumentText, titles: Title[], kinds: TitleKind[]): Candidate[] {
  const own = titles.filter((title) => means(title, ...kinds) && title.score >= 2).slice(0, 5);
  return own.flatMap((title) => {
    const code = labelledValue(title, (slot) => codeAt(text, slot) ?? codeAfterNumberWord(text, slot));
    const score = code?.side === 'inline' ? 8 : 5;
    const direct =
      code && code.value.length > 1
        ? [{ value: code.value, span: code, score }]
        : codeEndingTitle(text, title);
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
    titles.some((title) => title.line === span.line && means(title, kind)) ||
    atTitle.some((own) => own.span === span);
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
