import { type CutLine, cutLine } from '../../documents/layout/cells.js';
import { fitColumns } from '../../documents/layout/fit-columns.js';
import type { Line, PageLayout } from '../../documents/layout/model.js';
import type { Row } from '../../documents/layout/rows.js';
import type { DocumentText } from '../text/document.js';
import type { Headings } from './headings.js';
import { type Part, type RowTests, SectionReader } from './sections.js';
import { sumRoleOf } from './sum-lines.js';

/** Rows under one set of headings, which may repeat on later pages. Sums and page ends cut it into sections. */
export interface ItemTable<Kind extends string> {
  columns: Headings<Kind>['columns'];
  sections: Row[][];
}

export interface TableRules<Kind extends string> {
  headingsAt(line: Line): Headings<Kind> | undefined;
  /** How to tell this table's rows, given the lines under its headings. */
  rowTests(columns: Headings<Kind>['columns'], body: CutLine[]): RowTests;
}

export function findItemTables<Kind extends string>(
  text: DocumentText,
  rules: TableRules<Kind>,
): ItemTable<Kind>[] {
  const tables = new Map<string, { columns: Headings<Kind>['columns']; parts: Part[] }>();
  let current: { columns: Columns; parts: Part[] } | undefined;
  for (const page of text.pages) {
    for (const { headings, lines } of partsOf(page, rules)) {
      if (headings) {
        const key = headings.columns.map((column) => column.kind).join();
        const table = tables.get(key) ?? { columns: headings.columns, parts: [] };
        tables.set(key, table);
        current = { columns: fitted(headings.columns, lines), parts: table.parts };
      }
      if (!current) continue;
      const { columns } = current;
      current.parts.push({
        isHeaded: headings !== undefined,
        lines: lines.map((line) => cutInTier(text, line, columns)),
      });
    }
  }
  const found = [...tables.values()].map(({ columns, parts }) => {
    const tests = rules.rowTests(
      columns,
      parts.flatMap((part) => (part.isHeaded ? part.lines : [])),
    );
    return { columns, sections: new SectionReader(tests).read(parts) };
  });
  return found.filter((table) => table.sections.length > 0);
}

type Columns = Headings<string>['columns'];

function cutInTier(text: DocumentText, line: Line, columns: Columns): CutLine {
  if (!columns[0]?.tier) return cutLine(line, columns);
  const isCount = line.phrases.length === 1 && /^[\d.,]+ \p{L}{1,5}$/u.test(line.text);
  const tier = isCount || text.on(line).numbers.some((number) => number.isMoney) ? 'figures' : 'text';
  const own = columns.filter((column) => column.tier === tier);
  const { cells } = cutLine(line, own);
  return { line, cells: columns.map((column) => cells[own.indexOf(column)]) };
}

function fitted(columns: Columns, body: Line[]): Columns {
  if (columns[0]?.tier) return columns;
  const end = body.slice(0, 40).findIndex((line) => sumRoleOf(line) && sumRoleOf(line) !== 'carried');
  return body[0]?.page.source === 'grid' ? columns : fitColumns(columns, end < 0 ? body : body.slice(0, end));
}

/** A page cut at each line of headings. One that has none may go on with the table of the page before. */
function partsOf<Kind extends string>(page: PageLayout, rules: TableRules<Kind>) {
  const parts: { headings: Headings<Kind> | undefined; lines: Line[] }[] = [
    { headings: undefined, lines: [] },
  ];
  for (let at = 0; at < page.lines.length; at++) {
    const line = page.lines[at] as Line;
    const headings = rules.headingsAt(line);
    if (headings) {
      const previous = parts.at(-1) as (typeof parts)[number];
      previous.lines = previous.lines.filter((each) => !headings.lines.includes(each));
      parts.push({ headings, lines: [] });
      at = headings.lines.at(-1)?.index ?? at;
    } else if (!numbersTheColumns(line)) parts.at(-1)?.lines.push(line);
  }
  return parts;
}

/** Some forms print 1, 2, 3 … under the headings. */
function numbersTheColumns({ phrases }: Line): boolean {
  return phrases.length > 3 && phrases.every(({ text }, at) => text.replace(/[().]/g, '') === String(at + 1));
}
