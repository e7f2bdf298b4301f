import { type Column, type CutLine, cutLine } from './cells.js';
import { fitColumns } from './fit-columns.js';
import { boxAround, overlapX, overlapY } from './geometry.js';
import type { Line, Phrase } from './model.js';
import { groupRows, type Row } from './rows.js';
import { spannedColumns } from './spanning.js';
import { boxOf, textOf } from './spans.js';
import { withoutStrays } from './strays.js';

export interface Table {
  columns: Column[];
  rows: Row[];
  /** The lines that it takes up, from its heading on. */
  lines: Line[];
  /** How many of them are headings. */
  depth: number;
}

export const FIGURE = /^[^\p{L}\d]*(?:\p{L}{1,3} ?)?[-+]?\d[\d.,'’ ]*[^\p{L}\d]*\p{L}{0,3}$/u;
const LONGEST_HEADING = 45;
const MOST_HEADING_LINES = 3;
const LONGEST_RUNNING_HEAD = 3;
const MOST_WRAPPED_LINES = 8;

/** Finds tables by their shape alone: a line of headings, and lines under it that keep to its columns. */
export function findTables(lines: readonly Line[]): Table[] {
  const tables: Table[] = [];
  for (let at = 0; at < lines.length; at++) {
    const table = tableAt(lines, at);
    if (!table) continue;
    tables.push(table);
    at += table.lines.length - 1;
  }
  return tables;
}

/** Joins headings that are printed over several lines, each to those straight above or below it. */
export function stackHeadings(parts: readonly Column[]): Column[] {
  const stacks: Column[][] = [];
  for (const part of parts) {
    const stack = stacks.find((others) => others.some((other) => isStackedOn(part, other)));
    if (stack) stack.push(part);
    else stacks.push([part]);
  }
  const columns = stacks.map((stack): Column => {
    const texts = stack.sort((a, b) => a.box[1] - b.box[1]).map((part) => part.heading);
    return { heading: texts.join(' '), box: boxAround(stack), holds: 'any' };
  });
  return columns.sort((a, b) => a.box[0] - b.box[0]);
}

function isStackedOn(a: Column, b: Column): boolean {
  return overlapX(a.box, b.box) > 1 && a.box[1] !== b.box[1];
}

/** A figure, an address or "label: value". A year may be a heading. */
export function isValue(text: string): boolean {
  return !/^(19|20)\d\d$/.test(text) && (FIGURE.test(text) || /\d{3}|\d[/.]\d|:\s\S/.test(text));
}

function isHeading(line: Line): boolean {
  return line.phrases.every(({ text }) => text.length <= LONGEST_HEADING && !isValue(text));
}

/** The lines of headings that begin at a line: the fullest one, and what wraps above and below it. */
function headingAt(lines: readonly Line[], at: number): Line[] {
  const [first, second, third] = lines.slice(at, at + 3) as [Line, Line?, Line?];
  if (!isHeading(first)) return [];
  const isTop = second && isHeading(second) && wrapsHeading(second, first);
  const [main, next] = isTop ? [second, third] : [first, second];
  if (main.phrases.length < 2) return [];
  return [...(isTop ? [first] : []), main, ...(next && wrapsHeading(main, next) ? [next] : [])];
}

/** The columns that the headings at a line name, and how many lines they take up. */
function headedAt(lines: readonly Line[], at: number): { headed: Column[]; depth: number } {
  const block = lines.slice(at, at + MOST_HEADING_LINES + 1);
  const depth = block.findIndex((line) => !isHeading(line));
  const spanned = depth > 1 ? spannedColumns(block.slice(0, depth)) : undefined;
  if (spanned) return { headed: spanned, depth };
  const heading = headingAt(lines, at);
  const parts = heading.flatMap((line) => line.phrases);
  const headed = stackHeadings(parts.map(({ text, box }) => ({ heading: text, box, holds: 'any' })));
  return { headed, depth: heading.length };
}

function tableAt(lines: readonly Line[], at: number): Table | undefined {
  const { headed, depth } = headedAt(lines, at);
  if (depth === 0) return undefined;
  const below = lines.slice(at + depth, at + depth + 40);
  return tableUnder(lines, at, depth, fitColumns(withBlankCorner(headed, below), below));
}

/** The column that names the rows often has no heading. */
function withBlankCorner(headed: Column[], below: Line[]): Column[] {
  const [first] = headed as [Column];
  const rows = below.slice(0, 2).map((line) => line.phrases);
  const isNamed = ([name, value, ...rest]: Phrase[]) =>
    name &&
    value &&
    rest.length === headed.length - 1 &&
    name.box[2] < first.box[0] &&
    overlapX(value.box, first.box) > 0;
  if (rows.length < 2 || !rows.every(isNamed)) return headed;
  return [{ heading: '', box: boxAround(rows.flatMap((row) => row.slice(0, 1))), holds: 'any' }, ...headed];
}

/** The rows at the top of a page, or under its running head, that keep to the columns of the page before. */
export function tableGoingOn(lines: readonly Line[], before: Table): Table | undefined {
  const { columns, rows } = before;
  const figured = columns.flatMap((_, at) => (rows.every(({ anchor }) => holdsFigure(anchor, at)) ? at : []));
  const isRow = (line: Line) => {
    const cut = cutLine(line, columns);
    const isInPlace = cut.cells.every(
      (cell, at) => !cell || overlapX(boxOf(cell), (columns[at] as Column).box) > 0,
    );
    return isFull(cut) && isInPlace && !isHeading(line) && figured.every((at) => holdsFigure(cut, at));
  };
  const at = figured.length > 0 ? lines.slice(0, LONGEST_RUNNING_HEAD + 1).findIndex(isRow) : -1;
  if (at < 0 || lines.slice(0, at).some((line) => line.phrases.length >= columns.length && isHeading(line)))
    return undefined;
  // A row's figures may be beside the middle or the last line of its text.
  const top = lines.slice(0, at + 1).findLastIndex((line, index) => !isCloseUnder(lines[index - 1], line));
  return tableUnder(lines.slice(top), 0, 0, columns);
}

function isCloseUnder(above: Line | undefined, line: Line): boolean {
  return above !== undefined && -overlapY(above.box, line.box) < 0.35 * above.size;
}

/** The table whose headings take up `depth` lines from a line on. */
function tableUnder(lines: readonly Line[], at: number, depth: number, columns: Column[]): Table | undefined {
  const body = bodyUnder(lines, at + depth, columns);
  const figures = columns.map((_, column) => body.filter((line) => holdsFigure(line, column)).length);
  const key = figures.lastIndexOf(Math.max(...figures));
  const hasFigures = (figures[key] ?? 0) > 0;
  const isAnchor = (line: CutLine) =>
    isFull(line) || (hasFigures && line.cells[key] !== undefined && filled(line) >= 2);
  const completes = (line: CutLine, anchor: CutLine) =>
    line.cells.some((cell, i) => cell && !anchor.cells[i]);
  const rows = withoutStrays(groupRows(body, { isAnchor, completes }));
  const isFigureTable = hasFigures && rows.some((row) => isFull(row.anchor));
  if (rows.length < (isFigureTable ? 4 : 6) - Math.min(columns.length, isFigureTable ? 3 : 4))
    return undefined;
  if (!isFigureTable && columns.length < 3) return undefined;
  if (
    rows.filter(({ anchor }) => /\p{L}: \S/u.test(anchor.line.text)).length > rows.length / 2 &&
    !isFigureTable
  )
    return undefined;
  const used = body.indexOf(rows.at(-1)?.lines.at(-1) as CutLine) + 1;
  return { columns, rows, lines: lines.slice(at, at + depth + used), depth };
}

function wrapsHeading(first: Line, next: Line): boolean {
  const isClose = isCloseUnder(first, next);
  const isShort =
    next.phrases.length < first.phrases.length ||
    (next.index > first.index && next.phrases.every((phrase) => phrase.bold));
  const sameWeight = next.phrases[0]?.bold === first.phrases[0]?.bold;
  // One phrase alone under the first heading, or a long one anywhere, is more likely a row's text.
  const [only] = next.phrases.length === 1 ? next.phrases : [];
  const lone = only && (only.words.length > 1 || (!only.bold && only.box[0] <= first.box[0] + first.size));
  return isClose && isShort && sameWeight && !lone && isHeading(next);
}

const filled = (line: CutLine) => line.cells.filter(Boolean).length;
const isFull = (line: CutLine) => filled(line) > 0.7 * line.cells.length;

function holdsFigure(line: CutLine, column: number): boolean {
  const cell = line.cells[column];
  return cell !== undefined && FIGURE.test(textOf(cell));
}

function bodyUnder(lines: readonly Line[], from: number, columns: Column[]): CutLine[] {
  const body: CutLine[] = [];
  let wrapped = 0;
  for (let at = from; at < lines.length && wrapped <= MOST_WRAPPED_LINES; at++) {
    const line = lines[at] as Line;
    if (-overlapY(line.box, (lines[at - 1] ?? line).box) > 2.5 * line.size) break;
    const cut = cutLine(line, columns);
    if (
      !keepsToColumns(cut, columns) ||
      (body.length > 0 && (isFooting(cut, body) || beginsAnother(cut, body)))
    )
      break;
    wrapped = filled(cut) >= 2 ? 0 : wrapped + 1;
    body.push(cut);
  }
  return body;
}

function keepsToColumns({ line, cells }: CutLine, columns: Column[]): boolean {
  if (line.phrases.length > columns.length + 1) return false;
  return cells.every((cell) => {
    if (!cell) return true;
    const box = boxOf(cell);
    return columns.filter((column) => overlapX(box, column.box) > line.size).length <= 1;
  });
}

/** A label and a figure at the right, under rows that begin at the left: the totals, which are no row. */
function isFooting(cut: CutLine, body: CutLine[]): boolean {
  const last = cut.cells.length - 1;
  if (last < 2 || filled(cut) !== 2 || !holdsFigure(cut, last) || cut.cells[0]) return false;
  const label = cut.cells.findIndex(Boolean);
  return !holdsFigure(cut, label) && body.some((line) => holdsFigure(line, label));
}

/** Headings again: words where the rows have figures, or more cells than there are columns. */
function beginsAnother(cut: CutLine, body: CutLine[]): boolean {
  if (cut.line.phrases.length < 3 || !isHeading(cut.line)) return false;
  const figured = cut.cells.filter(
    (cell, column) => cell && body.slice(0, 5).some((line) => holdsFigure(line, column)),
  );
  return figured.length >= 2 || cut.line.phrases.length > cut.cells.length;
}
