import { type Column, type CutLine, cutLine } from '../../documents/layout/cells.js';
import { fitColumns } from '../../documents/layout/fit-columns.js';
import { overlapY } from '../../documents/layout/geometry.js';
import type { Line, PageLayout } from '../../documents/layout/model.js';
import { groupRows, type Row } from '../../documents/layout/rows.js';
import { textOf } from '../../documents/layout/spans.js';
import { lettersIn, meaningOf, type Role } from '../amounts/roles.js';
import type { DocumentText } from '../text/document.js';
import type { Headings } from './headings.js';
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

export interface RowTests {
  textColumns: number[];
  isAnchor(line: CutLine): boolean;
  /** Its figures multiply out, so it is an item whatever its text says and wherever it stands. */
  isCertain(line: CutLine): boolean;
}

const FINAL_SUMS: Role[] = ['gross', 'due'];
const WIDE_GAP = 5;

export function findItemTables<Kind extends string>(
  text: DocumentText,
  rules: TableRules<Kind>,
): ItemTable<Kind>[] {
  const tables = new Map<string, { columns: Headings<Kind>['columns']; parts: Part[] }>();
  let current: { columns: Column[]; parts: Part[] } | undefined;
  for (const page of text.pages) {
    for (const { headings, lines } of partsOf(page, rules)) {
      if (headings) {
        const key = headings.columns.map((column) => column.kind).join();
        const table = tables.get(key) ?? { columns: headings.columns, parts: [] };
        tables.set(key, table);
        current = { columns: fitted(headings.columns, lines), parts: table.parts };
      }
      const columns = current?.columns ?? [];
      current?.parts.push({
        isHeaded: headings !== undefined,
        lines: lines.map((line) => cutLine(line, columns)),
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

function fitted(columns: Column[], body: Line[]): Column[] {
  const end = body.slice(0, 40).findIndex((line) => sumRoleOf(line) && sumRoleOf(line) !== 'carried');
  return body[0]?.page.source === 'grid' ? columns : fitColumns(columns, end < 0 ? body : body.slice(0, end));
}

interface Part {
  isHeaded: boolean;
  lines: CutLine[];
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
    } else parts.at(-1)?.lines.push(line);
  }
  return parts;
}

/** Walks down a table. After a sum, a gap or a page end, only a line shaped like the rows before opens it again. */
class SectionReader {
  readonly #sections: Row[][] = [];
  #lines: CutLine[] = [];
  #state: 'open' | 'paused' | 'closed' = 'open';
  #shape: number[] | undefined;

  constructor(private readonly tests: RowTests) {}

  read(parts: Part[]): Row[][] {
    for (const part of parts) {
      if (part.isHeaded) this.#state = 'open';
      for (const [index, line] of part.lines.entries()) this.#take(line, part.lines[index - 1]);
      this.#end('paused');
    }
    return this.#sections;
  }

  #take(cut: CutLine, previous: CutLine | undefined): void {
    const isCertain = this.tests.isCertain(cut);
    const role = isCertain ? undefined : sumRoleOf(cut.line);
    if (role && !this.#isItemLike(cut, role)) {
      if (this.#shape) this.#end(FINAL_SUMS.includes(role) ? 'closed' : 'paused');
      return;
    }
    if (this.#shape && previous && -overlapY(previous.line.box, cut.line.box) > WIDE_GAP * cut.line.size)
      this.#end('paused');
    if (this.#state !== 'open' && !this.#reopens(cut, isCertain, previous)) return;
    if (this.tests.isAnchor(cut)) this.#shape ??= figureColumns(cut);
    this.#lines.push(cut);
  }

  /** An item called "Tax return" has figures where the other items do. */
  #isItemLike(cut: CutLine, role: Role): boolean {
    return (
      role === 'tax' && (this.#shape?.length ?? 0) > 1 && this.#hasShape(cut) && !cut.line.text.includes('%')
    );
  }

  #hasShape(cut: CutLine): boolean {
    const own = figureColumns(cut);
    return this.tests.isAnchor(cut) && (this.#shape ?? []).every((column) => own.includes(column));
  }

  #reopens(cut: CutLine, isCertain: boolean, previous: CutLine | undefined): boolean {
    const hasRole = cut.line.phrases.some((phrase) => meaningOf(phrase).purity > 0.4);
    const isFree = /(?:^|\s)0[.,]00\W*$/.test(cut.line.text);
    const isAlike =
      !isFree && this.#state === 'paused' && !hasRole && this.#hasShape(cut) && lettersIn(cut.line.text) > 2;
    if (!isAlike && !(isCertain && this.#hasShape(cut))) return false;
    this.#state = 'open';
    // The row's text may begin on the line above.
    const { isAnchor, textColumns } = this.tests;
    if (previous && !isAnchor(previous) && completes(previous, cut, textColumns)) this.#lines.push(previous);
    return true;
  }

  #end(state: 'paused' | 'closed'): void {
    const rows = groupRows(this.#lines, {
      isAnchor: this.tests.isAnchor,
      completes: (line, anchor) => completes(line, anchor, this.tests.textColumns),
    });
    if (rows.length > 0) this.#sections.push(rows);
    this.#lines = [];
    if (this.#state !== 'closed') this.#state = state;
  }
}

function figureColumns({ cells }: CutLine): number[] {
  return cells.flatMap((cell, column) =>
    cell && /\d/.test(textOf(cell)) && lettersIn(textOf(cell)) <= 7 ? column : [],
  );
}

function completes(line: CutLine, anchor: CutLine, textColumns: number[]): boolean {
  const wording = (cut: CutLine) =>
    textColumns
      .map((column) => cut.cells[column])
      .map((cell) => (cell ? textOf(cell) : ''))
      .filter((text) => /\p{L}{3}/u.test(text))
      .join(' ');
  const [own, anchors] = [wording(line), wording(anchor)];
  if (own !== '' && anchors === '') return true;
  // A text that begins in lower case goes on from the line before.
  if (/^\p{Lu}/u.test(own) && /^\p{Ll}+(?: |$)/u.test(anchors)) return true;
  const added = figureColumns(line).filter(
    (column) => !anchor.cells[column] && !textColumns.includes(column),
  );
  return added.length > 1 || (added[0] === 0 && line.cells.filter(Boolean).length > 1);
}
