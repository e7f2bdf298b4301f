import type { Page } from '../model.js';
import { boxAround, median, widthOf } from './geometry.js';
import { layOut } from './lines.js';
import type { Line, Phrase } from './model.js';

const FEWEST_LINES = 5;
const FEWEST_WORDS_A_LINE = 4;

interface Split {
  from: number;
  to: number;
  x: number;
}

/** A page's lines as regions to be read one after another. Columns of prose become regions of their own. */
export function regionsOf(page: Page): Line[][] {
  return splitRegion(page, layOut(page).lines);
}

function splitRegion(page: Page, lines: Line[]): Line[][] {
  if (lines.length === 0) return [];
  const split = longestSplit(lines);
  if (!split) return [lines];
  const sides = sidesOf(lines, split).map((phrases) => {
    const words = phrases.flatMap((phrase) => phrase.words.map((word) => ({ ...word, bold: phrase.bold })));
    return layOut({ ...page, words }).lines;
  });
  const parts = [lines.slice(0, split.from), ...sides, lines.slice(split.to)];
  return parts.flatMap((part) => splitRegion(page, part));
}

function sidesOf(lines: Line[], { from, to, x }: Split): Phrase[][] {
  const phrases = lines.slice(from, to).flatMap((line) => line.phrases);
  return [phrases.filter((phrase) => phrase.box[0] < x), phrases.filter((phrase) => phrase.box[0] >= x)];
}

function longestSplit(lines: Line[]): Split | undefined {
  const splits = gutterEdges(lines).flatMap((x) => clearRuns(lines, x));
  splits.sort((a, b) => b.to - b.from - (a.to - a.from) || a.x - b.x);
  return splits.find((split) => sidesOf(lines, split).every(isProse));
}

/** Just left of each place where several long phrases begin. */
function gutterEdges(lines: Line[]): number[] {
  const counts = new Map<number, number>();
  const margin = boxAround(lines)[0];
  for (const phrase of lines.flatMap((line) => line.phrases)) {
    if (phrase.words.length < FEWEST_WORDS_A_LINE || phrase.box[0] < margin + 60) continue;
    const x = 3 * Math.floor(phrase.box[0] / 3) - 3;
    counts.set(x, (counts.get(x) ?? 0) + 1);
  }
  return [...counts].filter(([, count]) => count >= 3).map(([x]) => x);
}

function clearRuns(lines: Line[], x: number): Split[] {
  const runs: Split[] = [];
  let from = 0;
  for (let to = 0; to <= lines.length; to++) {
    if (lines[to]?.phrases.every(({ box }) => box[2] <= x || box[0] >= x)) continue;
    if (to - from >= FEWEST_LINES) runs.push({ from, to, x });
    from = to + 1;
  }
  return runs;
}

/** Long lines of one width. The cells of a table and the lines of an address are short or ragged. */
function isProse(phrases: Phrase[]): boolean {
  if (phrases.length < FEWEST_LINES) return false;
  if (median(phrases.map((phrase) => phrase.words.length)) < FEWEST_WORDS_A_LINE) return false;
  const usual = median(phrases.map((phrase) => widthOf(phrase.box)));
  const even = phrases.filter((phrase) => Math.abs(widthOf(phrase.box) - usual) < 0.2 * usual);
  return even.length >= 0.55 * phrases.length;
}
