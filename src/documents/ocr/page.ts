import { rounded, roundedBox } from '../geometry.js';
import type { Box, Page, Word } from '../model.js';
import { inkShare, textOnly } from './ink.js';
import { type Language, likeliestLanguage } from './languages.js';
import { readLetters } from './letters.js';
import { mergeReadings } from './merge.js';
import type { Raster } from './raster.js';
import { readWithTesseract } from './tesseract.js';
import { makeUpright, type Upright } from './upright.js';
import { joinLetters, median, type Reading } from './words.js';

/** Marks that cover less of the page than this are specks, unless they spell something. */
const SPECKS = 0.002;

async function readWords({ raster, strips }: Upright, languages: Language[]): Promise<Reading[]> {
  const words: Reading[] = [];
  for (const strip of strips) words.push(...joinLetters(await readLetters(raster, strip), strip));
  const lineHeight = median(words.map(({ box }) => box[3] - box[1]));
  if (lineHeight === undefined) return [];
  const language = likeliestLanguage(
    words.map((word) => word.text),
    languages,
  );
  return mergeReadings(words, await readWithTesseract(textOnly(raster, strips), lineHeight, language));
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
