import type { Line, Phrase, Span } from '../../documents/layout/model.js';
import { stacked } from '../../documents/layout/neighbours.js';
import { hasGutterAt } from '../../documents/layout/phrases.js';
import { textOf } from '../../documents/layout/spans.js';
import { meaningOf } from '../amounts/roles.js';
import type { DocumentText } from '../text/document.js';
import { keyOf, means } from '../text/lexicon.js';
import { CUES, TITLES } from '../vocabulary/lexicons.js';
import type { Domain } from './domains.js';
import { companiesIn, isAddressLine, isNameLike, type Name, nameAt, senderAddress } from './names.js';

const MOST_LINES = 400;
const CAPITALISED = /\p{Lu}[\p{L}\d'’-]*(?: (?:& )?\p{Lu}[\p{L}\d'’-]*){0,4}/gu;

/** Companies wherever they are named, and on the first page whatever else could head an address. */
export function printedNames(text: DocumentText, itemLines: ReadonlySet<Line>): Name[] {
  const lines = text.outerLines.filter((line) => !itemLines.has(line)).slice(0, MOST_LINES);
  return lines.flatMap((line) =>
    line.phrases.flatMap((phrase) => {
      const label = text.on(line).labels.find(({ start }) => start === phrase.start);
      const companies = companiesIn(
        label && hasGutterAt(phrase, label.end + 1) ? { ...phrase, start: label.end + 1 } : phrase,
      );
      if (companies.length > 0) return companies;
      const isPlaced = line.page === text.pages[0] || senderAddress(nameAt(phrase));
      if (!isPlaced) return [];
      return isNameLike(text, phrase) && couldHeadBlock(text, phrase)
        ? nameAt(phrase)
        : beforeTitle(text, phrase);
    }),
  );
}

/** "Northwind Invoice". */
function beforeTitle(text: DocumentText, phrase: Phrase): Name[] {
  const title = TITLES.in(phrase).find((hit) => hit.end === phrase.end && hit.start > phrase.start + 3);
  const before = title && { line: phrase.line, start: phrase.start, end: title.start - 1 };
  return before && phrase.line.index < 3 && /\p{L}$/u.test(textOf(before)) && isNameLike(text, before)
    ? [nameAt(before)]
    : [];
}

/** Not the value of some label, nor a later line of an address. */
function couldHeadBlock(text: DocumentText, phrase: Phrase): boolean {
  const left = phrase.line.phrases[phrase.line.phrases.indexOf(phrase) - 1];
  if (left?.text.endsWith(':') || TITLES.in(phrase).length > 0) return false;
  if (text.on(phrase.line).labels.some((label) => label.start === phrase.start && /\d/.test(phrase.text)))
    return false;
  const right = phrase.line.phrases[phrase.line.phrases.indexOf(phrase) + 1];
  if (right && meaningOf(phrase).purity > 0.2 && text.numbersIn(right).some((number) => number.isMoney))
    return false;
  const above = stacked(phrase, -1, 0.7);
  return (
    !above ||
    above.size < 0.85 * phrase.size ||
    !isAddressLine(above) ||
    senderAddress(nameAt(above)) !== undefined
  );
}

/** "Thank you for choosing Northwind", "© 2024 Northwind". */
export function signedNames(text: DocumentText): Name[] {
  return phrasesOf(text).flatMap((phrase) => {
    const cues = CUES.in(phrase).filter((hit) => means(hit, 'signature'));
    const copyright = /©[ \d,–-]*(?= )/.exec(phrase.text);
    const ends = cues.map(({ end }) => end);
    if (copyright) ends.push(phrase.start + copyright.index + copyright[0].length);
    return ends.flatMap((end) => nameAfter(text, phrase, end));
  });
}

/** "Please pay into our account in the name of Northwind within 30 days". */
export function payeesInSentences(text: DocumentText): Name[] {
  const labels = text
    .labelled('payee')
    .filter((label) => label.start > label.phrase.start && /[ .]/.test(textOf(label)));
  return labels.flatMap(({ phrase, end }) =>
    nameAfter(text, phrase, phrase.line.text[end] === '.' ? end + 1 : end),
  );
}

function nameAfter(text: DocumentText, phrase: Phrase, end: number): Name[] {
  const [run] = capitalisedIn({ ...phrase, start: end });
  if (run?.start !== end + 1 || !isNameLike(text, run)) return [];
  const company = companiesIn({ ...phrase, start: run.start }).find(({ start }) => start === run.start);
  return [company ?? nameAt(run)];
}

/** Where the logo is a picture, the name may be only in a sentence, and the domain tells which words it is. */
export function namesOfDomain(text: DocumentText, { stem }: Domain): Name[] {
  const key = keyOf(textOf(stem));
  return phrasesOf(text)
    .filter((phrase) => keyOf(phrase.text).includes(key))
    .flatMap(capitalisedIn)
    .flatMap(wordRunsOf)
    .filter((run) => keyOf(textOf(run)) === key && !/^(?:\.\p{L}|@)/u.test(run.line.text.slice(run.end)))
    .map(nameAt);
}

const phrasesOf = (text: DocumentText) =>
  text.outerLines.slice(0, MOST_LINES).flatMap((line) => line.phrases);

function capitalisedIn(span: Span): Span[] {
  return [...textOf(span).matchAll(CAPITALISED)].map(({ 0: words, index }) => ({
    line: span.line,
    start: span.start + index,
    end: span.start + index + words.length,
  }));
}

function wordRunsOf(span: Span): Span[] {
  const words = [...textOf(span).matchAll(/\S+/g)];
  return words.flatMap((first, at) =>
    words.slice(at).map((last) => ({
      line: span.line,
      start: span.start + first.index,
      end: span.start + last.index + last[0].length,
    })),
  );
}
