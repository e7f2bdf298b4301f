import { distance } from 'fastest-levenshtein';
import type { Box } from '../model.js';
import { withoutAccents } from './languages.js';
import { withoutLookalikes } from './lookalikes.js';
import type { Reading } from './words.js';

// PP-OCR finds text and reads poor print better, but its alphabet has no € £ ß ö ç ñ and it runs words together.
// So its reading stands, and Tesseract's mends it. Where they disagree, the word's confidence says so.

/** The words that the two engines read in one place. */
interface Spot {
  first: Reading[];
  second: Reading[];
}

const BEYOND_ASCII = /[€£]|[^\P{L}\p{ASCII}]/gu;
const SURE = 0.9;
const FAIRLY_SURE = 0.6;
const DISPUTED = 0.7;

function overlaps(a: Box, b: Box): boolean {
  const across = Math.min(a[2], b[2]) - Math.max(a[0], b[0]);
  const down = Math.min(a[3], b[3]) - Math.max(a[1], b[1]);
  return across > 0.3 * Math.min(a[2] - a[0], b[2] - b[0]) && down > 0.5 * Math.min(a[3] - a[1], b[3] - b[1]);
}

function findSpots(first: Reading[], second: Reading[]): Spot[] {
  const spotOf = new Map(first.map((word): [Reading, Spot] => [word, { first: [word], second: [] }]));
  const alone: Spot[] = [];
  for (const word of second) {
    const touched = first.filter((other) => overlaps(word.box, other.box));
    const spots = [...new Set(touched.flatMap((other) => spotOf.get(other) ?? []))];
    const joined = {
      first: spots.flatMap((spot) => spot.first),
      second: [...spots.flatMap((spot) => spot.second), word],
    };
    const [top, ...others] = joined.first.map(({ box }) => box);
    // A box that spans two lines is a rule or a stain that was taken for a letter.
    if (top && others.some((box) => Math.abs(box[1] - top[1]) > (top[3] - top[1]) / 2)) continue;
    for (const other of joined.first) spotOf.set(other, joined);
    if (!top) alone.push(joined);
  }
  return [...new Set(spotOf.values()), ...alone];
}

const textOf = (words: Reading[]) => words.map((word) => word.text).join('');
const confidenceOf = (words: Reading[]) => Math.min(...words.map((word) => word.confidence));
const digitsOf = (text: string) => text.replace(/\D/g, '');
const folded = (text: string) => withoutAccents(text).toLowerCase();
const byLeft = (a: Reading, b: Reading) => a.box[0] - b.box[0];

/** True if the second text is the first, but for characters that PP-OCR had to drop or replace. */
function addsCharacters(first: string, second: string): boolean {
  const special = second.match(BEYOND_ASCII)?.length ?? 0;
  if (special === 0 || second.length < first.length) return false;
  const pattern = [...second].map((character) => {
    if (character.match(BEYOND_ASCII)) return '.?';
    return character.toLowerCase().replace(/[^\p{L}\p{N}]/u, '\\W?');
  });
  return special <= 20 && new RegExp(`^${pattern.join('')}$`, 'u').test(first.toLowerCase());
}

/** Both engines read the same characters, and only the spaces are in question. */
function prefersSecondSpacing({ first, second }: Spot): boolean {
  if (confidenceOf(second) > SURE) return true;
  const cutsNumber = /\d[.,] \d|\d [.,]\d/.test(second.map((word) => word.text).join(' '));
  return second.length > first.length && !cutsNumber;
}

function prefersSecond(spot: Spot): boolean {
  const [ours, theirs] = [textOf(spot.first), textOf(spot.second)];
  const theirConfidence = confidenceOf(spot.second);
  if (ours === theirs) return prefersSecondSpacing(spot);
  if (theirConfidence > 0.3 && addsCharacters(ours, theirs)) return true;
  if (theirConfidence < FAIRLY_SURE || distance(folded(ours), folded(theirs)) > Math.max(2, ours.length / 4))
    return false;
  // Tesseract has a dictionary, which helps with words. It has nothing of the kind for amounts, and drops their points.
  if (!/\d/.test(theirs) && digitsOf(ours).length < 3)
    return theirConfidence > Math.min(SURE, confidenceOf(spot.first));
  const losesPoint = /\d[.,]\d/.test(ours) && !/\d[.,]\d/.test(theirs);
  return !losesPoint && theirConfidence > 0.85 && confidenceOf(spot.first) < SURE;
}

/** Tesseract takes the gap beside a narrow digit for a space. */
function withWholeNumbers(second: Reading[], first: Reading[]): Reading[] {
  const words: Reading[] = [];
  for (const word of second) {
    const last = words.at(-1);
    const seam = last && /\d[.,]? [.,]?\d/.exec(`${last.text.slice(-2)} ${word.text.slice(0, 2)}`);
    const close = last && word.box[0] - last.box[2] < (word.box[3] - word.box[1]) / 2;
    if (
      last &&
      seam &&
      close &&
      first.some(({ text }) => text.includes(last.text.slice(-2) + word.text.slice(0, 1)))
    ) {
      const box: Box = [last.box[0], last.box[1], word.box[2], last.box[3]];
      words[words.length - 1] = { text: last.text + word.text, box, confidence: confidenceOf([last, word]) };
    } else {
      words.push(word);
    }
  }
  return words;
}

function settle(spot: Spot): Reading[] {
  const { first } = spot;
  if (spot.second.length === 0) return first.filter((word) => word.confidence > 0.5 || word.text.length > 1);
  first.sort(byLeft);
  const second = withWholeNumbers(spot.second.sort(byLeft), first);
  const agreed = folded(textOf(first)) === folded(textOf(second));
  const disputed = digitsOf(textOf(first)) !== digitsOf(textOf(second)) && confidenceOf(second) > FAIRLY_SURE;
  const [, top = 0, , bottom = 0] = first[0]?.box ?? [];
  return (prefersSecond({ first, second }) ? second : first).map(({ text, box, confidence }) => ({
    text,
    box: [box[0], top, box[2], bottom],
    confidence: agreed
      ? 1 - (1 - confidenceOf(first)) * (1 - confidenceOf(second))
      : Math.min(confidence, disputed ? DISPUTED : 1),
  }));
}

/** A word that only Tesseract saw, such as a lone quantity or a currency sign, joins the line beside it. */
function adopt(word: Reading, first: Reading[]): Reading[] {
  const isCurrency = /^[€£]$/.test(word.text);
  if (
    word.confidence < (isCurrency ? 0.3 : 0.85) ||
    !(isCurrency || /^([\p{L}\p{N}]{1,3}|[-&%])$/u.test(word.text))
  )
    return [];
  const [left, top, right, bottom] = word.box;
  const middle = (top + bottom) / 2;
  const beside = first.filter(({ box }) => box[1] < middle && middle < box[3]);
  const nearest = beside.sort((a, b) => Math.abs(a.box[0] - left) - Math.abs(b.box[0] - left))[0];
  return nearest ? [{ ...word, box: [left, nearest.box[1], right, nearest.box[3]] }] : [];
}

function isSpeck({ text, confidence }: Reading): boolean {
  return text === '' || (confidence < 0.5 && !/[\p{L}\p{N}€£]/u.test(text));
}

export function mergeReadings(first: Reading[], second: Reading[]): Reading[] {
  const spots = findSpots(
    first,
    second.filter((word) => !isSpeck(word)),
  );
  return spots
    .flatMap((spot) =>
      spot.first.length > 0 ? settle(spot) : spot.second.flatMap((word) => adopt(word, first)),
    )
    .map((word) => ({ ...word, text: withoutLookalikes(word.text) }));
}
