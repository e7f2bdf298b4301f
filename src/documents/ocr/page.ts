import { rounded, roundedBox } from '../geometry.js';
import type { Box, Page, Word } from '../model.js';
import { inkShare, textOnly } from './ink.js';
import { type Language, likeliestLanguage } from './languages.js';
import { readLetters } from './letters.js';
import { mergeReadings } from './merge.js';
import type { Raster } from './raster.js';
import type { Strip } from './strips.js';
import { readWithTesseract } from './tesseract.js';
import { makeUpright, type Upright } from './upright.js';
import { clearProse, joinLetters, median, type Reading } from './words.js';

/** Marks that cover less of the page than this are specks, unless they spell something. */
const SPECKS = 0.002;
/** A strip that is this many times as long as it is high holds a sentence. */
const PROSE_HEIGHTS = 16;
const PROSE_SAMPLE = 6;

async function readStrips(raster: Raster, strips: Strip[]): Promise<Reading[]> {
  const words: Reading[] = [];
  for (const strip of strips) words.push(...joinLetters(await readLetters(raster, strip), strip));
  return words;
}

async function readWords({ raster, strips }: Upright, languages: Language[]): Promise<Reading[]> {
  // PP-OCR is several times slower than Tesseract, and a page of small print would take it a minute. So long
  // lines wait, but for a few that tell the language, and it reads only those that Tesseract leaves in doubt.
  const waiting = strips.filter((strip) => strip.length > PROSE_HEIGHTS * strip.height).slice(PROSE_SAMPLE);
  const words = await readStrips(
    raster,
    strips.filter((strip) => !waiting.includes(strip)),
  );
  const lineHeight = median(words.map(({ box }) => box[3] - box[1]));
  if (lineHeight === undefined) return [];
  const language = likeliestLanguage(
    words.map((word) => word.text),
    languages,
  );
  const second = await readWithTesseract(textOnly(raster, strips), lineHeight, language);
  for (const strip of waiting)
    words.push(...(clearProse(second, strip) ?? (await readStrips(raster, [strip]))));
  return inLines(mergeReadings(words, second));
}

function inLines(words: Reading[]): Reading[] {
  const lines: Reading[][] = [];
  for (const word of words.toSorted((a, b) => a.box[1] - b.box[1])) {
    const first = lines.at(-1)?.[0];
    if (first && word.box[1] < (first.box[1] + first.box[3]) / 2) lines.at(-1)?.push(word);
    else lines.push([word]);
  }
  return lines.flatMap((line) => line.sort((a, b) => a.box[0] - b.box[0]));
}

export async function recognise(
  scan: Raster,
  pointsPerPixel: number,
  languages: Language[],
): Promise<Omit<Page, 'number'>> {
  const upright = await makeUpright(scan);
  const words = (await readWords(upright, languages)).map(
    ({ text, box, confidence }): Word => ({
      text,
      box: roundedBox(box.map((pixels) => pixels * pointsPerPixel) as Box),
      confidence: rounded(confidence),
    }),
  );
  const spellsSomething = words.some(
    (word) => /[\p{L}\p{N}]{2}/u.test(word.text) && (word.confidence ?? 0) > 0.8,
  );
  const blank = !spellsSomething && (await inkShare(scan)) < SPECKS;
  return {
    width: rounded(upright.raster.width * pointsPerPixel),
    height: rounded(upright.raster.height * pointsPerPixel),
    source: 'ocr',
    ...(upright.rotation !== 0 && { rotation: upright.rotation }),
    ...(blank && { blank }),
    words: blank ? [] : words,
  };
}
