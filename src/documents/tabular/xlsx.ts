import { damaged } from '../errors.js';
import type { Cell, Grid } from '../model.js';

/** Excel shows 15 digits. The rest is binary noise that a formula left, as in 0.30000000000000004. */
function parseNumber(text: string): number {
  const value = Number(text);
  return Number.isInteger(value) ? value : Number(value.toPrecision(15));
}

/** A spreadsheet's dates have no time zone, so none is written. */
function isoText(date: Date): string | null {
  if (Number.isNaN(date.getTime())) return null;
  const text = new Date(Math.round(date.getTime() / 1000) * 1000).toISOString().slice(0, -5);
  return text.replace(/T00:00:00$/, '').replace(/^1899-12-3[01]T/, '');
}

function toCell(value: unknown): Cell {
  return value instanceof Date ? isoText(value) : ((value ?? null) as Cell);
}

/** The library reads `#DIV/0!` as an empty cell, which would pass for a value that was left out on purpose. */
async function withErrorsAsText(bytes: Uint8Array): Promise<Uint8Array> {
  const { unpack } = await import('../formats/office.js');
  const { zipSync } = await import('fflate');
  const parts = unpack(bytes, 'XLSX file', /\.(xml|rels)$/);
  for (const [name, part] of Object.entries(parts)) {
    const sheet = Buffer.from(part.buffer, part.byteOffset, part.length);
    if (!name.includes('worksheets/') || !sheet.includes(' t="e"')) continue;
    parts[name] = Buffer.from(sheet.toString().replace(/(<(?:\w+:)?c\b[^<>]*) t="e"/g, '$1 t="str"'));
  }
  return zipSync(parts, { level: 0 });
}

/** One grid per worksheet, from cell A1. A formula gives the value that was saved with it. */
export async function readXlsx(bytes: Uint8Array): Promise<Grid[]> {
  const { default: readWorkbook } = await import('read-excel-file/node');
  const workbook = await withErrorsAsText(bytes);
  try {
    const buffer = Buffer.from(workbook.buffer, workbook.byteOffset, workbook.length);
    const sheets = await readWorkbook(buffer, { trim: false, parseNumber });
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(toCell)) }));
  } catch (cause) {
    throw damaged('XLSX file', cause);
  }
}
