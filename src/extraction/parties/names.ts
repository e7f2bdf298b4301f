import type { Span } from '../../documents/layout/model.js';
import { phraseOf, textOf } from '../../documents/layout/spans.js';
import { lettersIn, meaningOf } from '../amounts/roles.js';
import { datesIn } from '../text/dates.js';
import { type DocumentText, hasCue } from '../text/document.js';
import { keyOf, type Lexicon, means } from '../text/lexicon.js';
import { LEADING_FORM, LEGAL_FORM, ONLY_FORM } from '../vocabulary/legal-forms.js';
import { COLUMNS, CUES, LABELS, TITLES } from '../vocabulary/lexicons.js';

export interface Name extends Span {
  hasLegalForm: boolean;
  /** Without the legal form, spaces and case: the same wherever the name is printed. */
  key: string;
}

const SEPARATOR =
  / [-–—|•·∙*/] |[|•·∙;<]|, (?!(?:Inc|LL[CP]|Ltd|L\.?P|S\.?[AL]|Lda|C\.B|P\.?C|Unipessoal)\b)| (?=d\/?b\/?a |t\/a |trading as )/gi;
const JOINING_WORD =
  /^(?:&|\+|and|und|et|en|y|e|of|de|du|la|le|des|del|della|dos|das|di|da|do|van|von|der|für)$/;
const STREET_ENDING =
  /\p{L}{3}(?:stra(?:ß|ss)e|str\.?|weg|platz|allee|gasse|straat|laan|plein|gracht|kade|gatan|vej)\b/iu;
export const POSTCODE =
  /\b\d{4,6},? \p{Lu}|\p{L}[, -]+\d{4,6}(?:-\d{3,4})?\b|\b\d{4} ?[A-Z]{2}\b|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z][A-Z\d]\b|\b\d{2,4}-\d{3} \p{Lu}/u;
/** What follows a name in a sender line that has only spaces between its parts. */
const STREET_AND_TOWN = new RegExp(
  String.raw`^ (?:[\p{L}-]*${STREET_ENDING.source}\.? \d+\w?,? (?:\p{L}-)?\d{4}|\d+,? \p{L}[^\d]+ \d{5}\b)`,
  'iu',
);
/** The state and the postcode, as in "Salem, OR 97301". */
const AFTER_TOWN =
  /^, \p{L}+\.?(?: \p{L}+)?,? (?:\d{4,6}(?:-\d{4})?|[A-Z]\d[A-Z] ?\d[A-Z]\d)(?:$|\t|,? \D*$)/u;
const MOST_WORDS = 8;
/** In heights of the type. */
const WIDEST_SEPARATOR = 2.5;

export function isStreet(span: Span): boolean {
  const text = textOf(span);
  return /\d/.test(text) && (STREET_ENDING.test(text) || hasCue(span, 'street'));
}

export function isAddressLine(span: Span): boolean {
  return isStreet(span) || (hasPostcode(span) && LABELS.in(span)[0]?.start !== span.start);
}

/** The year in "March 2024" is none. */
function hasPostcode(span: Span): boolean {
  const found = POSTCODE.exec(textOf(span).replaceAll('\t', ' '));
  if (!found) return false;
  const start = span.start + found.index + found[0].search(/\d/);
  return !datesIn(span.line).some((date) => date.start <= start && start < date.end);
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
  const end = company?.end ?? first.start + lengthBeforeStreet(bare);
  const goesOn = company && /^ \p{Lu}\p{Ll}+$/u.test(first.line.text.slice(end, first.end));
  const name = { line: first.line, start: first.start, end: goesOn ? first.end : end };
  return {
    ...name,
    hasLegalForm: company !== undefined,
    key: company?.start === first.start ? company.key : keyOf(textOf(name)),
  };
}

function lengthBeforeStreet(printed: string): number {
  const space = [...printed.matchAll(/(?<=\p{L}{2}.* .*\p{L}) /gu)].find(({ index }) =>
    STREET_AND_TOWN.test(printed.slice(index)),
  );
  return space?.index ?? printed.length;
}

/** Names that end in a legal form, also in the middle of a sentence. */
export function companiesIn(span: Span): Name[] {
  if (ONLY_FORM.test(textOf(span))) return [];
  if (textOf(span).search(LEGAL_FORM) < 0) return companyAfterForm(span);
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

/** "SARL Dupont". */
function companyAfterForm(span: Span): Name[] {
  const [printed, own] = LEADING_FORM.exec(textOf(span)) ?? [];
  if (!printed || !own) return [];
  return [
    {
      line: span.line,
      start: span.start,
      end: span.start + printed.length,
      hasLegalForm: true,
      key: keyOf(own),
    },
  ];
}

function nameStart(before: string): number {
  const lead =
    /^.*(?::|©|\(c\)|[Cc]opyright|\b(?:19|20)\d\d\b)[ \d-]*|^(?:For|FOR|for) |^M\/[sS]\.? |^.*\b(?:from|by|to|with|por|par|durch|door|(?:VAT|name|division|member|trademark) of) (?=[A-Z])|^\(/.exec(
      before,
    )?.[0].length ?? 0;
  const label = LABELS.inText(before.slice(lead)).findLast(
    (each) =>
      means(each, 'seller', 'payee', 'buyer') &&
      /^\S+ .* \p{Lu}/u.test(before.slice(lead + each.start, lead + each.end + 2)),
  );
  if (label) return lead + label.end + 1;
  const cue = CUES.inText(before.slice(lead)).findLast((each) => means(each, 'thirdParty'));
  if (cue && lead + cue.end + 2 < before.length) return lead + cue.end + 1;
  const words = [...before.slice(lead).matchAll(/\S+/g)];
  if (words.length <= 4) return lead;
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
  if (AFTER_TOWN.test(textOf({ ...span, start: name.end }))) return false;
  if (ONLY_FORM.test(printed) || isDepartment(name) || isSalutation(name)) return false;
  return !isWording && meaningOf(name).purity < 0.6 && !hasCue(name, 'courtesy', 'closing', 'page');
}

/** "Accounts Payable", "Branch 14". */
export const isDepartment = (span: Span): boolean => shareIn(span, CUES, 'department') > 0.55;

/** "Herrn" or "Messrs", on a line of its own. */
export const isSalutation = (span: Span): boolean => shareIn(span, CUES, 'person', 'salutation') > 0.9;

function shareIn(span: Span, lexicon: Lexicon<string>, ...kinds: string[]): number {
  const hits = lexicon.in(span).filter((hit) => kinds.length === 0 || means(hit, ...kinds));
  const known = hits.reduce((sum, hit) => sum + lettersIn(textOf(hit)), 0);
  return known / Math.max(1, lettersIn(textOf(span)));
}

/** The address after a name on its own line, as over an envelope's window or in a footer. */
export function senderAddress(name: Name): Span | undefined {
  const { line } = name;
  let last = phraseOf(name);
  // Bars between its parts cut it into phrases.
  for (const next of line.phrases.slice(line.phrases.indexOf(last) + 1)) {
    if (next.box[0] - last.box[2] > WIDEST_SEPARATOR * last.size) break;
    last = next;
  }
  const rest = { line, start: name.end, end: last.end };
  const isParted = /^\s*[-–—|•·∙*/,\t]/.test(textOf(rest)) || STREET_AND_TOWN.test(textOf(rest));
  const hasStreet = isStreet(rest) || /\d\D{2,}\d|\p{L}.*[,\t·•|].*\d/u.test(textOf(rest));
  return isParted && hasStreet && hasPostcode(rest) && !AFTER_TOWN.test(textOf(rest)) ? rest : undefined;
}
