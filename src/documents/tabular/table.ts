import { SheafError } from '../../core/errors.js';
import type { Cell, Grid } from '../model.js';
import { headerByNames, headerByShape, isAllValues, isBlank, type Row } from './header.js';

export interface Table {
  /** The rows above the header, each as one line of text. */
  title: string[];
  columns: string[];
  /** Each has one cell per column. */
  rows: Row[];
}

function tidy(cell: Cell | undefined): string {
  return String(cell ?? '')
    .replace(/\s+/g, ' ')
    .trim();
}

function usedColumns(rows: Row[]): number[] {
  const used = new Set<number>();
  for (const { cells } of rows) {
    for (const [index, cell] of cells.entries()) if (!isBlank(cell)) used.add(index);
  }
  return [...used].sort((a, b) => a - b);
}

export function uniqueNames(headings: string[]): string[] {
  const written = new Set(headings);
  const taken = new Set<string>();
  return headings.map((heading, index) => {
    const base = heading || `Column ${index + 1}`;
    let name = base;
    for (let copy = 2; taken.has(name) || (name !== heading && written.has(name)); copy++)
      name = `${base} ${copy}`;
    taken.add(name);
    return name;
  });
}

function refuseLongRows(header: Row, body: Row[]): void {
  const width = header.cells.length;
  const long = body.find(({ cells }) => cells.length > width && !cells.slice(width).every(isBlank));
  if (!long) return;
  const problem = `Row ${long.line} has ${long.cells.length} cells, but the header in row ${header.line} has ${width}.`;
  const fix = 'Put quotation marks around a value that holds the separator, or name the extra column.';
  throw new SheafError('table_ragged', `${problem} ${fix}`);
}

/**
 * Finds the table in a sheet as people lay it out. Cells past the header's end get columns of their own. If the
 * header has the names in `hints`, such cells are refused instead: the caller relies on those columns, and a stray
 * separator has probably shifted them.
 */
export function findTable(grid: Grid, hints: { columns?: string[] } = {}): Table {
  const rows = grid.rows
    .map((cells, index) => ({ line: index + 1, cells }))
    .filter((row) => !row.cells.every(isBlank));
  const named = headerByNames(rows, hints.columns ?? []);
  const at = named ?? headerByShape(rows);
  const header = rows[at];
  if (!header) return { title: [], columns: [], rows: [] };
  const used = usedColumns(rows.slice(at));
  const hasHeader = named !== undefined || !isAllValues(used.map((index) => header.cells[index]));
  const body = rows.slice(hasHeader ? at + 1 : at);
  if (named !== undefined) refuseLongRows(header, body);
  return {
    title: rows.slice(0, at).map(({ cells }) => tidy(cells.join(' '))),
    columns: uniqueNames(used.map((index) => (hasHeader ? tidy(header.cells[index]) : ''))),
    rows: body.map(({ line, cells }) => ({ line, cells: used.map((index) => cells[index] ?? null) })),
  };
}
