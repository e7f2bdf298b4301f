import type { Column } from '../../documents/layout/cells.js';
import { areAligned, middleX, overlapX, overlapY } from '../../documents/layout/geometry.js';
import type { Line, Phrase } from '../../documents/layout/model.js';
import { stackHeadings } from '../../documents/layout/tables.js';
import { lettersIn } from '../amounts/roles.js';
import type { DocumentText } from '../text/document.js';
import { type Lexicon, means } from '../text/lexicon.js';
import { COLUMNS, MONEY_WORDS } from '../vocabulary/lexicons.js';
import { figuresUnder, partsOf } from './heading-parts.js';

export interface Headings<Kind extends string> {
  /** `tier` is set where each row takes two lines, with headings of their own. */
  columns: (Column & { kind: Kind | undefined; tier?: 'text' | 'figures' })[];
  lines: Line[];
}

const FIGURES = ['quantity', 'unitPrice', 'price', 'amount', 'net', 'gross'];
const LONGEST_HEADING_WORDS = 5;

/** The column headings on a line, with the parts of them that wrap onto the lines above and below. */
export function headingsAt<Kind extends string>(
  text: DocumentText,
  line: Line,
  lexicon: Lexicon<Kind>,
): Headings<Kind> | undefined {
  if (!couldBeHeadings(text, line) || line.phrases.flatMap((phrase) => lexicon.in(phrase)).length < 2)
    return undefined;
  const lines = [...wrapped(text, line, -1, lexicon).reverse(), line, ...wrapped(text, line, 1, lexicon)];
  const figures = figuresUnder(text, lines.at(-1) as Line);
  const parts = lines.map((each) => each.phrases.flatMap((phrase) => partsOf(phrase, lexicon, figures)));
  const named = (columns: Column[]) =>
    columns.map((column) => ({ ...column, kind: kindOf(column.heading, lexicon) }));
  const columns = inTiers(parts.map(named)) ?? named(stackHeadings(parts.flat()));
  const known = columns.filter((column) => column.kind);
  return known.length >= 2 && known.length >= 0.4 * columns.length ? { columns, lines } : undefined;
}

/** Two lines of headings, where the description's heading stands over or under a figure's. */
function inTiers<Kind extends string>(
  lines: Headings<Kind>['columns'][],
): Headings<Kind>['columns'] | undefined {
  const figuresIn = (line: Headings<Kind>['columns']) =>
    line.filter(({ kind }) => FIGURES.includes(kind ?? ''));
  const text = lines.find(
    (line) => line.some(({ kind }) => kind === 'description') && figuresIn(line).length === 0,
  );
  const figures = lines.find((line) => figuresIn(line).length >= 2);
  const description = text?.find(({ kind }) => kind === 'description');
  if (!text || !figures || !description) return undefined;
  const isInTheWay = figuresIn(figures).some(({ box }) => overlapX(box, description.box) > 0);
  if (!isInTheWay) return undefined;
  return [
    ...text.map((column) => ({ ...column, tier: 'text' as const })),
    ...figures.map((column) => ({ ...column, tier: 'figures' as const })),
  ];
}

function couldBeHeadings(text: DocumentText, line: Line): boolean {
  const { numbers, dates } = text.on(line);
  const isValue = (number: (typeof numbers)[number]) =>
    number.isMoney ||
    (line.text[number.start - 1] === '\t' && !/^ \p{Lu}\p{L}{3}/u.test(line.text.slice(number.end)));
  const isDated = dates.some(({ start }) => start === 0 || /[\t:] ?$/.test(line.text.slice(0, start)));
  return !isDated && !numbers.some((number) => !number.isPercent && isValue(number));
}

function wrapped(text: DocumentText, line: Line, direction: 1 | -1, lexicon: Lexicon<string>): Line[] {
  const lines: Line[] = [];
  for (let last = line; lines.length < 2 && line.page.source !== 'grid'; ) {
    const next = line.page.lines[last.index + direction];
    if (!next || !couldBeHeadings(text, next)) break;
    const reach = direction < 0 && isUpperTier(next, lexicon) ? 1.8 : 0.6;
    if (-overlapY(next.box, last.box) > reach * line.size) break;
    const fitting = next.phrases.filter((phrase) => isHeadingPart(phrase, line, lexicon));
    const fits = fitting.length >= 0.6 * next.phrases.length || isSetAlike(next, last);
    if (!fits || next.size > 1.2 * line.size) break;
    lines.push(next);
    last = next;
  }
  return lines;
}

/** The headings of an item's number and name may have a row to themselves, over those of its figures. */
function isUpperTier({ phrases }: Line, lexicon: Lexicon<string>): boolean {
  const kinds = phrases.map(({ text }) => kindOf(text, lexicon));
  return (
    kinds.length > 1 &&
    kinds.includes('description') &&
    kinds.every((kind) => kind && !FIGURES.includes(kind))
  );
}

/** Words that are not known are part of the headings too, if each is set closely in line with one, in its type. */
function isSetAlike(line: Line, main: Line): boolean {
  const isBold = main.phrases.every(({ bold }) => bold);
  if (line.phrases.length < 2 || -overlapY(line.box, main.box) > 0.35 * main.size) return false;
  if (!isBold && line.index > main.index) return false;
  return line.phrases.every(
    ({ box, bold, words, text }) =>
      bold === isBold &&
      words.length <= 4 &&
      !/:|\d\d/.test(text) &&
      main.phrases.some(
        (other) => other.words.some((word) => areAligned(word.box, box, 2)) || areAligned(other.box, box, 2),
      ),
  );
}

function isHeadingPart(phrase: Phrase, main: Line, lexicon: Lexicon<string>): boolean {
  if (phrase.words.length > 3 || /\d{3}/.test(phrase.text)) return false;
  if (overlapY(phrase.box, main.box) > 0.2 * main.size || lettersIn(phrase.text) === 0) return true;
  if (endsHeading(phrase, main, lexicon)) return true;
  const known = [...lexicon.in(phrase), ...MONEY_WORDS.in(phrase)];
  const covered = known.reduce((sum, hit) => sum + hit.end - hit.start, 0);
  return (
    covered >= 0.6 * lettersIn(phrase.text) || (/^\p{Ll}/u.test(phrase.text) && phrase.words.length === 1)
  );
}

/** The second half of a known heading, or anything in the headings' bold over the figures. */
function endsHeading(phrase: Phrase, main: Line, lexicon: Lexicon<string>): boolean {
  const over = main.phrases.find(({ box }) => overlapX(box, phrase.box) > 0);
  if (!over || phrase.line.index < main.index) return false;
  if (over.bold && phrase.bold && phrase.box[0] > middleX(main.box)) return true;
  return lexicon
    .inText(`${over.text} ${phrase.text}`)
    .some(({ start, end }) => start < over.text.length && end > over.text.length);
}

function kindOf<Kind extends string>(heading: string, lexicon: Lexicon<Kind>): Kind | undefined {
  if (heading.split(' ').length > LONGEST_HEADING_WORDS + 3) return undefined;
  const matches = lexicon.inText(withoutTaxNote(heading));
  const [first, second] = matches;
  if (!first) return undefined;
  // "Preiseinheit" is how many the price is for, and "Preis/Einheit" is the price.
  const base = first.kinds.find((kind) => kind === 'priceBase');
  if (base && /^\p{L}+$/u.test(heading)) return base;
  const isQualified =
    second &&
    means<string>(first, 'amount', 'item', 'position') &&
    !means<string>(second, 'tax', 'amount', 'item', 'position');
  const described = matches.find((match) => means<string>(match, 'description'));
  if (described && means<string>(first, 'item', 'sku', 'position', 'date')) return described.kinds[0];
  return (isQualified ? second : first).kinds[0];
}

/** In "Line amount excl. VAT" the tax is only a note on the amount. */
function withoutTaxNote(heading: string): string {
  const words = MONEY_WORDS.inText(heading);
  const note = words.find(
    (word, at) => means(word, 'including', 'excluding') && words[at + 1]?.kinds.includes('tax'),
  );
  if (!note) return heading;
  const [first] = COLUMNS.inText(heading);
  return first && first.start < note.start && first.end > note.start ? heading : heading.slice(0, note.start);
}
