import { inkedColumns } from './ink.js';
import { infer, readAsset } from './network.js';
import { greyAt, type Raster } from './raster.js';
import type { Strip } from './strips.js';

export interface Letter {
  text: string;
  /** The pixels from the strip's start to the letter's middle. */
  at: number;
  confidence: number;
  /** How strongly the network saw a space since the letter before, from 0 to 1. */
  space: number;
  /** The widest stretch without ink since the letter before, as a share of the strip's height. */
  gap: number;
}

interface View {
  height: number;
  stretch: number;
}

const INPUT_HEIGHT = 48;
const WIDEST_INPUT = 3200;
/** The network gives one verdict for this many pixels. */
const STEP = 8;
const END_MARGINS = 0.36;
/** Most print reads best with room around it. Narrow print loses letters that way, and needs a closer look. */
const ROOMY: View = { height: 1.2, stretch: 1 };
const CLOSE: View = { height: 1, stretch: 1.05 };
const DOUBTFUL = 0.75;
const LATIN = /^[\x21-\x7e\u00a1-\u017f]$/;

let alphabet: Map<number, string> | undefined;

/** The network also knows Chinese, in which it would read every smudge. Class 0 is "nothing here". */
async function loadAlphabet(): Promise<Map<number, string>> {
  const characters = (await readAsset('ppocr_keys_v1.txt')).toString().split('\n');
  const classes = characters.map((character, index): [number, string] => [
    index + 1,
    character.normalize('NFKC'),
  ]);
  return new Map([[0, ''], ...classes.filter(([, character]) => LATIN.test(character))]);
}

function cutOut(raster: Raster, strip: Strip, width: number): Float32Array {
  const [cos, sin] = [Math.cos(strip.angle), Math.sin(strip.angle)];
  const pixels = new Float32Array(width * INPUT_HEIGHT);
  for (let row = 0; row < INPUT_HEIGHT; row++) {
    const across = ((row + 0.5) / INPUT_HEIGHT - 0.5) * strip.height;
    for (let column = 0; column < width; column++) {
      const along = ((column + 0.5) / width - 0.5) * strip.length;
      const x = strip.x + along * cos - across * sin - 0.5;
      const y = strip.y + along * sin + across * cos - 0.5;
      pixels[row * width + column] = greyAt(raster, x, y) / 127.5 - 1;
    }
  }
  return pixels;
}

/** A character and its full-width twin are one character here, so their scores add up. */
function likeliest(scores: Float32Array, classes: Map<number, string>): [text: string, confidence: number] {
  const sums = new Map<string, number>();
  let best: [string, number] = ['', 0];
  for (const [index, text] of classes) {
    const score = scores[index] ?? 0;
    if (score < 0.001) continue;
    const sum = (sums.get(text) ?? 0) + score;
    sums.set(text, sum);
    if (sum > best[1]) best = [text, sum];
  }
  return best;
}

/** Positions are in the network's own pixels here. */
function decode(values: Float32Array, classCount: number, classes: Map<number, string>): Letter[] {
  const letters: Letter[] = [];
  let previous = '';
  let spaceBefore = 0;
  for (let step = 0; step * classCount < values.length; step++) {
    const scores = values.subarray(step * classCount, (step + 1) * classCount);
    const space = scores[classCount - 1] ?? 0;
    const [likely, confidence] = likeliest(scores, classes);
    const text = confidence > space ? likely : '';
    const last = letters.at(-1);
    if (text === '') {
      spaceBefore = Math.max(spaceBefore, space);
    } else if (text === previous && last) {
      last.confidence = Math.max(last.confidence, confidence);
      last.at += STEP / 2;
    } else {
      letters.push({ text, at: (step + 0.5) * STEP, confidence, space: spaceBefore, gap: 0 });
      spaceBefore = 0;
    }
    previous = text;
  }
  return letters;
}

function widestGap(inked: boolean[], from: number, to: number): number {
  let [widest, run] = [0, 0];
  for (const hasInk of inked.slice(from, to)) {
    run = hasInk ? 0 : run + 1;
    widest = Math.max(widest, run);
  }
  return widest;
}

async function readView(raster: Raster, strip: Strip, view: View): Promise<Letter[]> {
  alphabet ??= await loadAlphabet();
  const height = strip.height * view.height;
  const length = strip.length + strip.height * END_MARGINS;
  const steps = Math.ceil((view.stretch * INPUT_HEIGHT * length) / height / STEP);
  const width = Math.min(Math.max(steps, 2) * STEP, WIDEST_INPUT);
  const pixels = cutOut(raster, { ...strip, length, height }, width);
  const { values, shape } = await infer('recognition', pixels, width);
  const inked = inkedColumns(pixels, width);
  const scale = length / width;
  return decode(values, shape[2] ?? 1, alphabet).map((letter, index, all) => ({
    ...letter,
    at: letter.at * scale - (length - strip.length) / 2,
    gap: (widestGap(inked, all[index - 1]?.at ?? letter.at, letter.at) * scale) / strip.height,
  }));
}

export function glance(raster: Raster, strip: Strip): Promise<Letter[]> {
  return readView(raster, strip, ROOMY);
}

/** Each sure letter counts for a reading, and each unsure one against it. */
function merit(letters: Letter[]): number {
  return letters.reduce((sum, letter) => sum + letter.confidence - DOUBTFUL, 0);
}

export async function readLetters(raster: Raster, strip: Strip): Promise<Letter[]> {
  const first = await glance(raster, strip);
  if (first.every((letter) => letter.confidence > DOUBTFUL)) return first;
  const second = await readView(raster, strip, CLOSE);
  return merit(second) > merit(first) ? second : first;
}
