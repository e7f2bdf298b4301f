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
}

const INPUT_HEIGHT = 48;
const WIDEST_INPUT = 3200;
/** The network gives one verdict for this many pixels. */
const STEP = 8;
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

export async function readLetters(raster: Raster, strip: Strip): Promise<Letter[]> {
  alphabet ??= await loadAlphabet();
  const natural = (INPUT_HEIGHT * strip.length) / strip.height;
  const width = Math.min(Math.max(Math.ceil(natural / STEP), 2) * STEP, WIDEST_INPUT);
  const { values, shape } = await infer('recognition', cutOut(raster, strip, width), width);
  const [, steps = 0, classes = 0] = shape;
  const letters: Letter[] = [];
  let previous = '';
  let space = 0;
  for (let step = 0; step < steps; step++) {
    const scores = values.subarray(step * classes, (step + 1) * classes);
    const spaceHere = scores[classes - 1] ?? 0;
    const [likely, confidence] = likeliest(scores, alphabet);
    const text = confidence > spaceHere ? likely : '';
    const last = letters.at(-1);
    if (text === '') {
      space = Math.max(space, spaceHere);
    } else if (text === previous && last) {
      last.confidence = Math.max(last.confidence, confidence);
      last.at += strip.length / steps / 2;
    } else {
      letters.push({ text, at: ((step + 0.5) * strip.length) / steps, confidence, space });
      space = 0;
    }
    previous = text;
  }
  return letters;
}
