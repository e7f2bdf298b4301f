import type { Phrase, Span } from '../../documents/layout/model.js';
import { textOf } from '../../documents/layout/spans.js';
import { lettersIn, meaningOf } from '../amounts/roles.js';
import { type DocumentText, hasCue } from '../text/document.js';
import { keyOf, type Lexicon, means } from '../text/lexicon.js';
import { LEGAL_FORM } from '../vocabulary/legal-forms.js';
import { COLUMNS, LABELS, TITLES } from '../vocabulary/lexicons.js';

export interface Name extends Span {
  hasLegalForm: boolean;
  /** Without the legal form, spaces and case: the same wherever the name is printed. */
  key: string;
}

const SEPARATOR = / [-–—|•·∙*/] |[|•·∙;]|, (?!(?:Inc|LLC|Ltd|L\.?P|S\.?[AL]|Lda)\b)/gi;
const JOINING_WORD = /^(?:&|\+|and|und|et|en|y|e|of|de|du|la|le|des|di|da|do|van|von|der|für)$/;
const STREET_ENDING =
  /\p{L}{3}(?:stra(?:ß|ss)e|str\.?|weg|platz|allee|gasse|straat|laan|plein|gracht|kade|gatan|vej)\b/iu;
export const POSTCODE =
  /\b\d{4,6},? \p{Lu}|\p{L}[, -]+\d{4,6}(?:-\d{3,4})?\b|\b\d{4} ?[A-Z]{2}\b|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z][A-Z\d]\b|\b\d{2,4}-\d{3} \p{Lu}/u;
const MOST_WORDS = 8;

export function isStreet(span: Span): boolean {
  const text = textOf(span);
  return /\d/.test(text) && (STREET_ENDING.test(text) || hasCue(span, 'street'));
}

export function isAddressLine(span: Span): boolean {
  return isStreet(span) || (POSTCODE.test(textOf(span)) && LABELS.in(span)[0]?.start !== span.start);
}

function segmentsOf(span: Span): Span[] {
  const printed = textOf(span);
  // A comma parts a name from its address, but not the partners in "Chapel, Kim and Green".
  const isOneName = /^[^\d,]+, [^\d,]*(?: and | & )[^\d,]+$/.test(printed);
  const cuts = [...printed.matchAll(SEPARATOR)].filter(([cut]) => !(isOneName && cut === ', '));
  const starts = [0, ...cuts.map((cut) => cut.index + cut[0].length)];
  return starts.map((start, at) =>
    trimmed({
      line: span.line,
      start: span.start + start,
      end: cuts[at] ? span.start + cuts[at].index : span.end,
    }),
  );
}

function trimmed(span: Span): Span {
  const text = textOf(span);
  const lead = /^[^\p{L}\d[(]*/u.exec(text)?.[0].length ?? 0;
  return {
    ...span,
    start: span.start + lead,
    end: Math.max(span.start + lead, span.start + text.replace(/[\s,:;]+$/, '').length),
  };
}

/** The name with which a span begins. */
export function nameAt(span: Span): Name {
  const first = segmentsOf(span)[0] as Span;
  const [company] = companiesIn(first);
  const bare = textOf(first).replace(/ ?\([^)]*\d[^)]*\)?$/, '');
  const end = company?.end ?? first.start + bare.length;
  const goesOn = company && /^ \p{Lu}\p{Ll}+$/u.test(first.line.text.slice(end, first.end));
  const name = { line: first.line, start: first.start, end: goesOn ? first.end : end };
  return {
    ...name,
    hasLegalForm: company !== undefined,
    key: company?.start === first.start ? company.key : keyOf(textOf(name)),
  };
}

/** Names that end in a legal form, also in the middle of a sentence. */
export function companiesIn(span: Span): Name[] {
  if (textOf(span).search(LEGAL_FORM) < 0) return [];
  return segmentsOf(span).flatMap((segment) => {
    const text = textOf(segment);
    const form = [...text.matchAll(LEGAL_FORM)].findLast(
      (each, at, all) => at === 0 || each.index - (all[0]?.index ?? 0) < 12,
    );
    // After a town, two capitals and a number are a state and its postcode.
    if (!form || /^[A-Z]{2} [A-Z]?\d/.test(text.slice(form.index))) return [];
    const start = nameStart(text.slice(0, form.index));
    const key = keyOf(text.slice(start, form.index));
    const name = {
      line: span.line,
      start: segment.start + start,
      end: segment.start + form.index + form[0].length,
    };
    return key.length > 1 ? { ...name, hasLegalForm: true, key } : [];
  });
}

function nameStart(before: string): number {
  const lead =
    /^.*(?::|©|\(c\)|[Cc]opyright|\b(?:19|20)\d\d\b)[ \d-]*|^(?:For|FOR|for) |^.*\b(?:from|by|to|VAT of) (?=[A-Z])|^\(/.exec(
      before,
    )?.[0].length ?? 0;
  const words = [...before.slice(lead).matchAll(/\S+/g)];
  const isSentence =
    words.length > 4 ||
    LABELS.inText(before.slice(lead)).some(
      (label) =>
        means(label, 'seller', 'payee', 'buyer') &&
        before.slice(lead + label.start, lead + label.end).includes(' '),
    );
  if (!isSentence) return lead;
  const stop = words.findLastIndex(([word]) => /^\p{Ll}/u.test(word) && !JOINING_WORD.test(word));
  const first = words.slice(stop + 1).find(([word]) => !JOINING_WORD.test(word)) ?? words.at(-1);
  return lead + (first?.index ?? 0);
}

/** Not a label, a title, an address, a sentence or a figure. */
export function isNameLike(text: DocumentText, span: Span): boolean {
  const name = nameAt(span);
  const printed = textOf(name);
  if (name.hasLegalForm && !printed.includes(':')) return true;
  const letters = printed.replace(/\P{L}/gu, '').length;
  if (letters < 2 || letters < 0.55 * printed.length || printed.split(' ').length > MOST_WORDS) return false;
  if (/[:@!?]|www\.|https?/i.test(printed) || span.line.text[name.end] === ':' || isAddressLine(name))
    return false;
  if (text.on(span.line).dates.some((date) => date.start >= name.start && date.start < name.end))
    return false;
  const isWording =
    [LABELS, TITLES].some((lexicon) => shareIn(name, lexicon) > 0.6) || shareIn(name, COLUMNS) > 0.9;
  return !isWording && meaningOf(name).purity < 0.6 && !hasCue(name, 'courtesy', 'page');
}

function shareIn(span: Span, lexicon: Lexicon<string>): number {
  const known = lexicon.in(span).reduce((sum, hit) => sum + lettersIn(textOf(hit)), 0);
  return known / Math.max(1, lettersIn(textOf(span)));
}

/** A name with its address after it on one line, as over an envelope's window or in a footer. */
export function isSenderLine(name: Name, phrase: Phrase): boolean {
  const rest = { line: name.line, start: name.end, end: phrase.end };
  return /^\s*[-–—|•·∙*/,]/.test(textOf(rest)) && POSTCODE.test(textOf(rest));
}
