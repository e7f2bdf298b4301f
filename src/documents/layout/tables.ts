import { type Column, type CutLine, cutLine } from './cells.js';
import { fitColumns } from './fit-columns.js';
import { boxAround, overlapX, overlapY } from './geometry.js';
import type { Line } from './model.js';
import { groupRows, type Row } from './rows.js';
import { boxOf, textOf } from './spans.js';

export interface Table {
  columns: Column[];
  rows: Row[];
  /** The lines that it takes up, from its heading on. */
  lines: Line[];
}

const FIGURE = /^[^\p{L}\d]*(?:\p{L}{1,3} ?)?[-+]?\d[\d.,'’ ]*[^\p{L}\d]*\p{L}{0,3}$/u;
const LONGEST_HEADING = 45;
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

function isHeading(line: Line): boolean {
  const figures = line.phrases.filter(({ text }) => FIGURE.test(text) && !/^(19|20)\d\d$/.test(text));
  const fits = line.phrases.every(({ text }) => text.length <= LONGEST_HEADING);
  return fits && figures.length === 0 && !line.phrases.some(({ text }) => /:\s\S/.test(text));
}

function tableAt(lines: readonly Line[], at: number): Table | undefined {
  const first = lines[at] as Line;
  if (first.phrases.length < 2 || !isHeading(first)) return undefined;
  const next = lines[at + 1];
  const heading = next && wrapsHeading(first, next) ? [first, next] : [first];
  const parts = heading.flatMap((line) => line.phrases);
  const headed = stackHeadings(parts.map(({ text, box }) => ({ heading: text, box, holds: 'any' })));
  const columns = fitColumns(headed, lines.slice(at + heading.length, at + heading.length + 40));
  const body = bodyUnder(lines, at + heading.length, columns);
  const figures = columns.map((_, column) => body.filter((line) => holdsFigure(line, column)).length);
  const key = figures.lastIndexOf(Math.max(...figures));
  const hasFigures = (figures[key] ?? 0) > 0;
  const isAnchor = (line: CutLine) =>
    filled(line) >= 2 && (hasFigures ? line.cells[key] !== undefined || isFull(line) : isFull(line));
  const completes = (line: CutLine, anchor: CutLine) =>
    line.cells.some((cell, i) => cell && !anchor.cells[i]);
  const rows = groupRows(body, { isAnchor, completes });
  const isFigureTable = hasFigures && rows.some((row) => isFull(row.anchor));
  if (rows.length < (isFigureTable ? 4 : 6) - Math.min(columns.length, isFigureTable ? 3 : 4))
    return undefined;
  if (!isFigureTable && columns.length < 3) return undefined;
  const used = body.indexOf(rows.at(-1)?.lines.at(-1) as CutLine) + 1;
  return { columns, rows, lines: lines.slice(at, at + heading.length + used) };
}

function wrapsHeading(first: Line, next: Line): boolean {
  const isClose = -overlapY(first.box, next.box) < 0.35 * first.size;
  const isShort = next.phrases.length < first.phrases.length || next.phrases.every((phrase) => phrase.bold);
  const sameWeight = next.phrases[0]?.bold === first.phrases[0]?.bold;
  const lone = next.phrases.length === 1 && (next.phrases[0]?.words.length ?? 0) > 1;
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
    if (-overlapY(line.box, (lines[at - 1] as Line).box) > 2.5 * line.size) break;
    const cut = cutLine(line, columns);
    if (!keepsToColumns(cut, columns) || (body.length > 0 && isFooting(cut, body))) break;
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
