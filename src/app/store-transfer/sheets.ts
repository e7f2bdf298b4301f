import { didYouMean } from '../../core/suggest.js';
import type { Cell, Grid } from '../../documents/model.js';
import { unescapeFormula } from '../../documents/tabular/csv.js';
import { isBlank, type Row } from '../../documents/tabular/header.js';
import { findTable } from '../../documents/tabular/table.js';
import type { Store } from '../../stores/store.js';
import type { TableFormat } from './cells.js';
import { meaningOf } from './columns.js';
import { refusedImport } from './faults.js';
import { declaredNames } from './fields.js';
import type { ImportOptions } from './incoming.js';

export interface Sheet {
  format: TableFormat;
  headings: string[];
  rows: Row[];
}

const isFilled = (cells: Cell[]) => !cells.every(isBlank);

export function tidyHeading(cell: Cell | undefined): string {
  return String(cell ?? '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The table to import, out of a CSV file or all the sheets of a workbook. */
export function chooseSheet(grids: Grid[], format: TableFormat, store: Store, options: ImportOptions): Sheet {
  const keyColumn = options.keyColumn ?? 'key';
  const grid =
    options.sheet === undefined ? likeliestGrid(grids, keyColumn) : namedGrid(grids, options.sheet);
  const plain = (cell: Cell) => (typeof cell === 'string' ? unescapeFormula(cell) : cell);
  const cells = format === 'csv' ? grid.rows.map((row) => row.map(plain)) : grid.rows;
  const table = findTable(
    { ...grid, rows: cells },
    { columns: [keyColumn, 'entryId', 'writtenAt', ...declaredNames(store)] },
  );
  if (table.columns.length === 0) throw refusedImport('There is no table in the file.');

  // The table's own names are made up where a heading is missing or repeated, which would hide a mistake here.
  const written = cells.filter(isFilled)[table.title.length]?.map(tidyHeading) ?? [];
  const madeUp = table.columns.find((name) => !written.includes(name));
  if (madeUp !== undefined) {
    throw refusedImport(
      `A column has no heading, or the same one as another ("${madeUp}"). Give each column its own.`,
    );
  }
  const repeatsHeader = (row: Row) =>
    row.cells.length > 1 && row.cells.every((cell, at) => cell === table.columns[at]);
  return { format, headings: table.columns, rows: table.rows.filter((row) => !repeatsHeader(row)) };
}

function namedGrid(grids: Grid[], wanted: string): Grid {
  const names = grids.flatMap(({ name }) => name ?? []);
  const grid = grids.find(({ name }) => name === meaningOf(wanted, names));
  if (grid) return grid;
  const hint =
    names.length === 0
      ? ' A CSV file has none.'
      : didYouMean(wanted, names) || ` It has: ${names.join(', ')}.`;
  throw refusedImport(`The file has no sheet "${wanted}".${hint}`);
}

function likeliestGrid(grids: Grid[], keyColumn: string): Grid {
  const filled = grids.filter(({ rows }) => rows.some(isFilled));
  if (filled.length <= 1) return filled[0] ?? { name: null, rows: [] };
  const [keyed, ...others] = filled.filter((grid) => meaningOf(keyColumn, findTable(grid).columns));
  if (keyed && others.length === 0) return keyed;
  const names = filled.map(({ name }) => `"${name}"`).join(', ');
  throw refusedImport(`The workbook has several sheets: ${names}. Choose one with --sheet.`);
}
