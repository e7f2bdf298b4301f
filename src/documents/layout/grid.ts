import { numberText } from '../../core/decimal.js';
import type { Cell, Grid } from '../model.js';
import type { SourceWord } from './model.js';

const COLUMN_PITCH = 140;
const CELL_WIDTH = 100;
const ROW_PITCH = 12;
const ROW_HEIGHT = 10;

/** Gives each cell's words a box, so that what reads a printed page can read a worksheet too. */
export function cellsOfGrid(grid: Grid): SourceWord[][] {
  const cells: SourceWord[][] = [];
  let top = 0;
  let afterBlank = false;
  for (const row of grid.rows) {
    const filled = row
      .map((cell, column) => wordsOfCell(plain(cell), column, top))
      .filter((words) => words.length > 0);
    for (const words of filled) cells.push(words);
    // However many rows are blank, they count as one.
    if (filled.length > 0 || !afterBlank) top += ROW_PITCH;
    afterBlank = filled.length === 0;
  }
  return cells;
}

/** Spreadsheets save small and large numbers as `2.5E-03`, and East Asian keyboards type `２５`. */
function plain(cell: Cell): Cell {
  if (typeof cell !== 'string') return cell;
  const number = /^-?\d+(?:[.,]\d+)?e[+-]\d\d?$/i.test(cell) ? Number(cell.replace(',', '.')) : undefined;
  return number ?? cell.replace(/[０-９．，]/g, (wide) => wide.normalize('NFKC'));
}

function wordsOfCell(cell: Cell, column: number, top: number): SourceWord[] {
  const printed = typeof cell === 'number' ? numberText(cell) : String(cell ?? '');
  const texts = printed.split(/\s+/).filter((text) => text !== '');
  const width = CELL_WIDTH / texts.length;
  return texts.map((text, index) => {
    const left = column * COLUMN_PITCH + index * width;
    const word: SourceWord = { text, box: [left, top, left + width, top + ROW_HEIGHT] };
    return typeof cell === 'number' ? { ...word, value: cell } : word;
  });
}
