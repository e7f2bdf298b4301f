import { type JsonObject, setOwn } from '../../core/json.js';
import { boxAround } from '../layout/geometry.js';
import { rowsWithGroups } from '../layout/groups.js';
import { joinWrapped } from '../layout/prose.js';
import { cellsIn } from '../layout/rows.js';
import type { RuledTable } from '../layout/ruled/tables.js';
import { textOf } from '../layout/spans.js';
import type { Table } from '../layout/tables.js';
import type { Cell, Grid } from '../model.js';
import { findTable, uniqueNames } from '../tabular/table.js';
import { cellText, escaped, markdownTable } from './markdown.js';
import type { ParsedTable, Part } from './model.js';

export function partsOfGrid(grid: Grid): Part[] {
  const { title, columns, rows } = findTable(grid);
  if (columns.length === 0) return [];
  const cells = rows.map((row) => row.cells);
  const table = tableOf(columns, cells);
  const lines = [columns, ...cells].map((row) => row.map(cellText).join('\t'));
  const titles = title.map((text) => ({ text, markdown: escaped(text) }));
  return [...titles, { text: lines.join('\n'), markdown: markdownTable(table), table }];
}

export function partOfRuledTable(ruled: RuledTable): Part {
  const { box, headings, rows, printed } = ruled;
  const table = tableOf(headings, rows);
  const text = printed.map((row) => row.join('\t').trimEnd()).join('\n');
  return { text, markdown: markdownTable(table), table, found: { bottom: box[3], ruled } };
}

export function partOfUnruledTable(unruled: Table): Part {
  const { columns, lines, depth } = unruled;
  const rows = rowsWithGroups(unruled);
  const table = tableOf(
    columns.map((column) => column.heading),
    rows.map((row) => columns.map((_, column) => joinWrapped(cellsIn(row, column).map(textOf)))),
  );
  const inRows = new Set(rows.flatMap((row) => row.lines.map(({ line }) => line)));
  const notes = lines.slice(depth).filter((line) => !inRows.has(line));
  const markdown = [markdownTable(table), ...notes.map((line) => escaped(line.text))].join('\n\n');
  const found = { bottom: boxAround(lines)[3], unruled };
  return { text: lines.map((line) => line.text).join('\n'), markdown, table, found };
}

function tableOf(headings: string[], rows: Cell[][]): ParsedTable {
  const columns = uniqueNames(headings);
  return { columns, rows: rows.map((cells) => recordOf(columns, cells)) };
}

function recordOf(columns: string[], cells: Cell[]): JsonObject {
  const record: JsonObject = {};
  for (const [index, name] of columns.entries()) setOwn(record, name, cells[index] ?? null);
  return record;
}
