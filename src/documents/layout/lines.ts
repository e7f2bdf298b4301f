import type { Box, Page } from '../model.js';
import { boxAround, overlapX } from './geometry.js';
import { cellsOfGrid } from './grid.js';
import type { Line, PageLayout, Phrase, SourceWord } from './model.js';
import { chainWords, typeSize } from './phrases.js';
import { levelOn } from './tilt.js';

interface Chain {
  words: SourceWord[];
  box: Box;
  size: number;
  /** The height of its middle, were the page flat. */
  level: number;
}

/** Sets a page's words in phrases and lines, top to bottom. A worksheet is laid out as if printed. */
export function layOut(page: Page): PageLayout {
  const { number, width, height, source, rules } = page;
  const layout: PageLayout = { number, width, height, source, rules, lines: [] };
  const chains = page.grid ? cellsOfGrid(page.grid) : chainWords(page.words.filter((word) => !word.sideways));
  const level = levelOn(page);
  layout.lines = toRows(chains.map((words) => measure(words, level))).map((row, index) =>
    toLine(layout, row, index),
  );
  if (page.grid) [, , layout.width, layout.height] = boxAround(layout.lines);
  return layout;
}

function measure(words: SourceWord[], level: (box: Box) => number): Chain {
  const box = boxAround(words);
  return { words, box, size: typeSize(words), level: level(box) };
}

function toRows(chains: Chain[]): Chain[][] {
  const rows: Chain[][] = [];
  for (const chain of chains.sort((a, b) => a.level - b.level)) {
    const row = rows.at(-1);
    if (row && belongs(chain, row)) row.push(chain);
    else rows.push([chain]);
  }
  return rows.map((row) => row.sort((a, b) => a.box[0] - b.box[0]));
}

function belongs(chain: Chain, row: Chain[]): boolean {
  const first = row[0] as Chain;
  const last = row.at(-1) as Chain;
  const size = Math.min(chain.size, first.size);
  const drop = chain.level - first.level;
  const step = chain.level - last.level;
  if (drop === 0) return true;
  if (drop > 0.75 * size || (drop > 0.45 * size && step > 0.2 * size)) return false;
  return row.every((other) => overlapX(chain.box, other.box) < size);
}

function toLine(page: PageLayout, row: Chain[], index: number): Line {
  const size = typeSize(row.flatMap((chain) => chain.words));
  const line: Line = { page, index, text: '', box: boxAround(row), size, phrases: [] };
  let start = 0;
  for (const chain of row) {
    const phrase = toPhrase(line, chain, start);
    line.phrases.push(phrase);
    start = phrase.end + 1;
  }
  line.text = line.phrases.map((phrase) => phrase.text).join('\t');
  return line;
}

function toPhrase(line: Line, chain: Chain, start: number): Phrase {
  let next = start;
  const words = chain.words.map(({ text, box, confidence, value }) => {
    const word = { text, box, confidence, value, start: next };
    next += text.length + 1;
    return word;
  });
  const text = words.map((word) => word.text).join(' ');
  const bold = chain.words.every((word) => word.bold === true);
  return { line, start, end: next - 1, text, box: chain.box, words, size: chain.size, bold };
}
