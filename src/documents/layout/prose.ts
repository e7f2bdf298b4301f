import { boxAround, overlapY } from './geometry.js';
import type { Line, Phrase, PlacedWord } from './model.js';

/** Scripts that put no space between words, so that a line may break anywhere. */
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/u;
const WIDE_SIGN = /[\u3001-\u303f\uff01-\uff60]/;
const ENDS_CLAUSE = /\p{L}[.!?:;,]["'’”)]?$/u;
const ENDS_SENTENCE = /[.!?。]["'’”)]?$/;
const FEWEST_WORDS = 6;
// In heights of the type.
const WIDEST_SENTENCE_SPACE = 1.6;
const WIDEST_JUSTIFIED_SPACE = 6;

/** The lines of a cell as one text. */
export function joinWrapped(lines: string[]): string {
  let text = '';
  for (const line of lines) {
    const [end, start] = [text.slice(-1), line.slice(0, 1)];
    const isUnspaced = WIDE_SIGN.test(end + start) || (UNSPACED.test(end) && UNSPACED.test(start));
    text += text === '' || isUnspaced ? line : ` ${line}`;
  }
  return text.replaceAll('\t', ' ');
}

/** Lines in groups, which end at a blank line, a change of size or an indented first line. */
export function paragraphsOf(lines: readonly Line[]): Line[][] {
  const groups: Line[][] = [];
  for (const [index, line] of lines.entries()) {
    const previous = lines[index - 1];
    const goesOn = previous && follows(line, previous) && !isIndented(line, previous, lines[index + 1]);
    if (goesOn) groups.at(-1)?.push(line);
    else groups.push([line]);
  }
  return groups;
}

function follows(line: Line, previous: Line): boolean {
  const isClose = -overlapY(previous.box, line.box) < 0.8 * line.size;
  // OCR's boxes are lower on a line that has no descenders.
  const play = line.page.source === 'ocr' ? 0.45 : 0.2;
  return isClose && Math.abs(previous.size - line.size) < play * line.size;
}

function isIndented(line: Line, previous: Line, next: Line | undefined): boolean {
  if (!next || !ENDS_SENTENCE.test(previous.text)) return false;
  const indent = (line.box[0] - next.box[0]) / line.size;
  const isFull = line.box[2] > next.box[2] - 4 * line.size;
  const isLevel = Math.abs(previous.box[0] - next.box[0]) < 0.3 * line.size;
  // The second line of an item in a list is indented too, but the line before it ends no sentence.
  return indent > 0.7 && indent < 4 && isFull && isLevel && follows(next, line);
}

/** A line's text, with no tab where a wide gap is only a space of running text. */
export function runningText(line: Line): string {
  return line.phrases.length > 1 && isRunning(line) ? line.text.replaceAll('\t', ' ') : line.text;
}

export function isRunning(line: Line): boolean {
  const words = line.phrases.flatMap((phrase) => phrase.words);
  return hasSentenceSpaces(line, words) || isJustified(line, words);
}

/** Typists and TeX leave more room after a sentence than after a word. OCR may do so after any word. */
function hasSentenceSpaces({ phrases, size, page }: Line, words: PlacedWord[]): boolean {
  if (words.length < FEWEST_WORDS) return false;
  const isRough = page.source === 'ocr' && words.length >= FEWEST_WORDS * phrases.length;
  return phrases.slice(1).every((phrase, at) => {
    const before = phrases[at] as typeof phrase;
    const isNarrow = phrase.box[0] - before.box[2] <= WIDEST_SENTENCE_SPACE * size;
    return isNarrow && (isRough || ENDS_CLAUSE.test(before.text));
  });
}

/** All its spaces are stretched alike, so that it ends where the line above or below it does. */
function isJustified(line: Line, words: PlacedWord[]): boolean {
  const { page, index, size, box } = line;
  if (words.filter(({ text }) => /^\p{Ll}/u.test(text)).length < words.length / 2) return false;
  const gaps = words.slice(1).map((word, at) => word.box[0] - (words[at] as PlacedWord).box[2]);
  const widest = Math.max(...gaps);
  if (widest > WIDEST_JUSTIFIED_SPACE * size || widest - Math.min(...gaps) > 0.15 * size) return false;
  const isFlush = (other: Line | undefined) =>
    other && Math.abs(other.box[0] - box[0]) < 4 * size && Math.abs(other.box[2] - box[2]) < 0.15 * size;
  return [page.lines[index - 1], page.lines[index + 1]].some(isFlush);
}

export type Stretch = Pick<Phrase, 'box' | 'words'>;

/** A line's phrases, with those put together that only the even spaces of justified text have parted. */
export function stretchesOf(phrases: Phrase[]): Stretch[] {
  const words = phrases.flatMap((phrase) => phrase.words);
  const gapBefore = (at: number) => (words[at]?.box[0] ?? Number.NaN) - (words[at - 1]?.box[2] ?? Number.NaN);
  const groups: Phrase[][] = [];
  let at = 0;
  for (const phrase of phrases) {
    const isEven = [at - 1, at + 1].some(
      (other) => Math.abs(gapBefore(other) - gapBefore(at)) < 0.1 * phrase.size,
    );
    const areWords = /^\p{L}/u.test(words[at - 1]?.text ?? '') && /^\p{L}/u.test(phrase.text);
    if (isEven && areWords && gapBefore(at) < WIDEST_JUSTIFIED_SPACE * phrase.size)
      groups.at(-1)?.push(phrase);
    else groups.push([phrase]);
    at += phrase.words.length;
  }
  return groups.map((group) => ({ box: boxAround(group), words: group.flatMap((phrase) => phrase.words) }));
}
