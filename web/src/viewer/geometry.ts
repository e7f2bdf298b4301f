import type { DocumentPage } from '../../../src/api/documents.js';

export type Word = DocumentPage['words'][number];
export type Box = Word['box'];
export type Point = [x: number, y: number];

/** What someone pointed at. A spreadsheet's cell is one word with an empty box. */
export interface Pick {
  page: DocumentPage;
  words: Word[];
  /** With Shift held, which adds to what is there. */
  adds: boolean;
}

const PADDING = 2;
const heightOf = ({ box }: Word) => box[3] - box[1];
const middleOf = ({ box }: Word) => (box[1] + box[3]) / 2;
const shareLine = (a: Word, b: Word) => Math.abs(middleOf(a) - middleOf(b)) < heightOf(a) / 2;

export function around(boxes: Box[]): Box {
  const edge = (side: number) => boxes.map((box) => box[side] ?? 0);
  return [Math.min(...edge(0)), Math.min(...edge(1)), Math.max(...edge(2)), Math.max(...edge(3))];
}

export function wordAt(words: Word[], [x, y]: Point): Word | undefined {
  const distance = ({ box: [left, top, right, bottom] }: Word) =>
    Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  const near = words.filter((word) => distance(word) <= heightOf(word) / 4);
  return near.sort((a, b) => distance(a) - distance(b))[0];
}

/** In reading order. A word counts once the middle half of its height is touched, so a near miss takes no other line. */
export function wordsIn(words: Word[], [left, top, right, bottom]: Box): Word[] {
  const touched = words.filter((word) => {
    const [middle, reach] = [middleOf(word), heightOf(word) / 4];
    return word.box[0] < right && word.box[2] > left && middle - reach <= bottom && middle + reach >= top;
  });
  return touched.sort((a, b) => (shareLine(a, b) ? a.box[0] - b.box[0] : middleOf(a) - middleOf(b)));
}

/** The word with those that stand no more than a space from it, and from them. */
export function phraseOf(words: Word[], word: Word): Word[] {
  const line = words.filter((other) => shareLine(word, other)).sort((a, b) => a.box[0] - b.box[0]);
  let phrase: Word[] = [];
  for (const next of line) {
    const gap = next.box[0] - (phrase.at(-1)?.box[2] ?? next.box[0]);
    if (gap > heightOf(word) * 0.7) {
      if (phrase.includes(word)) break;
      phrase = [];
    }
    phrase.push(next);
  }
  return phrase.includes(word) ? phrase : [word];
}

export function placed(
  [left = 0, top = 0, right = 0, bottom = 0]: number[],
  { width, height }: DocumentPage,
) {
  const inset = (share: number) => `calc(${share * 100}% - ${PADDING}px)`;
  return {
    left: inset(left / width),
    top: inset(top / height),
    right: inset(1 - right / width),
    bottom: inset(1 - bottom / height),
  };
}
