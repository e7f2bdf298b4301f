import { textOf } from '../../documents/layout/spans.js';
import { Finding } from '../findings.js';
import type { DocumentKind } from '../request.js';
import type { DocumentText } from '../text/document.js';
import { type Label, labelsOn, restOf } from '../text/labels.js';
import { means } from '../text/lexicon.js';
import { TITLES } from '../vocabulary/lexicons.js';
import type { TitleKind } from '../vocabulary/vocabulary.js';

export interface Title extends Label<TitleKind> {
  score: number;
}

const CLEAR_TITLE = 5;
/** A reminder or a credit note also names the invoices that it is about, so its own title counts for more. */
const RARER_KINDS: TitleKind[] = ['credit_note', 'statement', 'reminder', 'other'];

/** The words near the start that could name the kind of document, the likeliest first. */
export function findTitles(text: DocumentText): Title[] {
  const labels = text.pages
    .slice(0, 2)
    .flatMap((page) => page.lines.flatMap((line) => labelsOn(line, TITLES)));
  const titles = labels.map((label) => ({ ...label, score: scoreOf(label, text) }));
  return titles.filter((title) => title.score > 0).sort((a, b) => b.score - a.score);
}

function scoreOf(label: Label<TitleKind>, text: DocumentText): number {
  const { phrase, line } = label;
  const isLarge = phrase.size > 1.2 * text.bodySize;
  const wordsAround = phrase.words.length - textOf(label).split(' ').length;
  const isOpening = label.start === 0 && /^ [A-Z\d][A-Z\d/-]*\d/.test(line.text.slice(label.end));
  if (!isLarge && isOpening && wordsAround > 6) return 2;
  if (!isLarge && (!label.standsAlone || wordsAround > 6)) return wordsAround <= 2 ? 1 : 0;
  const size = Math.min(4, 5 * Math.max(0, phrase.size / text.bodySize - 1)) + (phrase.bold ? 0.5 : 0);
  const place = line.page === text.pages[0] ? 1.5 * (1 - phrase.box[1] / line.page.height) : -2;
  const wording = wordingScore(label, text);
  const rarity = wording >= 3 && label.kinds.some((kind) => RARER_KINDS.includes(kind)) ? 1.5 : 0;
  return wording + size + place + rarity;
}

function wordingScore(label: Label<TitleKind>, text: DocumentText): number {
  const longer = text.on(label.line).labels.find(({ start }) => start === label.start);
  if (longer && longer.end > label.end)
    return longer.kinds.some((kind) => /Number$|^invoiceDate/.test(kind)) ? 2 : -3;
  // A compound such as "Ursprungsrechnung" names another invoice.
  if (longer?.end === label.end && means(longer, 'other') && means(label, 'invoice')) return -3;
  const rest = restOf(label, label.phrase);
  // A field such as "Purchase order: 4711" refers to another document.
  if (/^ ?:/.test(label.line.text.slice(label.end))) return label.kinds.includes('invoice') ? 2 : 1;
  if (!rest) return label.line.phrases.length > 3 ? 1.5 : 4;
  return /^\S*\d/.test(textOf(rest)) ? 3 : 1.5;
}

export function readDocumentType(titles: Title[], fallback: DocumentKind): Finding<DocumentKind> {
  const [best] = titles;
  if (!best || best.score < 2)
    return new Finding(fallback, [], 'The document has no title that says what it is.', 0.4);
  const kind = best.kinds[0] as TitleKind;
  const rival = titles.find((title) => !title.kinds.includes(kind) && title.score > best.score - 1.5);
  if (rival) return new Finding(kind, [best], `The document is also headed "${textOf(rival)}".`);
  return new Finding(
    kind,
    [best],
    best.score < CLEAR_TITLE ? 'No clear title says what the document is.' : undefined,
  );
}
