import type { CutLine } from '../../documents/layout/cells.js';
import { overlapX, overlapY } from '../../documents/layout/geometry.js';
import type { Line, Phrase, Span } from '../../documents/layout/model.js';
import { cellsIn, groupRows } from '../../documents/layout/rows.js';
import { boxOf, phraseOf, textOf } from '../../documents/layout/spans.js';
import { lettersIn } from '../amounts/roles.js';
import type { DocumentText } from '../text/document.js';
import type { Item } from './item.js';
import { sumRoleOf } from './sum-lines.js';

const MOST_WRAPPED_LINES = 4;
const ROWS_SAMPLED = 12;
/** "pcs", "Stück". */
const LONGEST_UNIT = 6;

const anchorOf = (item: Item) => (item.amount as Span).line;
const beginsAt = (phrase: Phrase, left: number) => Math.abs(phrase.box[0] - left) < 2 * phrase.size;

/** Gives items that were found line by line the text that is printed beside, over and under their figures. */
export function withRowText(text: DocumentText, items: Item[]): Item[] {
  const byLine = new Map(items.map((item) => [anchorOf(item), item]));
  const left = textColumnOf(text, items.slice(0, ROWS_SAMPLED));
  const cuts = new Map<Line, CutLine>();
  for (const [line, item] of byLine) {
    const own = ownText(item, left);
    const edge = own ? phraseOf(own).box[0] : left;
    cuts.set(line, { line, cells: [own] });
    for (const next of [...linesFrom(text, item, -1), ...linesFrom(text, item, 1)]) {
      const cell = next.phrases.find((phrase) => beginsAt(phrase, edge));
      if (cell && !byLine.has(next)) cuts.set(next, { line: next, cells: [cell] });
    }
  }
  return text.pages.flatMap((page) => {
    const rows = groupRows(
      page.lines.flatMap((line) => cuts.get(line) ?? []),
      {
        isAnchor: ({ line }) => byLine.has(line),
        completes: ({ line }, anchor) =>
          !anchor.cells[0] || (isNumbered(line, left) && !isNumbered(anchor.line, left)),
      },
    );
    return rows.map((row) => ({
      ...(byLine.get(row.anchor.line) as Item),
      lines: row.lines.map(({ line }) => line),
      description: cellsIn(row, 0),
    }));
  });
}

/** Something stands left of the text, as a row's number or quantity does on its first line. */
const isNumbered = ({ phrases: [first] }: Line, left: number) => !!first && first.box[2] < left;

/** The left edge along which most of the rows' letters are set. */
function textColumnOf(text: DocumentText, items: Item[]): number {
  const lines = items.flatMap((item) => [
    anchorOf(item),
    ...linesFrom(text, item, -1).slice(0, 2),
    ...linesFrom(text, item, 1).slice(0, 2),
  ]);
  const phrases = [...new Set(lines)].flatMap((line) => line.phrases);
  const letters = phrases.map((phrase) => lettersIn(phrase.text));
  const weights = phrases.map(({ box }) =>
    phrases.reduce(
      (sum, other, at) => sum + (Math.abs(other.box[0] - box[0]) < other.size ? (letters[at] ?? 0) : 0),
      0,
    ),
  );
  return phrases[weights.indexOf(Math.max(...weights))]?.box[0] ?? 0;
}

function ownText(item: Item, left: number): Span | undefined {
  const [own] = item.description;
  const inColumn = anchorOf(item).phrases.find((phrase) => beginsAt(phrase, left));
  if (!inColumn || inColumn === phraseOf(item.amount as Span))
    return own && (lettersIn(textOf(own)) > LONGEST_UNIT || boxOf(own)[0] < left + 30) ? own : undefined;
  return own && phraseOf(own) === inColumn && !item.quantity ? own : (withoutFactors(inColumn, item) ?? own);
}

/** A sentence may hold the quantity and the price, and a name may hold a number that only looks like one. */
function withoutFactors(phrase: Phrase, { quantity, unitPrice }: Item): Phrase | undefined {
  const isInside = (number: Span | undefined) => number && phraseOf(number) === phrase;
  return isInside(unitPrice) || (isInside(quantity) && quantity?.start === phrase.start) ? undefined : phrase;
}

/** The lines that follow closely in one direction, and have no amount of their own. */
function linesFrom(text: DocumentText, item: Item, direction: 1 | -1): Line[] {
  const anchor = anchorOf(item);
  const column = boxOf(item.amount as Span);
  const lines: Line[] = [];
  for (let last = anchor; lines.length < MOST_WRAPPED_LINES; ) {
    const line = anchor.page.lines[last.index + direction];
    // Figures with no text of their own belong to the line above, also where the lines are widely set.
    const reach = direction < 0 && last === anchor && item.description.length === 0 ? 1.3 : 0.7;
    if (!line || -overlapY(line.box, last.box) > reach * anchor.size || sumRoleOf(line)) break;
    if (line.phrases.some(({ box }) => overlapX(box, column) > 0 && box[0] > column[0] - 6 * line.size))
      break;
    if (text.on(line).numbers.some((number) => number.isMoney && overlapX(boxOf(number), column) > 0)) break;
    lines.push(line);
    last = line;
  }
  return lines;
}
