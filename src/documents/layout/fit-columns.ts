import type { Box } from '../model.js';
import type { Column } from './cells.js';
import { boxAround, middleX, overlapX } from './geometry.js';
import type { Line, Phrase } from './model.js';

const ROWS_SAMPLED = 12;

/**
 * Moves each column from its heading to where its cells are. A heading centred over a wide column may be far from
 * its text, and nearer to the next column's.
 */
export function fitColumns<C extends Column>(columns: C[], body: readonly Line[]): C[] {
  const rows = fullRows(columns, body);
  const stripes = stripesOf(rows);
  // Where figures are centred beside wrapped text, no line has both.
  const withText = stripesOf(body.slice(0, body.indexOf(rows.at(-1) as Line) + 1));
  // Two cells that run together in one row would join their stripes.
  const apart = stripesOf(rows.filter(({ phrases }) => phrases.length === columns.length));
  const oneEach = [stripes, withText, apart].find(
    (each) => each.length === columns.length && each.every((stripe, at) => belongs(stripe, columns, at)),
  );
  return columns.map((column, at) => {
    if (oneEach) return { ...column, box: boxAround(oneEach[at] as Phrase[]) };
    const own = stripes.filter((stripe) => headingsOver(boxAround(stripe), columns).join() === String(at));
    return { ...column, box: boxAround([column, ...own.flat()]) };
  });
}

/** The first lines that have the most cells, which are rows and not wrapped text or sums. */
function fullRows(columns: Column[], body: readonly Line[]): Line[] {
  const rows = body.slice(0, 3 * ROWS_SAMPLED).filter((line) => /\d/.test(line.text));
  const least = Math.max(2, Math.min(columns.length, rows[0]?.phrases.length ?? 0), columns.length - 2);
  const full: Line[] = [];
  for (const line of rows.filter(({ phrases }) => phrases.length >= least)) {
    if (line.box[1] - (full.at(-1) ?? line).box[3] > 6 * line.size || full.length === ROWS_SAMPLED) break;
    full.push(line);
  }
  return full;
}

/** The phrases in groups that white space parts from top to bottom. */
function stripesOf(lines: Line[]): Phrase[][] {
  const stripes: Phrase[][] = [];
  let right = Number.NEGATIVE_INFINITY;
  for (const phrase of lines.flatMap((line) => line.phrases).sort((a, b) => a.box[0] - b.box[0])) {
    if (phrase.box[0] > right) stripes.push([]);
    stripes.at(-1)?.push(phrase);
    right = Math.max(right, phrase.box[2]);
  }
  return stripes;
}

function headingsOver(box: Box, columns: Column[]): number[] {
  return columns.flatMap((column, at) => (overlapX(box, column.box) > 0 ? at : []));
}

function belongs(stripe: Phrase[], columns: Column[], at: number): boolean {
  const box = boxAround(stripe);
  const [before, after] = [columns[at - 1], columns[at + 1]];
  const isBetween = (!before || box[0] > middleX(before.box)) && (!after || box[2] < middleX(after.box));
  const over = headingsOver(box, columns);
  const hasFigures = stripe.some(({ text }) => /\d/.test(text));
  return (
    isBetween && (over.length === 0 || over.includes(at)) && (columns[at]?.holds !== 'number' || hasFigures)
  );
}
