import { type Glyph, UNMAPPED } from './glyphs.js';

const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;
/** Ligatures that PDFium spells out by itself, and so in the right order: lam with alef, and "Allah". */
const SPELT_OUT = /^(?:\u0644[\u0622\u0623\u0625\u0627]|\u0627\u0644\u0644\u0647)$/;
/** For a glyph with no text PDFium gives its number in the font, which reads as a letter of some other script. */
const GLYPH_NUMBER = /[\u0100-\u058f\ufffd]/;
const LETTERS_OF_A_WORD = 3;

export const runsBackwards = ({ text }: Glyph): boolean => text >= '\u0590' && RIGHT_TO_LEFT.test(text);

const lettersIn = (glyphs: Glyph[]) => glyphs.filter(({ text }) => /\p{L}/u.test(text)).length;

const spotOf = ({ start, baseline }: Glyph) => `${start} ${baseline}`;

/** Neighbours that stand on one place: the characters of a single glyph. */
function byPlace(glyphs: Glyph[]): Glyph[][] {
  const places: Glyph[][] = [];
  for (const glyph of glyphs) {
    const last = places.at(-1)?.[0];
    const isSame = last?.run === glyph.run && last.start === glyph.start && last.baseline === glyph.baseline;
    if (isSame && runsBackwards(last) === runsBackwards(glyph)) places.at(-1)?.push(glyph);
    else places.push([glyph]);
  }
  return places;
}

/**
 * In Arabic, one glyph may stand for several letters, or for a whole word whose other glyphs then have no text.
 * PDFium turns such letters round as if each were a glyph, and makes up characters for the others.
 */
export function mendClusters(glyphs: Glyph[]): Glyph[] {
  if (!glyphs.some(runsBackwards)) return glyphs;
  const places = byPlace(glyphs);
  const clusters = new Set(places.filter((place) => place.every(runsBackwards) && lettersIn(place) > 1));
  const runsOfWords = new Set(
    [...clusters].filter((place) => lettersIn(place) >= LETTERS_OF_A_WORD).map(([glyph]) => glyph?.run),
  );
  const latin = new Set(glyphs.filter(({ text }) => /^[A-Za-z]$/.test(text)).map(spotOf));
  const isTextless = ({ run, text }: Glyph) => runsOfWords.has(run) && GLYPH_NUMBER.test(text);
  return places.flatMap((place, at) => {
    // Some writers give the first glyph after an Arabic word that word's text again, along with its own.
    if (clusters.has(place) && latin.has(spotOf(place[0] as Glyph))) return [];
    if (!clusters.has(place)) return place.filter((glyph) => !isTextless(glyph));
    const wide = widened(place, textlessAround(places, at, isTextless));
    return SPELT_OUT.test(place.map(({ text }) => text).join('')) ? wide : inReadingOrder(wide);
  });
}

function textlessAround(places: Glyph[][], at: number, isTextless: (glyph: Glyph) => boolean): Glyph[] {
  let [from, to] = [at, at + 1];
  while (places[from - 1]?.every(isTextless)) from--;
  while (places[to]?.every(isTextless)) to++;
  // A space is among a font's first glyphs, whose numbers read as no letter.
  return places
    .slice(from, to)
    .flatMap((place) => place.filter((glyph) => isTextless(glyph) && glyph.text !== UNMAPPED));
}

/** The word takes up the room of its other glyphs too, which are to the left of its first. */
function widened(place: Glyph[], others: Glyph[]): Glyph[] {
  return place.map((glyph) => {
    const own = others.filter(({ baseline }) => Math.abs(baseline - glyph.baseline) < glyph.run.size / 2);
    return { ...glyph, start: own.reduce((left, { start }) => Math.min(left, start), glyph.start) };
  });
}

function inReadingOrder(place: Glyph[]): Glyph[] {
  return place.map((glyph, at) => ({ ...glyph, text: (place.at(-1 - at) as Glyph).text }));
}
