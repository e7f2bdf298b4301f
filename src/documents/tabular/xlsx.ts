import { HOUR } from '../../core/clock.js';
import { damaged } from '../errors.js';
import type { Cell, Grid } from '../model.js';
import { withIdentifiersAsText } from './identifiers.js';

const DAY_ZERO = Date.UTC(1899, 11, 30);
const MOST_HOURS = 100_000;
/** `[h]:mm`, which goes on counting past 24 hours. Format 46 is built in. */
const ELAPSED_FORMAT = /formatCode="[^"]*\[h+\]|<(?:\w+:)?xf\b[^<>]*numFmtId="46"/i;

/** Excel shows 15 digits. The rest is binary noise that a formula left, as in 0.30000000000000004. */
function parseNumber(text: string): number {
  const value = Number(text);
  return Number.isInteger(value) ? value : Number(value.toPrecision(15));
}

/** A spreadsheet's dates have no time zone, so none is written. */
function isoText(date: Date, countsHours: boolean): string | null {
  if (Number.isNaN(date.getTime())) return null;
  const time = Math.round(date.getTime() / 1000) * 1000;
  const text = new Date(time).toISOString().slice(0, -5);
  // The library gives a length of time as a moment that long after the calendar's start.
  const hours = Math.floor((time - DAY_ZERO) / HOUR);
  if (hours >= 0 && hours < (countsHours ? MOST_HOURS : 24))
    return String(hours).padStart(2, '0') + text.slice(-6);
  return text.replace(/T00:00:00$/, '');
}

/** The library reads `#DIV/0!` as an empty cell, which would pass for a value that was left out on purpose. */
function withErrorsAsText(parts: Record<string, Uint8Array>): Record<string, Uint8Array> {
  for (const [name, part] of Object.entries(parts)) {
    const sheet = Buffer.from(part.buffer, part.byteOffset, part.length);
    if (!name.includes('worksheets/') || !sheet.includes(' t="e"')) continue;
    parts[name] = Buffer.from(sheet.toString().replace(/(<(?:\w+:)?c\b[^<>]*) t="e"/g, '$1 t="str"'));
  }
  return parts;
}

/** One grid per worksheet, from cell A1. A formula gives the value that was saved with it. */
export async function readXlsx(bytes: Uint8Array): Promise<Grid[]> {
  const { default: readWorkbook } = await import('read-excel-file/node');
  const { unpack } = await import('../formats/office.js');
  const { zipSync } = await import('fflate');
  const parts = unpack(bytes, 'XLSX file', /\.(xml|rels)$/);
  const workbook = zipSync(withIdentifiersAsText(withErrorsAsText(parts)), { level: 0 });
  const countsHours = ELAPSED_FORMAT.test(new TextDecoder().decode(parts['xl/styles.xml']));
  const toCell = (value: unknown) =>
    value instanceof Date ? isoText(value, countsHours) : ((value ?? null) as Cell);
  try {
    const buffer = Buffer.from(workbook.buffer, workbook.byteOffset, workbook.length);
    const sheets = await readWorkbook(buffer, { trim: false, parseNumber });
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(toCell)) }));
  } catch (cause) {
    throw damaged('XLSX file', cause);
  }
}
