import type { Cell } from '../model.js';

export interface Row {
  /** The number that a spreadsheet shows beside the row. */
  line: number;
  cells: Cell[];
}

interface Shape {
  line: number;
  filled: number;
  /** Every cell could be a column's name. */
  names: boolean;
}

const MOST_TITLE_ROWS = 30;
const ROWS_COMPARED = 50;
const YEAR = /^(19|20)\d\d$/;
const AMOUNT_OR_DATE = /^[^\p{L}]*\d[^\p{L}]*$|^\d{4}-\d\d-\d\dT/u;

export function isBlank(cell: Cell | undefined): boolean {
  return cell === null || cell === undefined || (typeof cell === 'string' && cell.trim() === '');
}

/** Makes `Unit price`, `unit_price` and `unitPrice` equal. */
function folded(name: Cell): string {
  return String(name ?? '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

function shapeOf({ line, cells }: Row): Shape {
  const texts = cells.filter((cell) => !isBlank(cell)).map((cell) => String(cell).trim());
  const isLabelAndValue = texts.some((text) => text.endsWith(':')) && !texts.at(-1)?.endsWith(':');
  const names = !isLabelAndValue && texts.every((text) => YEAR.test(text) || !AMOUNT_OR_DATE.test(text));
  return { line, filled: texts.length, names };
}

function usualWidth(shapes: Shape[]): number {
  const widths = shapes.slice(0, ROWS_COMPARED).map((shape) => shape.filled);
  return widths.sort((a, b) => a - b)[widths.length >> 1] ?? 0;
}

function isBetterHeader(row: Shape, rival: Shape, body: Shape[], apart: boolean): boolean {
  const width = usualWidth(body);
  if (!rival.names || rival.filled < Math.max(row.filled, width)) return false;
  if (rival.filled === row.filled) return apart && (!row.names || body[0]?.names === false);
  const looksLikeTitle = apart || !row.names || row.filled * 2 <= rival.filled;
  return looksLikeTitle && (body.length === 0 || width > row.filled);
}

function isTitle(row: Shape, below: Shape[]): boolean {
  if (row.filled === 1 && usualWidth(below) > 1) return true;
  for (const [index, rival] of below.slice(0, MOST_TITLE_ROWS).entries()) {
    const apart = rival.line - row.line > index + 1;
    if (isBetterHeader(row, rival, below.slice(index + 1), apart)) return true;
    // A row of values as wide as the table: the header is behind us.
    if (row.names && rival.filled >= Math.max(row.filled, usualWidth(below))) return false;
  }
  return false;
}

/** The index, among rows that are not blank, of the one that has most of the expected names. */
export function headerByNames(rows: Row[], expected: string[]): number | undefined {
  const wanted = new Set(expected.map(folded));
  const scores = rows.slice(0, MOST_TITLE_ROWS).map((row) => {
    const found = new Set(row.cells.map(folded).filter((name) => name !== '' && wanted.has(name))).size;
    // One name alone may be a title, or the label of a note above the table.
    return found === 1 && shapeOf(row).filled * 2 <= usualWidth(rows.slice(0, ROWS_COMPARED).map(shapeOf))
      ? 0
      : found;
  });
  const best = Math.max(0, ...scores);
  if (best === 0) return undefined;
  const index = scores.indexOf(best);
  return best > 1 || index === headerByShape(rows) || shapeOf(rows[index] as Row).filled === 1
    ? index
    : undefined;
}

/** The index, among rows that are not blank, of the first that is no title. */
export function headerByShape(rows: Row[]): number {
  const shapes = rows.slice(0, MOST_TITLE_ROWS + ROWS_COMPARED).map(shapeOf);
  const index = shapes
    .slice(0, MOST_TITLE_ROWS)
    .findIndex((shape, at) => !isTitle(shape, shapes.slice(at + 1)));
  return Math.max(index, 0);
}

/** Amounts and dates from edge to edge name nothing, so the table has no header. Years may be headings. */
export function isAllValues(cells: (Cell | undefined)[]): boolean {
  const texts = cells.map((cell) => String(cell ?? '').trim());
  return texts.every((text) => AMOUNT_OR_DATE.test(text) && !YEAR.test(text));
}
