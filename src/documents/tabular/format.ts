import { SheafError } from '../../core/errors.js';
import { isObject, type Json, type JsonObject, ownValue, type Path, setOwn } from '../../core/json.js';
import { formatPath, parsePath, valueAt } from '../../core/path.js';
import type { Cell, Grid } from '../model.js';
import { csvLine } from './csv.js';
import { xmlText } from './xml.js';

export type DataFormat = 'json' | 'csv' | 'xlsx' | 'xml';

export interface FormatOptions {
  columns?: (string | { path: string; title?: string | undefined })[] | undefined;
  delimiter?: string | undefined;
  /** The name of the outermost XML element. */
  root?: string | undefined;
  sheet?: string | undefined;
}

interface Column {
  title: string;
  read(record: JsonObject): Json | undefined;
}

const XLSX_ROWS = 1_048_576;
const XLSX_COLUMNS = 16_384;
const XLSX_CELL_CHARACTERS = 32_767;

function recordsOf(data: Json): JsonObject[] {
  if (data === null) return [];
  return (Array.isArray(data) ? data : [data]).map((item) => (isObject(item) ? item : { value: item }));
}

function chosenColumns(columns: NonNullable<FormatOptions['columns']>): Column[] {
  return columns.map((column) => {
    const { path: text, title = text } =
      typeof column === 'string' ? { path: column, title: column } : column;
    const path = parsePath(text) ?? [text];
    // A table's own heading, such as "Art. no.", is a key and no path.
    return { title, read: (record) => ownValue(record, text) ?? valueAt(record, path) };
  });
}

/** Every field of every record, in the order first seen. Nested objects spread out as `vendor.name`. */
function allColumns(records: JsonObject[]): Column[] {
  const paths = new Map<string, Path>();
  const visit = (object: JsonObject, parent: Path) => {
    for (const [key, value] of Object.entries(object)) {
      const path = [...parent, key];
      if (isObject(value) && Object.keys(value).length > 0) visit(value, path);
      else paths.set(JSON.stringify(path), path);
    }
  };
  for (const record of records) visit(record, []);
  return [...paths.values()].map((path) => ({
    title: path.length === 1 ? String(path[0]) : formatPath(path),
    read: (record) => valueAt(record, path),
  }));
}

function toCell(value: Json | undefined): Cell {
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : (value ?? null);
}

function toRows(data: Json, options: FormatOptions): Cell[][] {
  if (!options.columns && Array.isArray(data) && data.every((row) => Array.isArray(row))) {
    return data.map((row) => row.map(toCell));
  }
  const records = recordsOf(data);
  const columns = options.columns ? chosenColumns(options.columns) : allColumns(records);
  const body = records.map((record) => columns.map((column) => toCell(column.read(record))));
  return [columns.map((column) => column.title), ...body];
}

function narrowed(data: Json, options: FormatOptions): Json {
  if (!options.columns) return data;
  const columns = chosenColumns(options.columns);
  const records = recordsOf(data).map((record) => {
    const picked: JsonObject = {};
    for (const { title, read } of columns) setOwn(picked, title, read(record) ?? null);
    return picked;
  });
  return Array.isArray(data) ? records : (records[0] ?? null);
}

function csvText(rows: Cell[][], delimiter = ','): string {
  if (!/^[^"\r\n]$/.test(delimiter)) {
    const message = `The delimiter ${JSON.stringify(delimiter)} cannot be used. Give one character, such as , or ;`;
    throw new SheafError('invalid_delimiter', message);
  }
  const text = rows.map((row) => csvLine(row, delimiter)).join('');
  // Excel garbles UTF-8 that has no byte order mark. Some programs trip over one, so plain ASCII goes without.
  return /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text;
}

function checkFitsSheet(rows: Cell[][]): void {
  const refuse = (problem: string) => new SheafError('too_large_for_xlsx', `${problem} Use CSV or JSON.`);
  if (rows.length > XLSX_ROWS)
    throw refuse(`A worksheet holds 1,048,576 rows, and there are ${rows.length}.`);
  for (const [index, row] of rows.entries()) {
    if (row.length > XLSX_COLUMNS)
      throw refuse(`A worksheet holds 16,384 columns, and there are ${row.length}.`);
    if (row.some((cell) => typeof cell === 'string' && cell.length > XLSX_CELL_CHARACTERS)) {
      throw refuse(`A worksheet's cell holds 32,767 characters, and one in row ${index + 1} has more.`);
    }
  }
}

/** The same grids always give the same bytes. */
export async function writeXlsx(grids: Grid[]): Promise<Uint8Array> {
  const { default: writeWorkbook } = await import('write-excel-file/node');
  const { unzipSync, zipSync } = await import('fflate');
  const sheets = grids.map(({ name, rows }, index) => {
    checkFitsSheet(rows);
    const allowed = (name ?? '').replace(/[[\]/\\:*?']/g, ' ').slice(0, 31);
    return { sheet: allowed.trim() || `Sheet${index + 1}`, data: rows };
  });
  // The library stamps each part with the time of day, so the parts are packed again.
  const parts = Object.entries(unzipSync(await writeWorkbook(sheets).toBuffer()));
  parts.sort(([a], [b]) => (a < b ? -1 : 1));
  return zipSync(Object.fromEntries(parts), { mtime: new Date(2000, 0, 1) });
}

/** A list gives a row per item, and anything else one row. Text that looks like a formula stays text. */
export async function formatData(
  data: Json,
  format: DataFormat,
  options: FormatOptions = {},
): Promise<Uint8Array> {
  if (format === 'xlsx') return writeXlsx([{ name: options.sheet ?? null, rows: toRows(data, options) }]);
  const encoder = new TextEncoder();
  if (format === 'csv') return encoder.encode(csvText(toRows(data, options), options.delimiter));
  if (format === 'xml') return encoder.encode(xmlText(narrowed(data, options), options.root ?? 'data'));
  return encoder.encode(`${JSON.stringify(narrowed(data, options), null, 2)}\n`);
}
