import { glance } from './letters.js';
import { type Raster, turned } from './raster.js';
import { findStrips, type Strip } from './strips.js';

export interface Upright {
  raster: Raster;
  strips: Strip[];
  /** Degrees clockwise, from 0 to 360. */
  rotation: number;
}

const SAMPLE_STRIPS = 5;
const SAMPLE_HEIGHTS = 8;
const SURELY_READ = 0.95;
/** Less skew than this moves the end of a line by a fraction of its height, and turning blurs. */
const LEVEL_DEGREES = 0.2;
/** Text that was found at a steeper angle is looked for again, since the network sees level text best. */
const SLIGHT_DEGREES = 4;

async function legibility(
  raster: Raster,
  samples: Strip[],
  turn: number,
): Promise<{ sum: number; mean: number }> {
  let [sum, count] = [0, 0];
  for (const strip of samples) {
    const letters = await glance(raster, { ...strip, angle: strip.angle + turn });
    for (const letter of letters) sum += letter.confidence ** 4;
    count += letters.length;
  }
  return { sum, mean: sum / Math.max(count, samples.length * SAMPLE_HEIGHTS) };
}

async function isUpsideDown(raster: Raster, strips: Strip[]): Promise<boolean> {
  const samples = strips
    .toSorted((a, b) => b.length - a.length)
    .slice(0, SAMPLE_STRIPS)
    .map((strip) => ({ ...strip, length: Math.min(strip.length, SAMPLE_HEIGHTS * strip.height) }));
  const asItIs = await legibility(raster, samples, 0);
  return asItIs.mean < SURELY_READ && (await legibility(raster, samples, Math.PI)).sum > asItIs.sum * 1.1;
}

function moved(strip: Strip, from: Raster, to: Raster, degrees: number): Strip {
  const turn = (degrees * Math.PI) / 180;
  const [x, y] = [strip.x - from.width / 2, strip.y - from.height / 2];
  return {
    ...strip,
    x: to.width / 2 + x * Math.cos(turn) - y * Math.sin(turn),
    y: to.height / 2 + x * Math.sin(turn) + y * Math.cos(turn),
    angle: strip.angle + turn,
  };
}

/** Turns a page until its lines are level and read from left to right. */
export async function makeUpright(original: Raster): Promise<Upright> {
  const { strips, angle } = await findStrips(original);
  const exact = (-angle * 180) / Math.PI + ((await isUpsideDown(original, strips)) ? 180 : 0);
  const square = Math.round(exact / 90) * 90;
  const degrees = Math.abs(exact - square) < LEVEL_DEGREES ? square : exact;
  const rotation = (Math.round((degrees + 360) * 100) % 36_000) / 100;
  const raster = await turned(original, rotation);
  if (Math.abs(degrees) > SLIGHT_DEGREES)
    return { raster, rotation, strips: (await findStrips(raster)).strips };
  return { raster, rotation, strips: strips.map((strip) => moved(strip, original, raster, degrees)) };
}
