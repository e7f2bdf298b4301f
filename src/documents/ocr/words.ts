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

function startsWord(before: Letter, letter: Letter, height: number): boolean {
  if (letter.at - before.at > 1.2 * height) return true;
  const inNumber = /^[\d.,][\d.,]$/.test(before.text + letter.text);
  return letter.space > (inNumber ? CLEAR_SPACE : FAINT_SPACE);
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
  for (const [index, letter] of letters.entries()) {
    const before = letters[index - 1];
    if (before && !startsWord(before, letter, strip.height)) {
      words.at(-1)?.push(letter);
      steps.push(letter.at - before.at);
    } else {
      words.push([letter]);
    }
  }
  return words.map((word) => toReading(word, strip, median(steps) ?? strip.height * 0.4));
}
