import type { Page, Word } from '../../model.js';
import type { CutLine } from '../cells.js';
import { middleX, middleY } from '../geometry.js';
import { layOut } from '../lines.js';
import type { Line, Span } from '../model.js';
import { joinWrapped } from '../prose.js';
import { groupRows } from '../rows.js';
import { textOf } from '../spans.js';
import { FIGURE } from '../tables.js';
import { cellsByColumn, printedRow, type ReadBand } from './cells.js';

interface Rows {
  rows: string[][];
  printed: string[][];
}

/**
 * A band is a row, unless the table has a rule only every few rows or none between them. Undefined if nothing tells
 * rows from wrapped text.
 */
export function rowsOfBands(bands: ReadBand[], columns: number[], page: Page): Rows | undefined {
  const counts = bands.map(recordsIn);
  const stacked = counts.filter((count) => count > 1).length;
  if (stacked > 0 && stacked >= counts.filter((count) => count === 1).length / 2) {
    const rows = bands.flatMap((band) => rowsWithin(band, columns, page));
    return { rows, printed: rows };
  }
  const isTall = (band: ReadBand) => band.cells.filter((cell) => cell.lines.length > 2).length > 1;
  if (bands.length === 1 && counts[0] === 0 && bands.every(isTall)) return undefined;
  return {
    rows: bands.map((band) => cellsByColumn(band, columns).map((cell) => cell?.text ?? '')),
    printed: bands.map((band) => printedRow(band, columns)),
  };
}

/** How many figures stand one under another in each of the band's cells of figures. */
function recordsIn(band: ReadBand): number {
  const own = band.cells.filter(({ box }) => box[1] === band.top);
  const counts = own.map(({ lines }) => lines.filter(({ text }) => FIGURE.test(text)).length);
  const [most = 0, second = 0] = counts.sort((a, b) => b - a);
  // A price over its discount is one record, if the quantity beside it has one line.
  const fullCells = own.filter(({ lines }) => lines.length >= most).length;
  return second > 0 ? second : Math.min(most, fullCells > 1 ? most : 1);
}

function rowsWithin(band: ReadBand, columns: number[], page: Page): string[][] {
  const isInBand = ({ box }: Word) => band.top <= middleY(box) && middleY(box) < band.bottom;
  const words = band.cells.flatMap((cell) => cell.words.filter(isInBand));
  const lines = layOut({ ...page, words }).lines.map((line) => cutAtRules(line, band, columns));
  const holdsFigure = (line: CutLine, column: number) => {
    const cell = line.cells[column];
    return cell !== undefined && FIGURE.test(textOf(cell));
  };
  const figures = columns.map((_, column) => lines.filter((line) => holdsFigure(line, column)).length);
  const key = figures.lastIndexOf(Math.max(...figures));
  const rows = groupRows(lines, {
    isAnchor: (line) => holdsFigure(line, key),
    completes: (line, anchor) => line.cells.some((cell, at) => cell && !anchor.cells[at]),
  });
  // A line that belongs to no row, such as a group's title, is a row of its own.
  const rowOf = new Map(rows.flatMap((row) => row.lines.map((line) => [line, row.lines] as const)));
  const groups = new Set(lines.map((line) => rowOf.get(line) ?? [line]));
  return [...groups].map((group) =>
    columns.map((_, column) => joinWrapped(group.flatMap((line) => line.cells[column] ?? []).map(textOf))),
  );
}

function cutAtRules(line: Line, band: ReadBand, columns: number[]): CutLine {
  const words = line.phrases.flatMap((phrase) => phrase.words);
  const cells = cellsByColumn(band, columns).map((cell): Span | undefined => {
    const own = words.filter(({ box }) => cell && cell.box[0] <= middleX(box) && middleX(box) < cell.box[2]);
    const [first, last] = [own[0], own.at(-1)];
    return first && last && { line, start: first.start, end: last.start + last.text.length };
  });
  return { line, cells };
}
