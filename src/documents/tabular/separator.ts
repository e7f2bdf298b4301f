import { type Options, parse } from 'csv-parse/sync';

/** On a tie the earlier one wins: commas turn up inside values, and the others hardly do. */
const SEPARATORS = ['\t', ';', '|', ','];
const SAMPLE_CHARACTERS = 64 * 1024;
const SAMPLE_ROWS = 200;
const SEPARATOR_LINE = /^"?sep=([^\r\n"])"?[,;\t]*(?:\r\n|\r|\n)/i;
const DECIMAL_COMMA = /^-?[\d.]+,\d+$/;

export const CSV_DIALECT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  trim: true,
};

export interface Separation {
  separator: string;
  /** The rows of the sample that have the most common number of cells, if that is more than one. */
  regularRows: string[][];
  rowCount: number;
}

export function separate(text: string, separator: string): Separation {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const options = {
    ...CSV_DIALECT,
    delimiter: separator,
    skip_empty_lines: true,
    skip_records_with_error: true,
  };
  const rows: string[][] = parse(sample, { ...options, to: SAMPLE_ROWS });
  const byWidth = new Map<number, string[][]>();
  for (const row of rows) {
    if (row.length > 1) byWidth.set(row.length, [...(byWidth.get(row.length) ?? []), row]);
  }
  const regularRows = [...byWidth.values()].sort((a, b) => b.length - a.length)[0] ?? [];
  return { separator, regularRows, rowCount: rows.length };
}

/** One heading over amounts such as `1,50`, which a comma would cut in two. */
function isColumnOfAmounts(sample: string, { regularRows }: Separation): boolean {
  return /^\s*[^,\r\n]+[\r\n]/.test(sample) && regularRows.every((row) => DECIMAL_COMMA.test(row.join(',')));
}

/** Every row has a vote, so that a title or a note cannot decide. */
export function likeliestSeparation(text: string): Separation {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const tried = SEPARATORS.map((separator) => separate(sample, separator));
  const best = tried.reduce((a, b) => (b.regularRows.length > a.regularRows.length ? b : a));
  return best.separator === ',' && isColumnOfAmounts(sample, best) ? separate(sample, '\t') : best;
}

/** Excel's `sep=;` line, which it obeys and does not show. */
export function declaredSeparator(text: string): { separator: string; rest: string } | undefined {
  const [line, separator] = SEPARATOR_LINE.exec(text) ?? [];
  return line && separator ? { separator, rest: text.slice(line.length) } : undefined;
}
