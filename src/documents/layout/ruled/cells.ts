import type { Box, Page } from '../../model.js';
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

/** Of a cell that reaches above or below these bands, only the part in them is read. */
export function withText(bands: Band[], page: Page): ReadBand[] {
  const [top, bottom] = [bands[0]?.top ?? 0, bands.at(-1)?.bottom ?? 0];
  const read = new Map<RuledCell, ReadCell>();
  for (const cell of new Set(bands.flatMap((band) => band.cells))) {
    const box = cell.box.with(1, Math.max(cell.box[1], top)) as Box;
    const words = cell.words.filter((word) => top <= middleY(word.box) && middleY(word.box) < bottom);
    const lines = words.length > 0 ? layOut({ ...page, words }).lines : [];
    read.set(cell, { box, words, lines, text: joinWrapped(lines.map((line) => line.text)) });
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
