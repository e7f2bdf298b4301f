import { type JsonObject, setOwn } from '../core/json.js';
import { median, overlapY } from './layout/geometry.js';
import type { Line } from './layout/model.js';
import { regionsOf } from './layout/reading-order.js';
import { textIn } from './layout/rows.js';
import { findTables, type Table } from './layout/tables.js';
import type { Cell, Content, Grid, Page } from './model.js';
import { findTable } from './tabular/table.js';

export type ParsedTable = {
  columns: string[];
  rows: JsonObject[];
};

export type Parsed = {
  text: string;
  markdown: string;
  pages: { number: number; text: string }[];
  tables: ParsedTable[];
};

/** A paragraph, a heading or a table. */
interface Part {
  text: string;
  markdown: string;
  table?: ParsedTable;
}

/** A document as text in reading order, as Markdown, and as tables. */
export function parseContent(content: Content): Parsed {
  if (content.pages.length === 0 && content.xml !== null) {
    return { text: content.xml, markdown: fenced(content.xml), pages: [], tables: [] };
  }
  const pages: Parsed['pages'] = [];
  const markdown: string[] = [];
  const tables: ParsedTable[] = [];
  for (const page of content.pages) {
    const parts = page.grid ? partsOfGrid(page.grid) : partsOfPage(page);
    pages.push({ number: page.number, text: parts.map((part) => part.text).join('\n\n') });
    markdown.push(parts.map((part) => part.markdown).join('\n\n'));
    addTables(tables, page.tables?.flatMap(partsOfGrid) ?? parts, page);
  }
  return {
    text: pages.map((page) => page.text).join('\n\n'),
    markdown: markdown.join('\n\n'),
    pages,
    tables,
  };
}

/** A printed page's first table goes on from the one before if it repeats its headings. */
function addTables(tables: ParsedTable[], parts: Part[], page: Page): void {
  for (const [index, table] of parts.flatMap((part) => part.table ?? []).entries()) {
    const previous = index === 0 && !page.grid && !page.tables ? tables.at(-1) : undefined;
    if (previous?.columns.join('\n') === table.columns.join('\n')) previous.rows.push(...table.rows);
    else tables.push(table);
  }
}

function partsOfGrid(grid: Grid): Part[] {
  const { title, columns, rows } = findTable(grid);
  if (columns.length === 0) return [];
  const table = { columns, rows: rows.map(({ cells }) => recordOf(columns, cells)) };
  const lines = [columns, ...rows.map(({ cells }) => cells.map(cellText))].map((cells) => cells.join('\t'));
  const titles = title.map((text) => ({ text, markdown: escaped(text) }));
  return [...titles, { text: lines.join('\n'), markdown: markdownTable(table), table }];
}

function recordOf(columns: string[], cells: Cell[]): JsonObject {
  const record: JsonObject = {};
  for (const [index, name] of columns.entries()) setOwn(record, name, cells[index] ?? null);
  return record;
}

function partsOfPage(page: Page): Part[] {
  const regions = regionsOf(page);
  const bodySize = median(regions.flat().map((line) => line.size));
  return regions.flatMap((lines) => {
    const parts: Part[] = [];
    let from = 0;
    for (const table of findTables(lines)) {
      const start = lines.indexOf(table.lines[0] as Line, from);
      parts.push(...paragraphs(lines.slice(from, start), bodySize), tablePart(table));
      from = start + table.lines.length;
    }
    return [...parts, ...paragraphs(lines.slice(from), bodySize)];
  });
}

function paragraphs(lines: Line[], bodySize: number): Part[] {
  const groups: Line[][] = [];
  for (const [index, line] of lines.entries()) {
    const previous = lines[index - 1];
    const isClose = previous && -overlapY(previous.box, line.box) < 0.8 * line.size;
    if (isClose && Math.abs(previous.size - line.size) < 0.2 * line.size) groups.at(-1)?.push(line);
    else groups.push([line]);
  }
  return groups.map((group) => {
    const text = group.map((line) => line.text).join('\n');
    const isHeading = group.length <= 2 && (group[0] as Line).size > 1.3 * bodySize;
    const markdown = escaped(text).replaceAll('\t', ' ');
    return { text, markdown: isHeading ? `## ${markdown.replaceAll('\n', ' ')}` : markdown };
  });
}

function tablePart({ columns, rows, lines }: Table): Part {
  const names = distinct(columns.map((column) => column.heading));
  const records = rows.map((row) =>
    recordOf(
      names,
      names.map((_, column) => textIn(row, column)),
    ),
  );
  const table = { columns: names, rows: records };
  const inRows = new Set(rows.flatMap((row) => row.lines.map(({ line }) => line)));
  const notes = lines.slice(lines.findIndex((line) => inRows.has(line))).filter((line) => !inRows.has(line));
  const markdown = [markdownTable(table), ...notes.map((line) => escaped(line.text))].join('\n\n');
  return { text: lines.map((line) => line.text).join('\n'), markdown, table };
}

function distinct(headings: string[]): string[] {
  const names = new Set<string>();
  for (const heading of headings) {
    let name = heading;
    for (let count = 2; names.has(name); count++) name = `${heading} ${count}`;
    names.add(name);
  }
  return [...names];
}

function markdownTable({ columns, rows }: ParsedTable): string {
  const line = (cells: string[]) =>
    `| ${cells.map((cell) => escaped(cell).replace(/\s+/g, ' ')).join(' | ')} |`;
  const body = rows.map((row) => line(columns.map((name) => cellText(row[name] as Cell))));
  return [line(columns), `|${' --- |'.repeat(columns.length)}`, ...body].join('\n');
}

const cellText = (cell: Cell) => String(cell ?? '');

/** A document's text must not turn into markup, links or HTML. */
function escaped(text: string): string {
  return text.replace(/[\\`*_[\]<>|]|^#/gm, '\\$&');
}

function fenced(xml: string): string {
  const longestRun = (xml.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}xml\n${xml}\n${fence}`;
}
