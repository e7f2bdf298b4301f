import type { CutLine } from '../../documents/layout/cells.js';
import { overlapY } from '../../documents/layout/geometry.js';
import { groupRows, type Row } from '../../documents/layout/rows.js';
import { textOf } from '../../documents/layout/spans.js';
import { lettersIn, meaningOf, type Role } from '../amounts/roles.js';
import { figurelessItems } from './figureless.js';
import { sumRoleOf } from './sum-lines.js';

export interface RowTests {
  textColumns: number[];
  isAnchor(line: CutLine): boolean;
  /** It has a name and a quantity but no amount, as a free part of a bundle has. */
  isUnpriced?(line: CutLine): boolean;
  /** The column that numbers the rows. */
  positionColumn?: number | undefined;
  quantityColumn?: number | undefined;
  codeColumn?: number | undefined;
  /** Its figures multiply out, so it is an item whatever its text says and wherever it stands. */
  isCertain(line: CutLine): boolean;
}

/** The lines under one line of headings, or those of a later page that has none. */
export interface Part {
  isHeaded: boolean;
  lines: CutLine[];
}

const FINAL_SUMS: Role[] = ['gross', 'due'];
/** In heights of the type. */
const WIDE_GAP = 5;
const MOST_LEADING_LINES = 4;

const gapOver = ({ line }: CutLine, above: CutLine) => -overlapY(above.line.box, line.box) / line.size;

/** Walks down a table. After a sum, a gap or a page end, only a line shaped like the rows before opens it again. */
export class SectionReader {
  readonly #sections: Row[][] = [];
  #lines: CutLine[] = [];
  /** Text passed over just now, with which the next row may turn out to begin. */
  #passed: CutLine[] = [];
  #state: 'open' | 'paused' | 'closed' = 'open';
  /** The columns in which the first row has figures. */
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
    const gap = previous ? gapOver(cut, previous) : 0;
    if (this.#shape) this.#endBefore(cut, gap);
    if (this.#state !== 'open' && !this.#reopens(cut, isCertain, gap)) return;
    if (this.tests.isAnchor(cut)) this.#shape ??= this.#figureColumns(cut);
    this.#lines.push(cut);
  }

  #endBefore(cut: CutLine, gap: number): void {
    if (headsOtherTable(cut)) this.#end('closed');
    else if (gap > WIDE_GAP) this.#end('paused');
  }

  /** An item called "Tax return" has figures where the other items do. */
  #isItemLike(cut: CutLine, role: Role): boolean {
    const isRich = (this.#shape?.length ?? 0) > 1;
    return role === 'tax' && isRich && this.#hasShape(cut) && !cut.line.text.includes('%');
  }

  #figureColumns(cut: CutLine): number[] {
    return figureColumns(cut).filter((column) => !this.tests.textColumns.includes(column));
  }

  #hasShape(cut: CutLine): boolean {
    const own = this.#figureColumns(cut);
    return this.tests.isAnchor(cut) && (this.#shape ?? []).every((column) => own.includes(column));
  }

  #isCounted(cut: CutLine): boolean {
    const { isAnchor, isUnpriced, textColumns } = this.tests;
    return isAnchor(cut) && isUnpriced?.(cut) === true && textColumns.some((column) => cut.cells[column]);
  }

  #reopens(cut: CutLine, isCertain: boolean, gap: number): boolean {
    if (gap > 1) this.#passed = [];
    if (isCertain ? this.#passed.length > 0 || lettersIn(cut.line.text) > 2 : this.#isAlike(cut)) {
      this.#state = 'open';
      this.#lines = this.#passed;
      this.#passed = [];
      return true;
    }
    this.#passed = this.tests.isAnchor(cut) ? [] : [...this.#passed, cut].slice(-MOST_LEADING_LINES);
    return false;
  }

  #isAlike(cut: CutLine): boolean {
    if (this.#state === 'closed' || !(this.#hasShape(cut) || this.#isCounted(cut))) return false;
    const hasRole = cut.line.phrases.some((phrase) => meaningOf(phrase).purity > 0.6);
    const isFree = /(?:^|\s)0[.,]00\W*$/.test(cut.line.text);
    return !hasRole && !isFree && (lettersIn(cut.line.text) > 2 || this.#passed.length > 0);
  }

  #end(state: 'paused' | 'closed'): void {
    const {
      isAnchor,
      isUnpriced,
      isCertain,
      textColumns,
      positionColumn = -1,
      quantityColumn = -1,
    } = this.tests;
    // Only where each row has its quantity beside its amount does a quantity alone begin a row.
    const isOneTier =
      this.#lines.some(isCertain) && this.#lines.filter(isAnchor).every(({ cells }) => cells[quantityColumn]);
    const figureless = figurelessItems(this.#lines, this.tests);
    const rows = groupRows(this.#lines, {
      isAnchor: (cut) => isAnchor(cut) || figureless.has(cut) || (isOneTier && isUnpriced?.(cut) === true),
      completes: (line, anchor) =>
        !isNumbered(anchor, positionColumn) && completes(line, anchor, textColumns),
    });
    if (rows.length > 0) this.#sections.push(rows);
    this.#lines = [];
    this.#passed = [];
    if (this.#state !== 'closed') this.#state = state;
  }
}

const isNumbered = ({ line, cells }: CutLine, column: number) =>
  /\d/.test(line.text[cells[column]?.start ?? -1] ?? '');

/** A summary of taxes or payments has headings of its own, though not those of items. */
function headsOtherTable({ line }: CutLine): boolean {
  if (line.phrases.length < 3 || /\d/.test(line.text)) return false;
  return line.phrases.filter((phrase) => meaningOf(phrase).purity > 0.4).length >= 2;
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
  const isLabelled = anchor.line.phrases.some(
    (phrase) => phrase.text.endsWith(':') || meaningOf(phrase).purity > 0.6,
  );
  if (own !== '' && anchors === '') return !isLabelled;
  // A text that begins in lower case goes on from the line before.
  if (/^\p{Lu}/u.test(own) && /^\p{Ll}+(?: |$)/u.test(anchors)) return true;
  const added = figureColumns(line).filter(
    (column) => !anchor.cells[column] && !textColumns.includes(column),
  );
  return added.length > 1 || (added[0] === 0 && line.cells.filter(Boolean).length > 1);
}
