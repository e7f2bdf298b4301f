import type { Box } from '../model.js';
import { mendClusters, runsBackwards } from './clusters.js';
import { type Glyph, type Run, UNMAPPED } from './glyphs.js';

/** A word in the PDF's own coordinates. */
export interface RawWord {
  text: string;
  corners: Box;
  bold: boolean;
  /** Degrees anticlockwise, from 0 to 360. */
  angle: number;
}

interface Cluster {
  glyphs: Glyph[];
  last: Glyph;
  start: number;
  end: number;
  baseline: number;
  run: Run;
}

// Distances are shares of the font size.
const ASCENT = 0.8;
const DESCENT = 0.2;
/** Below this a space takes no room on the page: it was kerned away, or PDFium saw one where there is none. */
const NARROWEST_SPACE = 0.06;
const WIDEST_LETTER_SPACING = 0.45;
const DEEPEST_KERNING = 0.35;
const BASELINE_SHIFT = 0.25;
const OVERPRINT_SHIFT = 0.12;

const PLAIN = /^[!-~]*$/;
/** TeX draws an accent as a glyph of its own, and then the letter under it. */
const ACCENTS = new Map([
  ['¨', '\u0308'],
  ['´', '\u0301'],
  ['`', '\u0300'],
  ['ˆ', '\u0302'],
  ['˜', '\u0303'],
  ['¸', '\u0327'],
]);

function continues(word: Cluster, glyph: Glyph): boolean {
  const { run } = glyph;
  if (run.cos * word.run.cos + run.sin * word.run.sin < 0.99) return false;
  const size = Math.max(run.size, word.run.size);
  if (Math.abs(glyph.baseline - word.baseline) > BASELINE_SHIFT * size) return false;
  const backwards = runsBackwards(glyph) || runsBackwards(word.last);
  const gap = backwards ? Math.max(glyph.start - word.end, word.start - glyph.end) : glyph.start - word.end;
  if (gap > (glyph.spaced ? NARROWEST_SPACE : WIDEST_LETTER_SPACING) * size) return false;
  if (backwards || gap > -DEEPEST_KERNING * size) return true;
  // The letters of a ligature share one place. Any other step back starts a text that overlaps this one.
  const overlays = run === word.last.run || ACCENTS.has(word.last.text) || /\p{M}/u.test(glyph.text);
  return overlays && glyph.end > word.last.start;
}

/** Bold is often faked by drawing each glyph a second time, a hair to the side. */
function overprints(previous: Glyph, glyph: Glyph): boolean {
  if (glyph.text !== previous.text || glyph.run === previous.run) return false;
  const shift = Math.hypot(glyph.start - previous.start, glyph.baseline - previous.baseline);
  return shift < Math.min(OVERPRINT_SHIFT * glyph.run.size, (glyph.end - glyph.start) / 2);
}

function append(word: Cluster, glyph: Glyph): void {
  const accent = glyph.start < (word.last.start + word.last.end) / 2 && ACCENTS.get(word.last.text);
  if (accent) {
    word.glyphs.pop();
    glyph.text += accent;
  }
  word.glyphs.push(glyph);
  word.last = glyph;
  word.start = Math.min(word.start, glyph.start);
  word.end = Math.max(word.end, glyph.end);
  if (glyph.run.size > word.run.size) word.run = glyph.run;
}

function cluster(glyphs: Glyph[]): Cluster[] {
  const words: Cluster[] = [];
  let word: Cluster | undefined;
  for (const glyph of glyphs) {
    if (word && overprints(word.last, glyph)) {
      word.run = { ...word.run, bold: true };
    } else if (word && continues(word, glyph)) {
      append(word, glyph);
    } else {
      const { start, end, baseline, run } = glyph;
      word = { glyphs: [glyph], last: glyph, start, end, baseline, run };
      words.push(word);
    }
  }
  return words;
}

function textOf({ glyphs }: Cluster): string {
  let text = '';
  for (const glyph of glyphs) text += glyph.text;
  if (PLAIN.test(text)) return text;
  if (glyphs.some(runsBackwards) && !/[\dA-Za-z]/.test(text)) {
    const inReadingOrder = glyphs.toSorted((a, b) => b.start - a.start);
    text = inReadingOrder.map((glyph) => glyph.text).join('');
  }
  return text.replace(/\p{Surrogate}/gu, UNMAPPED).normalize('NFC');
}

function toWord(word: Cluster): RawWord {
  const { cos, sin, size, bold } = word.run;
  const low = word.baseline - DESCENT * size;
  const high = word.baseline + ASCENT * size;
  const corners: Box = [
    word.start * cos - low * sin,
    word.start * sin + low * cos,
    word.end * cos - high * sin,
    word.end * sin + high * cos,
  ];
  return { text: textOf(word), corners, bold, angle: ((Math.atan2(sin, cos) * 180) / Math.PI + 360) % 360 };
}

/** Keeps one of the copies that a shadow or a faked bold leaves of a whole word. */
function withoutCopies(words: RawWord[]): RawWord[] {
  const seen = new Map<string, RawWord>();
  return words.filter((word) => {
    const [x, y, farX, farY] = word.corners;
    const reach = 2 * OVERPRINT_SHIFT * Math.min(Math.abs(farX - x), Math.abs(farY - y));
    const key = `${Math.round(x / 16)} ${Math.round(y / 16)} ${word.text}`;
    const first = seen.get(key);
    const shift = first ? Math.hypot(first.corners[0] - x, first.corners[1] - y) : Number.POSITIVE_INFINITY;
    if (first && shift <= reach) {
      first.bold ||= shift > 0;
      return false;
    }
    seen.set(key, word);
    return true;
  });
}

export function joinGlyphs(glyphs: Glyph[]): RawWord[] {
  return withoutCopies(cluster(mendClusters(glyphs)).map(toWord));
}
