import { rounded, roundedBox } from '../geometry.js';
import type { Box, Page, Word } from '../model.js';
import { type Language, likeliestLanguage } from './languages.js';
import { readLetters } from './letters.js';
import { mergeReadings } from './merge.js';
import { type Raster, resized } from './raster.js';
import { readWithTesseract } from './tesseract.js';
import { makeUpright, type Upright } from './upright.js';
import { joinLetters, median, type Reading } from './words.js';

/** Shrinking a page to this many pixels fades dust away, and leaves print. */
const INK_PIXELS = 500_000;
const INK_CONTRAST = 40;
/** The edges of a scan have shadows and punched holes. */
const EDGE = 0.06;
/** Marks that cover less of the page than this are specks, unless they spell something. */
const SPECKS = 0.002;

async function inkShare(raster: Raster): Promise<number> {
  const scale = Math.min(1, Math.sqrt(INK_PIXELS / raster.data.length));
  const { data, width, height } = await resized(raster, raster.width * scale, raster.height * scale);
  const paper = data.toSorted()[data.length >> 1] ?? 255;
  const [edgeX, edgeY] = [Math.floor(width * EDGE), Math.floor(height * EDGE)];
  let inked = 0;
  for (let y = edgeY; y < height - edgeY; y++) {
    for (const grey of data.subarray(y * width + edgeX, (y + 1) * width - edgeX)) {
      if (Math.abs(grey - paper) > INK_CONTRAST) inked++;
    }
  }
  return inked / data.length;
}

async function readWords({ raster, strips }: Upright, languages: Language[]): Promise<Reading[]> {
  const words: Reading[] = [];
  for (const strip of strips) words.push(...joinLetters(await readLetters(raster, strip), strip));
  const lineHeight = median(words.map(({ box }) => box[3] - box[1]));
  if (lineHeight === undefined) return [];
  const language = likeliestLanguage(
    words.map((word) => word.text),
    languages,
  );
  return mergeReadings(words, await readWithTesseract(raster, lineHeight, language));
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
