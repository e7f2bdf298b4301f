import type { Page } from '../../model.js';
import { middleY } from '../geometry.js';
import { layOut } from '../lines.js';
import type { Line } from '../model.js';
import { joinWrapped } from '../prose.js';
import type { Band, RuledCell } from './frames.js';

export interface ReadCell extends RuledCell {
  lines: Line[];
  text: string;
}

export interface ReadBand extends Band {
  cells: ReadCell[];
}

/** Of a cell that goes on below the last band, only the part in these bands is read. */
export function withText(bands: Band[], page: Page): ReadBand[] {
  const bottom = bands.at(-1)?.bottom ?? 0;
  const read = new Map<RuledCell, ReadCell>();
  for (const cell of new Set(bands.flatMap((band) => band.cells))) {
    const words = cell.words.filter(({ box }) => middleY(box) < bottom);
    const { lines } = layOut({ ...page, words });
    read.set(cell, { box: cell.box, words, lines, text: joinWrapped(lines.map((line) => line.text)) });
  }
  return bands.map((band) => ({ ...band, cells: band.cells.map((cell) => read.get(cell) as ReadCell) }));
}

/** `columns` are the columns' left edges. A cell that spans several is in the first. */
export function cellsByColumn(band: ReadBand, columns: number[]): (ReadCell | undefined)[] {
  return columns.map((edge) => band.cells.find((cell) => cell.box[0] === edge));
}

/** The text of the cells that begin in a band. */
export function printedRow(band: ReadBand, columns: number[]): string[] {
  return cellsByColumn(band, columns).map((cell) => (cell?.box[1] === band.top ? cell.text : ''));
}
