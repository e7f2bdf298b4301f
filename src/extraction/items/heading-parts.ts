import type { Column } from '../../documents/layout/cells.js';
import { overlapX } from '../../documents/layout/geometry.js';
import type { Line, Phrase } from '../../documents/layout/model.js';
import { isGutter } from '../../documents/layout/phrases.js';
import { boxOf, textOf } from '../../documents/layout/spans.js';
import type { Box } from '../../documents/model.js';
import { lettersIn } from '../amounts/roles.js';
import type { DocumentText } from '../text/document.js';
import { type Hit, type Lexicon, means } from '../text/lexicon.js';

/** Headings that a second word often qualifies: "Total hours", "Service period", "Amount net". */
const QUALIFIED = ['amount', 'price', 'net', 'gross', 'item', 'tax', 'discount'];
const LINES_TO_FIRST_ROW = 6;

/** Where the numbers of the first priced row stand. */
export function figuresUnder(text: DocumentText, { page, index }: Line): Box[] {
  const row = page.lines
    .slice(index + 1, index + 1 + LINES_TO_FIRST_ROW)
    .find((line) => text.on(line).numbers.some((number) => number.isMoney));
  return row ? text.on(row).numbers.map(boxOf) : [];
}

/** Headings that are set as close as words are cut at a wider gap, and where each known one begins. */
export function partsOf(phrase: Phrase, lexicon: Lexicon<string>, figures: Box[]): Column[] {
  const hits = phrase.line.page.source === 'grid' ? [] : lexicon.in(phrase);
  const cuts = phrase.words.filter((word, at) => {
    const before = phrase.words[at - 1];
    if (!before || hits.some(({ start, end }) => start < word.start && end > word.start)) return false;
    const index = hits.findIndex(({ start }) => start === word.start);
    const [previous, hit] = [hits[index - 1], hits[index]];
    if (isGutter(before, word, phrase)) return true;
    return !!previous && !!hit && beginsHeading(hit, previous, phrase, figures);
  });
  const starts = [phrase.start, ...cuts.map((word) => word.start)];
  return starts.map((start, index) => {
    const span = { line: phrase.line, start, end: (starts[index + 1] ?? phrase.end + 1) - 1 };
    return { heading: textOf(span), box: boxOf(span), holds: 'any' };
  });
}

function beginsHeading(hit: Hit<string>, previous: Hit<string>, phrase: Phrase, figures: Box[]): boolean {
  const at = phrase.words.findIndex((word) => word.start === hit.start);
  const [before, word] = [phrase.words[at - 1], phrase.words[at]];
  const between = hit.line.text.slice(previous.end, hit.start);
  if (!before || !word || /[/&(+]/.test(between.replace(/\([^)]*\)/, '')) || lettersIn(between) > 0)
    return false;
  if (word.box[0] - before.box[2] > 0.42 * phrase.size || between.includes(':')) return true;
  if (headsOwnFigure(hit, previous, figures) && headsOwnFigure(previous, hit, figures)) return true;
  if (means(previous, 'unitPrice') && means(hit, 'net', 'gross')) return false;
  if (means(hit, 'quantity') && !means(previous, 'amount', 'quantity')) return true;
  const isPlainItem = means(previous, 'item') && means(hit, 'quantity', 'unitPrice', 'price');
  return isPlainItem || (!means(previous, ...QUALIFIED) && previous.kinds[0] !== hit.kinds[0]);
}

function headsOwnFigure(hit: Hit<string>, other: Hit<string>, figures: Box[]): boolean {
  return figures.some((box) => overlapX(box, boxOf(hit)) > 0 && overlapX(box, boxOf(other)) <= 0);
}
