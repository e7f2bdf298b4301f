import { isObject, type Json, type JsonObject, ownValue } from '../../core/json.js';
import { printable } from './output.js';

type TableCell = Json | undefined;

const CELL_WIDTH = 60;
const TEXT_WIDTH = 400;
const MOST_ITEMS = 50;
const MOST_LINES = 120;
const MOST_COLUMNS = 12;

const MARKS = /\p{Mark}/gu;
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\uff01-\uff60]/gu;

/** In a terminal's columns: an accent takes none, and a Chinese character two. */
function widthOf(text: string): number {
  return [...text.replace(MARKS, '').replace(WIDE, '  ')].length;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

/** `2026-03-01 09:30:00`, in UTC like every time in Sheaf. */
export function shortTime(time: string | number): string {
  return new Date(time).toISOString().slice(0, 19).replace('T', ' ');
}

export function oneLine(value: TableCell, width = CELL_WIDTH): string {
  if (value === undefined || value === null) return '';
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  const characters = [...printable(text.slice(0, 4 * width)).replace(/\s+/g, ' ')];
  return characters.length > width ? `${characters.slice(0, width - 1).join('')}…` : characters.join('');
}

export function indented(lines: string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

/** Aligned columns, with numbers to the right. */
export function table(headings: string[], rows: TableCell[][], cellWidth = CELL_WIDTH): string[] {
  const all = headings.length > 0 ? [headings, ...rows] : rows;
  const texts = all.map((row) => row.map((cell) => oneLine(cell, cellWidth)));
  const columns = (texts[0] ?? []).map((_, at) => ({
    width: texts.reduce((widest, row) => Math.max(widest, widthOf(row[at] ?? '')), 0),
    numeric: rows.every((row) => typeof (row[at] ?? 0) === 'number'),
  }));
  return texts.map((row) => {
    const cells = columns.map(({ width, numeric }, at) => {
      const text = row[at] ?? '';
      const padding = ' '.repeat(width - widthOf(text));
      return numeric ? padding + text : text + padding;
    });
    return cells.join('  ').trimEnd();
  });
}

/** Any value laid out for people: fields aligned, records as a table, and whatever is long cut short. */
export function outline(value: Json): string[] {
  const lines = linesOf(value);
  if (lines.length <= MOST_LINES) return lines;
  return [...lines.slice(0, MOST_LINES), `… and ${counted(lines.length - MOST_LINES, 'more line')}`];
}

function linesOf(value: Json): string[] {
  if (Array.isArray(value)) return listLines(value);
  if (isObject(value)) return fieldLines(value);
  const lines = String(value).split(/\r?\n/);
  return lines.map((line) => (line.length > TEXT_WIDTH ? oneLine(line, TEXT_WIDTH) : line));
}

function isEmpty(value: Json | undefined): boolean {
  if (value === undefined || value === null) return true;
  return typeof value === 'object' && Object.keys(value).length === 0;
}

function fieldLines(object: JsonObject): string[] {
  const fields = Object.entries(object).map(([name, value]) => ({ name: oneLine(name), value }));
  const width = fields.reduce((widest, { name }) => Math.max(widest, widthOf(name)), 0);
  return fields.flatMap(({ name, value }) => {
    const lines = isEmpty(value) ? ['-'] : linesOf(value);
    const isBlock = lines.length > 1 || (isObject(value) && !isEmpty(value));
    if (isBlock) return [name, ...indented(lines)];
    return [`${name}${' '.repeat(width - widthOf(name))}  ${lines[0]}`.trimEnd()];
  });
}

function listLines(list: Json[]): string[] {
  const shown = list.slice(0, MOST_ITEMS);
  const more =
    list.length > shown.length ? [`… and ${counted(list.length - shown.length, 'more item')}`] : [];
  if (shown.every(isObject)) return [...recordTable(shown), ...more];
  return [...shown.map((item) => oneLine(item ?? '-', TEXT_WIDTH)), ...more];
}

/** A column for each field that some record has a value for. */
export function recordTable(records: JsonObject[]): string[] {
  const filled = records.flatMap((record) => Object.keys(record).filter((name) => !isEmpty(record[name])));
  const wanted = new Set(filled);
  const names = [...new Set(records.flatMap(Object.keys))].filter((name) => wanted.has(name));
  const shown = names.slice(0, MOST_COLUMNS);
  const rows = records.map((record) => shown.map((name) => ownValue(record, name)));
  const more =
    names.length > shown.length ? [`… and ${counted(names.length - shown.length, 'more column')}`] : [];
  return [...table(shown, rows), ...more];
}
