import type { Word } from '../model.js';
import { heightOf, overlapY } from './geometry.js';

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
/** Half of such a sign is blank, and that half is often drawn over its neighbour. */
const WIDE_SIGN = /^[（【「『《]/;
/** In heights of the type. Less than any space. */
const TOUCHING = 0.12;

/** Makes one word of those that a PDF draws in pieces with no space between them, such as `m²`. */
export function withTouchingJoined(words: readonly Word[]): Word[] {
  const joined: Word[] = [];
  let afterRaised = false;
  for (const word of words) {
    const last = joined.at(-1);
    const touches = last !== undefined && isTouching(last, word);
    const raised = touches && isRaised(word, last);
    const closes = afterRaised && /^[)\].,;:]/.test(word.text);
    if (touches && (raised || closes || WIDE_SIGN.test(word.text))) {
      const text = last.text + (raised ? inSuperscript(word.text) : word.text);
      joined[joined.length - 1] = {
        ...last,
        text,
        box: [last.box[0], last.box[1], word.box[2], last.box[3]],
      };
    } else {
      joined.push(word);
    }
    afterRaised = raised;
  }
  return joined;
}

function isTouching(before: Word, word: Word): boolean {
  const size = heightOf(before.box);
  const gap = word.box[0] - before.box[2];
  const isLevel = overlapY(before.box, word.box) > 0.3 * heightOf(word.box);
  return isLevel && !before.sideways && !word.sideways && gap < TOUCHING * size && gap > -0.6 * size;
}

function isRaised(word: Word, before: Word): boolean {
  const size = heightOf(before.box);
  const isSmallAndHigh = heightOf(word.box) < 0.9 * size && word.box[3] < before.box[3] - 0.2 * size;
  return isSmallAndHigh && /^(\d{1,2}|\p{L}{1,2}|[*†‡®™])$/u.test(word.text);
}

/** As plain digits they would change the number that they follow. */
function inSuperscript(text: string): string {
  return text.replace(/\d/g, (digit) => SUPERSCRIPTS.charAt(Number(digit)));
}
