import { heightOf, median, middleY, overlapY, widthOf } from './geometry.js';
import type { Phrase, SourceWord } from './model.js';
import { withLettersJoined } from './spacing.js';

/** In heights of the type. A space is about 0.25 of it, and as wide as a letter in a typewriter face. */
const WIDEST_SPACE = 0.8;
const WIDEST_SPACE_IN_LETTERS = 1.6;
const RULE_OR_LEADER = /^[._=*·…—–-]{4,}$/;
const BAR = /^[|¦]+$/;
const NOT_TEXT = /[\p{Cc}\p{Co}\u200b-\u200f\u202a-\u202e\ufffd]/gu;
export const RIGHT_TO_LEFT = /[\p{Script=Hebrew}\p{Script=Arabic}]/u;

/** Chains words into phrases, each in reading order. A bar ends one. Rules, dot leaders and overprinting are left out. */
export function chainWords(words: readonly SourceWord[]): SourceWord[][] {
  const chains: SourceWord[][] = [];
  const widest = widestSpace(words);
  let open: SourceWord[][] = [];
  for (const word of printable(words).sort((a, b) => a.box[0] - b.box[0])) {
    open = open.filter((chain) => gapTo(word, lastOf(chain)) < 2 * heightOf(lastOf(chain).box));
    const chain = open.find((candidate) => continues(word, lastOf(candidate), widest));
    if (BAR.test(word.text)) {
      open = open.filter((other) => other !== chain);
    } else if (!chain) {
      chains.push([word]);
      open.push(chains.at(-1) as SourceWord[]);
    } else if (!overprints(word, lastOf(chain))) {
      chain.push(word);
    }
  }
  return chains.map(withLettersJoined).map(inReadingOrder);
}

const lastOf = (chain: SourceWord[]) => chain[chain.length - 1] as SourceWord;
const gapTo = (word: SourceWord, previous: SourceWord) => word.box[0] - previous.box[2];

function printable(words: readonly SourceWord[]): SourceWord[] {
  const cleaned = words.map((word) => {
    const plain = word.text.replace(/\s+/g, ' ').replace(NOT_TEXT, '');
    const text = (trailsOff(word, words) ? plain : plain.replace(/[._]{4,}/g, '')).trim();
    return text === word.text ? word : { ...word, text };
  });
  return cleaned.filter((word) => word.text !== '' && !RULE_OR_LEADER.test(word.text));
}

/** A few dots that lead to nothing are an ellipsis. */
function trailsOff({ text, box }: SourceWord, words: readonly SourceWord[]): boolean {
  if (!text.endsWith('....') || !/\p{L}\.{4,5}$/u.test(text)) return false;
  return !words.some((other) => other.box[0] >= box[2] && overlapY(other.box, box) > 0);
}

/** Till printers set letters far wider than books do. */
function widestSpace(words: readonly SourceWord[]): number {
  const letter = median(words.map(({ box, text }) => widthOf(box) / text.length / heightOf(box) || 0));
  return Math.min(1.5, Math.max(WIDEST_SPACE, WIDEST_SPACE_IN_LETTERS * letter));
}

function continues(word: SourceWord, previous: SourceWord, widest: number): boolean {
  const size = Math.min(heightOf(word.box), heightOf(previous.box));
  if (Math.abs(middleY(word.box) - middleY(previous.box)) > 0.4 * size) return false;
  if (Math.max(heightOf(word.box), heightOf(previous.box)) > 2.2 * size) return false;
  // Narrow columns set their figures closer together than a wide space.
  const areFigures =
    word.confidence === undefined && /\d$/.test(previous.text) && /^\p{Sc}?\d/u.test(word.text);
  return (
    gapTo(word, previous) <=
    (areFigures ? Math.min(widest * size, widestGap(previous, word, size)) : widest * size)
  );
}

/** Some programs make bold type by printing a word twice. */
function overprints(word: SourceWord, previous: SourceWord): boolean {
  return word.text === previous.text && word.box[0] - previous.box[0] < widthOf(word.box) / 3;
}

function inReadingOrder(chain: SourceWord[]): SourceWord[] {
  if (!chain.some((word) => RIGHT_TO_LEFT.test(word.text))) return chain;
  // Runs of Latin words and numbers keep their own direction inside right-to-left text.
  const runs: SourceWord[][] = [];
  let latin: SourceWord[] | undefined;
  for (const word of chain) {
    if (!/[A-Za-z]/.test(word.text)) latin = undefined;
    if (latin) latin.push(word);
    else runs.push([word]);
    if (/[A-Za-z]/.test(word.text)) latin = runs.at(-1);
  }
  return runs.reverse().flat();
}

export function typeSize(words: readonly SourceWord[]): number {
  return median(words.map((word) => heightOf(word.box)));
}

/** A gap in a phrase that is wider than a letter, which no space is. OCR's boxes are too rough to tell. */
export function isGutter(before: SourceWord, word: SourceWord, phrase: Phrase): boolean {
  return phrase.line.page.source === 'text' && gapTo(word, before) > widestGap(before, word, phrase.size);
}

/** Whether such a gap comes before the word that begins at this place in the line, as between a tight table's cells. */
export function hasGutterAt(phrase: Phrase, start: number): boolean {
  const at = phrase.words.findIndex((word) => word.start === start);
  const [before, word] = [phrase.words[at - 1], phrase.words[at]];
  return !!before && !!word && isGutter(before, word, phrase);
}

function widestGap(before: SourceWord, word: SourceWord, size: number): number {
  const letter = (widthOf(before.box) + widthOf(word.box)) / (before.text.length + word.text.length);
  return Math.max(0.42 * size, 1.15 * letter);
}
