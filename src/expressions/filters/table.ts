import { isObject, type Json, type Path } from '../../core/json.js';
import { checkSize } from '../size.js';
import { charactersOf, isEmpty, memberAt, numericValue, textOf } from '../values.js';
import { defineFilter, type Parameter } from './define.js';
import { list, path } from './parameters.js';

interface Column {
  heading: string;
  path: Path;
}

const GUTTER = '  ';
const LINE_BREAKS = /[\t-\r\u0085\u2028\u2029]+/g;

const columns: Parameter<Column[]> = {
  read(value) {
    if (isObject(value))
      return Object.entries(value).map(([heading, field]) => ({ heading, path: path.read(field) }));
    const fields = Array.isArray(value) ? value : [value];
    return fields.map((field) => ({ heading: textOf(field), path: path.read(field) }));
  },
};

function everyField(rows: Json[]): Column[] {
  const names = new Set(rows.flatMap((row) => (isObject(row) ? Object.keys(row) : [])));
  return [...names].map((name) => ({ heading: name, path: [name] }));
}

function cellText(value: Json | undefined): string {
  return textOf(value).replace(LINE_BREAKS, ' ');
}

/** The heading, a rule and the cells, all of one width. Numbers line up on the right. */
function layOut(column: Column, rows: Json[], widthSoFar: number): { lines: string[]; width: number } {
  const values = rows.map((row) => memberAt(row, column.path));
  const texts = [column.heading, ...values].map(cellText);
  const width = texts.reduce((widest, text) => Math.max(widest, charactersOf(text).length), 0);
  checkSize((widthSoFar + width) * texts.length);
  const isNumeric = values.every((value) => isEmpty(value) || numericValue(value) !== undefined);
  const lines = texts.map((text) => {
    const padding = ' '.repeat(width - charactersOf(text).length);
    return isNumeric ? padding + text : text + padding;
  });
  return { lines: lines.toSpliced(1, 0, '-'.repeat(width)), width };
}

function tabulate(rows: Json[], chosen: Column[]): string {
  const shownColumns = chosen.length > 0 ? chosen : everyField(rows);
  if (rows.length === 0 || shownColumns.length === 0) return rows.map(cellText).join('\n');
  let table: string[] = [];
  let tableWidth = 0;
  for (const column of shownColumns) {
    const { lines, width } = layOut(column, rows, tableWidth);
    table = lines.map((cell, index) => `${table[index] ?? ''}${cell}${GUTTER}`);
    tableWidth += width + GUTTER.length;
  }
  return table.map((line) => line.trimEnd()).join('\n');
}

export const table = defineFilter({
  usage: 'table: columns?',
  description:
    'A list as aligned plain text for a mail. Columns are paths, or an object of headings and paths.',
  input: list,
  optional: [columns],
  repeats: true,
  apply: (rows, ...chosen) =>
    tabulate(
      rows,
      chosen.flatMap((group) => group ?? []),
    ),
});
