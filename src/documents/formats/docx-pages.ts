import type { Grid, Page } from '../model.js';
import { readDocx } from './docx.js';
import { boxOfLines, linesOf, paginate, typeset } from './typeset.js';

interface PlacedLine {
  text: string;
  page: Page;
  row: number;
}

export function docxPages(bytes: Uint8Array): Page[] {
  const { text, tables } = readDocx(bytes);
  const pages = typeset(text).map((page): Page => ({ ...page, statedTables: [] }));
  const lines = paginate(text)
    .flatMap((sheet, at) => sheet.map((line, row) => ({ text: line.trim(), page: pages[at] as Page, row })))
    .filter((line) => line.text !== '');
  let from = 0;
  for (const table of tables) {
    const own = linesOf(table.text).flatMap((line) => line.trim() || []);
    const start = findLines(lines, own, from);
    if (start < 0) continue;
    from = start + own.length;
    place(table.grid, lines.slice(start, from));
  }
  return pages;
}

function findLines(lines: PlacedLine[], wanted: string[], from: number): number {
  for (let start = from; start < lines.length; start++) {
    if (wanted.every((text, at) => lines[start + at]?.text === text)) return start;
  }
  return -1;
}

function place(grid: Grid, lines: PlacedLine[]): void {
  let first = 0;
  for (const [at, { page, row }] of lines.entries()) {
    if (lines[at + 1]?.page === page) continue;
    const box = boxOfLines(page, (lines[first] as PlacedLine).row, row);
    page.statedTables?.push(first === 0 ? { box, grid } : { box });
    first = at + 1;
  }
}
