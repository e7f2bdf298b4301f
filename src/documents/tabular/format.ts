import { SheafError } from '../../core/errors.js';
import { isObject, type Json, type JsonObject, ownValue, type Path, setOwn } from '../../core/json.js';
import { formatPath, parsePath, valueAt } from '../../core/path.js';
import type { Cell } from '../model.js';
import { csvLine } from './csv.js';
import { writeXlsx } from './workbook.js';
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
