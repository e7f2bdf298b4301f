import type { Box } from '../model.js';
import type { Letter } from './letters.js';
import type { Strip } from './strips.js';

/** A word as one engine read it, in pixels. */
export interface Reading {
  text: string;
  box: Box;
  confidence: number;
}

/** The network learned mostly from Chinese, and so hardly dares to write a space. */
const FAINT_SPACE = 0.03;
const CLEAR_SPACE = 0.5;
/** A strip has margins. This share of its height is the font's. */
const FONT_SHARE = 0.8;
/** Gaps without ink, as shares of the strip's height. */
const NARROW_GAP = 0.25;
const WIDE_GAP = 0.6;
const RESTORED_CONFIDENCE = 0.4;

/** `usualGap` is the one between this strip's letters, which is wide in a typewriter font. */
function startsWord(before: Letter, letter: Letter, usualGap: number): boolean {
  const { space, gap } = letter;
  const pair = before.text + letter.text;
  if (/^(\d[.,]|[.,]\d)$/.test(pair)) return space > CLEAR_SPACE || gap > WIDE_GAP + usualGap;
  if (gap > WIDE_GAP + usualGap) return true;
  if (/^\d\d$/.test(pair)) return space > CLEAR_SPACE || (space > 0.1 && gap > NARROW_GAP);
  const standsOut = gap > NARROW_GAP + 2 * usualGap && !/[.,:;)]/.test(letter.text);
  return standsOut || (space > FAINT_SPACE && gap > usualGap) || space > CLEAR_SPACE;
}

/**
 * The decimal point is the first thing to fade from a till receipt, and leaves a gap before the last two digits.
 * Putting it back, with a low confidence, is safer than an amount that is a hundred times too large.
 */
function withFadedPoint(letters: Letter[]): Letter[] {
  const tenths = letters.at(-2);
  if (!tenths || !/^\d{3,6}$/.test(letters.map((letter) => letter.text).join(''))) return letters;
  // A 1 is narrow, and has a gap beside it anyway.
  const slack = (letter: Letter | undefined) => (letter?.text === '1' ? 0.08 : 0);
  const gaps = letters.slice(1).map((letter, index) => letter.gap - slack(letter) - slack(letters[index]));
  const [gap = 0] = gaps.splice(-2, 1);
  if (gap < NARROW_GAP || gap < 2 * Math.max(...gaps)) return letters;
  return letters.toSpliced(-2, 0, { ...tenths, text: '.', confidence: RESTORED_CONFIDENCE });
}

function toReading(letters: Letter[], strip: Strip, pitch: number): Reading {
  const start = (letters[0]?.at ?? 0) - pitch / 2 - strip.length / 2;
  const end = (letters.at(-1)?.at ?? 0) + pitch / 2 - strip.length / 2;
  const middle = strip.y + ((start + end) / 2) * Math.sin(strip.angle);
  const half = (FONT_SHARE * strip.height) / 2;
  const cos = Math.cos(strip.angle);
  return {
    text: letters.map((letter) => letter.text).join(''),
    box: [strip.x + start * cos, middle - half, strip.x + end * cos, middle + half],
    confidence: Math.min(...letters.map((letter) => letter.confidence)),
  };
}

export function median(values: number[]): number | undefined {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function joinLetters(letters: Letter[], strip: Strip): Reading[] {
  const words: Letter[][] = [];
  const steps: number[] = [];
  const usualGap = Math.min(median(letters.map((letter) => letter.gap)) ?? 0, NARROW_GAP);
  for (const [index, letter] of letters.entries()) {
    const before = letters[index - 1];
    if (before && !startsWord(before, letter, usualGap)) {
      words.at(-1)?.push(letter);
      steps.push(letter.at - before.at);
    } else {
      words.push([letter]);
    }
  }
  return words.map((word) => toReading(withFadedPoint(word), strip, median(steps) ?? strip.height * 0.4));
}

/** The words that lie in the strip, if they fill it, are all sure, and hold no number that a bill could depend on. */
export function clearProse(words: Reading[], strip: Strip): Reading[] | undefined {
  const half = (FONT_SHARE * strip.height) / 2;
  const inside = words.flatMap((word): Reading[] => {
    const [left, top, right, bottom] = word.box;
    const along = (left + right) / 2 - strip.x;
    const middle = strip.y + along * Math.tan(strip.angle);
    const isInside = Math.abs(along) < strip.length / 2 && Math.abs((top + bottom) / 2 - middle) < half;
    return isInside ? [{ ...word, box: [left, middle - half, right, middle + half] }] : [];
  });
  const covered = inside.reduce((sum, { box }) => sum + box[2] - box[0], 0);
  const isClear = inside.every(({ text, confidence }) => confidence > 0.8 && !/\d/.test(text));
  return isClear && covered > 0.7 * strip.length ? inside : undefined;
}
