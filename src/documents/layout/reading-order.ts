import type { Box, Page } from '../model.js';
import { boxAround, median, overlapY, widthOf } from './geometry.js';
import { layOut } from './lines.js';
import type { Line, Phrase } from './model.js';
import { type Stretch, stretchesOf } from './prose.js';
import { findTables, type Table } from './tables.js';

const FEWEST_LINES = 5;
const FEWEST_WORDS_A_LINE = 4;

interface Split {
  from: number;
  to: number;
  x: number;
}

/** A page's lines as regions to be read one after another. Columns of prose are parted, but never through a table. */
export function regionsOf(page: Page, tables: Box[]): Line[][] {
  return splitRegion(page, layOut(page).lines, tables);
}

function splitRegion(page: Page, lines: Line[], tables: Box[]): Line[][] {
  if (lines.length === 0) return [];
  const split = longestSplit(lines, tables);
  if (!split) return [lines];
  const sides = sidesOf(lines, split).map((side) => {
    const words = side
      .flat()
      .flatMap((phrase) => phrase.words.map((word) => ({ ...word, bold: phrase.bold })));
    return layOut({ ...page, words }).lines;
  });
  const parts = [lines.slice(0, split.from), ...sides, lines.slice(split.to)];
  return parts.flatMap((part) => splitRegion(page, part, tables));
}

/** For each side, the phrases of each line. */
function sidesOf(lines: Line[], { from, to, x }: Split): Phrase[][][] {
  return [true, false].map((isLeft) =>
    lines.slice(from, to).map((line) => line.phrases.filter((phrase) => phrase.box[0] < x === isLeft)),
  );
}

function longestSplit(lines: Line[], tables: Box[]): Split | undefined {
  const edges = gutterEdges(lines);
  if (edges.length === 0) return undefined;
  const whole = [...tables, ...tablesBetweenProse(lines)];
  const splits = edges.flatMap((x) => clearRuns(lines, x, whole));
  splits.sort((a, b) => b.to - b.from - (a.to - a.from) || a.x - b.x);
  return splits.find((split) => sidesOf(lines, split).every((side) => isProse(side.flatMap(stretchesOf))));
}

/** Unruled tables that have their lines to themselves. A gap between their columns may lie just under the gutter. */
function tablesBetweenProse(lines: Line[]): Box[] {
  const isLong = ({ words }: Stretch) => words.length >= FEWEST_WORDS_A_LINE;
  const bands: Line[][] = [[]];
  for (const line of lines) {
    const stretches = stretchesOf(line.phrases);
    if (stretches.length <= 2 && stretches.some(isLong)) bands.push([]);
    else bands.at(-1)?.push(line);
  }
  return bands
    .flatMap((band) => findTables(band))
    .filter((table) => table.rows.length > 1 && !table.lines[0]?.phrases.some(isLong) && !isTwoTables(table))
    .map((table) => boxAround(table.lines));
}

/** Like tables in neighbouring columns of the page have the same headings. */
function isTwoTables({ columns }: Table): boolean {
  return columns.slice(1).some(({ heading }) => heading === columns[0]?.heading);
}

/** Just left of each place where several long phrases begin. */
function gutterEdges(lines: Line[]): number[] {
  const counts = new Map<number, number>();
  const margin = boxAround(lines)[0];
  for (const phrase of lines.flatMap((line) => stretchesOf(line.phrases))) {
    if (phrase.words.length < FEWEST_WORDS_A_LINE || phrase.box[0] < margin + 60) continue;
    const x = 3 * Math.floor(phrase.box[0] / 3) - 3;
    counts.set(x, (counts.get(x) ?? 0) + 1);
  }
  return [...counts].filter(([, count]) => count >= 3).map(([x]) => x);
}

function clearRuns(lines: Line[], x: number, tables: Box[]): Split[] {
  const isAside = (box: Box) => box[2] <= x || box[0] >= x;
  const across = tables.filter((table) => !isAside(table));
  const isClear = (line: Line | undefined) =>
    line?.phrases.every(({ box }) => isAside(box)) && across.every((table) => overlapY(table, line.box) <= 0);
  const runs: Split[] = [];
  let from = 0;
  for (let to = 0; to <= lines.length; to++) {
    if (isClear(lines[to])) continue;
    if (to - from >= FEWEST_LINES) {
      const first = standsAbove(lines, from) ? from + 1 : from;
      runs.push({ from: first, to: headsWhatFollows(lines, to - 1) ? to - 1 : to, x });
    }
    from = to + 1;
  }
  return runs;
}

/** A few words well above the columns, such as a running head or a table's total, are in neither. */
function standsAbove(lines: Line[], at: number): boolean {
  const [line, below] = lines.slice(at, at + 2) as [Line, Line];
  const isShort = line.phrases.every(({ words }) => words.length < FEWEST_WORDS_A_LINE);
  return isShort && -overlapY(line.box, below.box) > 1.5 * line.size;
}

/** A short title under the columns is clear of their gutter too, but stands nearer to the text below. */
function headsWhatFollows(lines: Line[], at: number): boolean {
  const [above, line, below] = lines.slice(at - 1, at + 2) as [Line, Line, Line?];
  if (!below || line.phrases.length > 1) return false;
  return overlapY(line.box, below.box) > overlapY(above.box, line.box) + 0.3 * line.size;
}

/** Long lines of one width. The cells of a table and the lines of an address are short or ragged. */
function isProse(phrases: Stretch[]): boolean {
  if (phrases.length < FEWEST_LINES) return false;
  if (median(phrases.map((phrase) => phrase.words.length)) < FEWEST_WORDS_A_LINE) return false;
  const usual = median(phrases.map((phrase) => widthOf(phrase.box)));
  const even = phrases.filter((phrase) => Math.abs(widthOf(phrase.box) - usual) < 0.2 * usual);
  return even.length >= 0.55 * phrases.length;
}
