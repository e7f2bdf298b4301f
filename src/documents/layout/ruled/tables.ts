import { type Box, type Page, RULE_PLAY } from '../../model.js';
import { holdsMiddleOf, overlapX } from '../geometry.js';
import { FIGURE, isValue } from '../tables.js';
import { printedRow, type ReadBand, type ReadCell, withText } from './cells.js';
import { type Band, fillFrame, framesOf } from './frames.js';
import { rowsOfBands } from './rows.js';

export interface RuledTable {
  box: Box;
  /** Each column's heading, after those that span it. */
  headings: string[];
  /** A cell that spans rows is in each of them, and one that spans columns is in the first. */
  rows: string[][];
  /** The rows of headings and of values, with each cell's text once. */
  printed: string[][];
  head: Head;
}

/** What its rows need, should they go on over a page break. */
interface Head {
  /** The left edge of each column, also of one that is empty. */
  columns: number[];
  headings: string[];
  isBold: boolean;
}

const MOST_HEADING_ROWS = 4;
const LONGEST_HEADING = 80;

/** Finds the tables whose columns are parted by drawn lines. `before` is one that reached the foot of the page before. */
export function findRuledTables(page: Page, before?: RuledTable): RuledTable[] {
  if (!page.rules) return [];
  const tables: RuledTable[] = [];
  let free = page.words.filter((word) => !word.sideways);
  for (const frame of framesOf(page.rules)) {
    const found = tablesOfFrame(fillFrame(frame, free), page, before);
    // A table inside a frame keeps its words. Those of a mere box belong to the cell around it.
    free = free.filter((word) => !found.some(({ box }) => holdsMiddleOf(box, word.box)));
    tables.push(...found);
  }
  return tables;
}

function tablesOfFrame(frame: Band[], page: Page, before: RuledTable | undefined): RuledTable[] {
  if (frame.length < (before ? 1 : 2)) return [];
  const bands = withText(frame, page);
  const rest = before && restOf(before.head, bands, page);
  const others = bands.filter(({ bottom }) => !rest || bottom > rest.box[3]);
  return [...(rest ? [rest] : []), ...tablesIn(others, page)];
}

/** A frame near the top of the page that begins with a row, in just the same columns. */
function restOf(head: Head, bands: ReadBand[], page: Page): RuledTable | undefined {
  const first = bands[0] as ReadBand;
  const columns = edgesOf(first);
  const isInLine = (edge: number, at: number) => Math.abs(edge - (head.columns[at] as number)) <= RULE_PLAY;
  if (first.top > page.height / 4 || columns.length !== head.columns.length || !columns.every(isInLine))
    return undefined;
  const isHeading = head.isBold ? isBold(first) : holdsHeadings(first);
  return isHeading ? undefined : tableOf({ ...head, columns }, [], bands, page);
}

/** One frame may hold a title, boxes for addresses, several tables and their totals. */
function tablesIn(bands: ReadBand[], page: Page): RuledTable[] {
  const tables: RuledTable[] = [];
  for (let at = 0; at < bands.length - 1; at++) {
    const [above, band] = [bands[at - 1], bands[at] as ReadBand];
    const goesOn = above && edgesOf(above).join() === edgesOf(band).join() && !isBold(band);
    const heading = goesOn ? [] : headingOf(bands.slice(at));
    const table =
      heading.length > 0 ? tableUnder(heading, bands.slice(at + heading.length), page) : undefined;
    if (!table) continue;
    tables.push(table);
    at = bands.findLastIndex(({ bottom }) => bottom <= table.box[3]);
  }
  return tables;
}

const edgesOf = (band: ReadBand) => band.cells.map((cell) => cell.box[0]);
const filledIn = (band: ReadBand) => band.cells.filter((cell) => cell.text !== '');
const isBoldCell = (cell: ReadCell) => cell.words.every((word) => word.bold);
const isBold = (band: ReadBand) => filledIn(band).every(isBoldCell);
const isAmount = (text: string) => FIGURE.test(text) && /\d[.,]\d\d|\p{Sc}/u.test(text);
const isWithin = (edges: number[], others: number[]) => edges.every((edge) => others.includes(edge));

/** The first band, and those under it that divide its cells further. */
function headingOf(bands: ReadBand[]): ReadBand[] {
  const heading = bands.slice(0, 1);
  for (const next of bands.slice(1, Math.min(MOST_HEADING_ROWS, bands.length - 1))) {
    const last = heading.at(-1) as ReadBand;
    const keepsWalls = isWithin(edgesOf(last), edgesOf(next));
    const divides = next.cells.length > last.cells.length;
    const isBeside = filledIn(last).some((cell) => next.cells.includes(cell));
    if (!keepsWalls || (!isBeside && !(divides && holdsHeadings(next)))) break;
    heading.push(next);
  }
  const isTitle = (bands[0] as ReadBand).cells.length < 2;
  return !isTitle && heading.every(holdsHeadings) && filledIn(heading.at(-1) as ReadBand).length > 1
    ? heading
    : [];
}

function holdsHeadings(band: ReadBand): boolean {
  const cells = filledIn(band);
  // Headings side by side in one cell mean that the rules do not part every column.
  const isOne = ({ lines }: ReadCell) =>
    lines.every(
      ({ phrases, box }, at) => phrases.length === 1 && overlapX(box, lines[at - 1]?.box ?? box) > 0,
    );
  if (!cells.every((cell) => isOne(cell) && cell.text.length <= LONGEST_HEADING)) return false;
  if (isBold(band)) return !cells.some(({ text }) => /:\s\S/.test(text) || isAmount(text));
  const isLabelAndValue = (cell: ReadCell, at: number) =>
    at % 2 === 0
      ? isBoldCell(cell) || cell.text.endsWith(':')
      : !isBoldCell(cell) && !cell.text.endsWith(':');
  return !cells.some(({ text }) => isValue(text)) && !cells.every(isLabelAndValue);
}

function tableUnder(bands: ReadBand[], rest: ReadBand[], page: Page): RuledTable | undefined {
  const heading = withText(bands, page);
  const last = heading.at(-1) as ReadBand;
  const first = rest[0] as ReadBand;
  const columns = edgesOf(isWithin(edgesOf(last), edgesOf(first)) ? first : last);
  const headings = columns.map((edge) => headingOver(heading, edge));
  return tableOf({ columns, headings, isBold: isBold(last) }, heading, rest, page);
}

function tableOf(head: Head, heading: ReadBand[], rest: ReadBand[], page: Page): RuledTable | undefined {
  const { columns, headings } = head;
  const last = heading.at(-1);
  const end = rest.findIndex((band) => !isWithin(edgesOf(band), columns) || (last && repeats(band, last)));
  const under = end < 0 ? rest : rest.slice(0, end);
  const isLabelled = (band: ReadBand) => band.cells[0]?.text.endsWith(':');
  if (under.length === 0 || [...heading.slice(-1), ...under].every(isLabelled)) return undefined;
  const body = under.slice(0, under.findLastIndex((band) => !isFooting(band, columns)) + 1);
  const found = rowsOfBands(withText(body, page), columns, page);
  if (!found || (body.length === 0 && (columns.length < 3 || !last))) return undefined;
  const isUsed = (_: string, at: number) => headings[at] !== '' || found.rows.some((row) => row[at] !== '');
  const bands = [...heading, ...body];
  const [top, foot] = [(bands[0] as ReadBand).top, bands.at(-1) as ReadBand];
  return {
    box: [columns[0] as number, top, (foot.cells.at(-1) as ReadCell).box[2], foot.bottom],
    head,
    headings: headings.filter(isUsed),
    rows: found.rows.map((row) => row.filter(isUsed)),
    printed: [...heading.map((band) => printedRow(band, columns)), ...found.printed].map((row) =>
      row.filter(isUsed),
    ),
  };
}

function repeats(band: ReadBand, heading: ReadBand): boolean {
  return band.cells.every((cell, at) => cell.text === heading.cells[at]?.text);
}

/** A note across the table, or a label and a sum that keep to no columns. */
function isFooting(band: ReadBand, columns: number[]): boolean {
  const filled = filledIn(band);
  if (band.cells.length === 1) return true;
  if (columns.length < 3 || filled.length > 2 || !FIGURE.test(band.cells.at(-1)?.lines.at(-1)?.text ?? ''))
    return false;
  return band.cells.length < columns.length || (columns.length > 3 && band.cells[0]?.text === '');
}

function headingOver(heading: ReadBand[], edge: number): string {
  const cells = new Set(heading.map((band) => band.cells.findLast((cell) => cell.box[0] <= edge)));
  return [...cells].flatMap((cell) => cell?.text || []).join(' ');
}
