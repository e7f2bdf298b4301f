import type { Box } from '../model.js';
import { overlapX, widthOf } from './geometry.js';
import type { Line, PlacedWord, Span } from './model.js';
import { isGutter } from './phrases.js';

export interface Column {
  heading: string;
  /** The heading's box. The column's cells may reach well beyond it. */
  box: Box;
  holds: 'text' | 'number' | 'any';
}

/** A line cut at the columns: one entry for each, undefined where the line has nothing. */
export interface CutLine {
  line: Line;
  cells: (Span | undefined)[];
}

interface Step {
  word: PlacedWord;
  /** Only a space parts it from the word before. */
  joined: boolean;
  numeric: boolean;
  /** A currency sign, a unit or the like, which may stand beside a number. */
  short: boolean;
  /** How far apart two edges may be and still be in line. */
  play: number;
}

const NUMERIC = /^[^\p{L}\d]{0,3}(?:\p{L}{1,3}[$.]?)?-?\d[\d.,'’]*[^\p{L}\d]{0,3}\p{L}{0,3}$/u;

/**
 * Gives each word to a column, in order, at the least total cost. Looking at the whole line is what lets a long
 * description run on under the next heading, while a number one space after it still lands in its own column.
 */
export function cutLine(line: Line, columns: readonly Column[]): CutLine {
  if (line.page.source === 'grid') return cutAtCells(line, columns);
  const steps = stepsOf(line);
  const cameFrom: number[][] = [];
  let costs: number[] = [];
  for (const step of steps) {
    const moves = columns.map((_, at) => cheapestMove(step, columns, at, costs));
    cameFrom.push(moves.map((move) => move.from));
    costs = moves.map((move) => move.cost);
  }
  const cells: (Span | undefined)[] = columns.map(() => undefined);
  let at = costs.indexOf(Math.min(...costs));
  for (let index = steps.length - 1; index >= 0; index--) {
    const { word } = steps[index] as Step;
    cells[at] = { line, start: word.start, end: cells[at]?.end ?? word.start + word.text.length };
    at = cameFrom[index]?.[at] ?? 0;
  }
  return { line, cells };
}

function cutAtCells(line: Line, columns: readonly Column[]): CutLine {
  const cells = columns.map((column) => line.phrases.find((phrase) => overlapX(phrase.box, column.box) > 0));
  return { line, cells };
}

function stepsOf(line: Line): Step[] {
  return line.phrases.flatMap((phrase) =>
    phrase.words.map((word, index) => ({
      word,
      joined: index > 0 && !isGutter(phrase.words[index - 1] as PlacedWord, word, phrase),
      numeric: NUMERIC.test(word.text),
      short: word.text.length <= 3,
      play: (line.page.source === 'ocr' ? 0.4 : 0.15) * phrase.size,
    })),
  );
}

function cheapestMove(step: Step, columns: readonly Column[], at: number, costs: number[]) {
  const column = columns[at] as Column;
  const away = distanceCost(step.word.box, columns, at);
  const opening = away + openingCost(step, column);
  if (costs.length === 0) return { from: at, cost: opening };
  let best = { from: at, cost: (costs[at] as number) + stayingCost(step, column, away) };
  for (let from = 0; from < at; from++) {
    const cost = (costs[from] as number) + opening;
    if (cost < best.cost) best = { from, cost };
  }
  return best;
}

/** Nothing under the column's own heading, up to 1 across the gutter, and more under other headings. */
function distanceCost(box: Box, columns: readonly Column[], at: number): number {
  const own = (columns[at] as Column).box;
  const gap = -overlapX(box, own);
  if (gap <= 0) return 0;
  const neighbour = columns[box[0] < own[0] ? at - 1 : at + 1];
  if (!neighbour) return Math.min(0.5, gap / 200);
  const gutter = Math.max(1, -overlapX(own, neighbour.box));
  const beyond = gap + widthOf(box) - gutter;
  if (beyond <= 0) return gap / (gap - beyond);
  return 1.5 + Math.max(0, gap - gutter) / 25;
}

function openingCost(step: Step, column: Column): number {
  const misfit = misfitCost(step, column);
  if (!step.joined) return misfit;
  const { box } = step.word;
  const startsAtHeading = Math.abs(box[0] - column.box[0]) < step.play;
  const numberUnderHeading = step.numeric && column.holds !== 'text' && overlapX(box, column.box) > 0;
  return misfit + (startsAtHeading || numberUnderHeading ? 0.2 : 1.6);
}

function misfitCost(step: Step, column: Column): number {
  if (column.holds === 'text') return step.numeric ? 0.7 : 0;
  if (column.holds === 'any' || step.numeric) return 0;
  return step.short ? 0.4 : 1.8;
}

function stayingCost(step: Step, column: Column, away: number): number {
  if (column.holds === 'number') {
    if (step.joined) return away / 2 + (step.numeric || step.short ? 0.1 : 0.6);
    return away + (step.numeric ? 1.2 : 0.8);
  }
  if (!step.joined) return away + 0.8;
  return step.numeric ? away / 2 : Math.min(away / 5, column.holds === 'text' ? 0.4 : 0.6);
}
