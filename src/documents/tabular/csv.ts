import { CsvError, parse } from 'csv-parse/sync';
import { SheafError } from '../../core/errors.js';
import type { Cell, Grid } from '../model.js';
import { decodeText } from '../text.js';
import { CSV_DIALECT, declaredSeparator, likeliestSeparation, separate } from './separator.js';

/** Apostrophes in front count too, so that text which already has one comes back with it. */
const FORMULA = /^'*(\s*[=+\-@]|[\t\r])/;
const NEGATIVE_NUMBER = /^-\d+([.,]\d+)*$/;
/** Any separator is quoted, and not only the one in use, so that a reader who must guess cannot go wrong. */
const NEEDS_QUOTES = /[",;|\t\r\n]|^\s|\s$/;

/** Every cell is text, so `00123` keeps its zeros. Blank rows stay, so that row numbers match a spreadsheet's. */
export function readCsv(bytes: Uint8Array): Grid {
  const text = decodeText(bytes);
  const { separator, rest } = declaredSeparator(text) ?? { ...likeliestSeparation(text), rest: text };
  // The parser builds an error for each row that is not as wide as the first, which under a title made it ten times
  // slower. A blank row of the usual width goes first, and is dropped again.
  const width = separate(rest, separator).regularRows[0]?.length ?? 1;
  const padded = `${separator.repeat(width - 1)}\r\n${rest}`;
  try {
    return { name: null, rows: parse(padded, { ...CSV_DIALECT, delimiter: separator }).slice(1) };
  } catch (cause) {
    if (!(cause instanceof CsvError)) throw cause;
    const problem = `Row ${Number(cause.records)} of the CSV file has a quotation mark that is unclosed or misplaced.`;
    const fix = 'Check that the file is complete, and write a quotation mark inside a value twice ("").';
    throw new SheafError('document_damaged', `${problem} ${fix}`, { cause });
  }
}

function escapeFormula(text: string): string {
  return FORMULA.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
}

/** Undoes the apostrophe that `csvLine` puts before a formula. XLSX cells never get one. */
export function unescapeFormula(text: string): string {
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}

/** One row, with its CRLF. */
export function csvLine(cells: Cell[], delimiter = ','): string {
  const fields = cells.map((cell) => {
    const text = typeof cell === 'string' ? escapeFormula(cell) : String(cell ?? '');
    return NEEDS_QUOTES.test(text) || text.includes(delimiter) ? `"${text.replaceAll('"', '""')}"` : text;
  });
  return `${fields.join(delimiter)}\r\n`;
}
