import { checkPageCount } from '../errors.js';
import type { Box, Page, Word } from '../model.js';

// Text that has no pages of its own is set as a typewriter would, so that columns lined up with spaces stay so.
const CHARACTER_WIDTH = 5;
const FONT_SIZE = 10;
const LINE_HEIGHT = 13;
const MARGIN = 40;
const LINES_PER_PAGE = 58;
const PAPER = { width: 595, height: 842 };
const TAB_STOP = 8;
const LINE_CHARACTERS = 100;
const WRAP = new RegExp(`\\S.{0,${LINE_CHARACTERS - 1}}(?=\\s|$)|\\S+`, 'g');

function expandTabs(line: string): string {
  const [first = '', ...rest] = line.split('\t');
  // At least two spaces, so that a tab never reads as the space inside a phrase.
  return rest.reduce(
    (text, next) => text.padEnd(Math.ceil((text.length + 2) / TAB_STOP) * TAB_STOP) + next,
    first,
  );
}

/** Mail and notes often have a paragraph to a line. A line with columns in it is left whole. */
function wrapped(line: string): string[] {
  if (line.length <= 1.5 * LINE_CHARACTERS || /\t|\S {3}/.test(line)) return [line];
  return line.match(WRAP) ?? [''];
}

function setPage(lines: string[], number: number): Page {
  const words: Word[] = [];
  let width = PAPER.width;
  for (const [row, line] of lines.entries()) {
    const top = MARGIN + row * LINE_HEIGHT;
    for (const { 0: text, index } of expandTabs(line).matchAll(/[^\s\p{Cc}]+/gu)) {
      const left = MARGIN + index * CHARACTER_WIDTH;
      const right = left + text.length * CHARACTER_WIDTH;
      words.push({ text, box: [left, top, right, top + FONT_SIZE] });
      width = Math.max(width, right + MARGIN);
    }
  }
  return {
    number,
    width,
    height: PAPER.height,
    source: 'text',
    words,
    ...(words.length === 0 && { blank: true }),
  };
}

export function linesOf(text: string): string[] {
  return text
    .trimEnd()
    .split(/\r\n|\r|\n/)
    .flatMap(wrapped);
}

/** The part of a page that these lines take up, counted from 0. */
export function boxOfLines(page: Page, first: number, last: number): Box {
  return [0, MARGIN + first * LINE_HEIGHT, page.width, MARGIN + last * LINE_HEIGHT + FONT_SIZE];
}

/** The lines of each page. A form feed starts a new one. */
export function paginate(text: string): string[][] {
  const sheets: string[][] = [];
  for (const part of text.trimEnd().split('\f')) {
    const lines = linesOf(part);
    for (let at = 0; at < lines.length; at += LINES_PER_PAGE)
      sheets.push(lines.slice(at, at + LINES_PER_PAGE));
  }
  checkPageCount(sheets.length);
  return sheets;
}

export function typeset(text: string): Page[] {
  return paginate(text).map((lines, index) => setPage(lines, index + 1));
}
