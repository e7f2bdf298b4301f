import { type Raster, resized } from './raster.js';
import type { Strip } from './strips.js';

/** Shrinking a page to this many pixels fades dust away, and leaves print. */
const OVERVIEW_PIXELS = 500_000;
const INK_CONTRAST = 40;
/** The edges of a scan have shadows and punched holes. */
const EDGE = 0.06;

/** Gives how much of a grey is ink, from 0 to 1, by the greys of one patch. Its text may be light on dark. */
function inkScale(greys: Uint8Array | Float32Array): (grey: number) => number {
  const sorted = greys.toSorted();
  const [dark = 0, paper = 0, light = 0] = [0.02, 0.5, 0.98].map(
    (share) => sorted[Math.floor(sorted.length * share)],
  );
  const contrast = (light - paper > 1.5 * (paper - dark) ? light : dark) - paper;
  return (grey) => (contrast === 0 ? 0 : Math.min(Math.max((grey - paper) / contrast, 0), 1));
}

/** Looks at the middle of a cut-out line only, since its margins hold rules and parts of other lines. */
export function inkedColumns(pixels: Float32Array, width: number): boolean[] {
  const ink = inkScale(pixels);
  const rows = pixels.length / width;
  const inked = new Array<boolean>(width).fill(false);
  for (let at = Math.round(rows * 0.25) * width; at < Math.round(rows * 0.78) * width; at++) {
    if (ink(pixels[at] ?? 0) > 0.3) inked[at % width] = true;
  }
  return inked;
}

/** The places in the raster that a strip covers, with room at its ends for a sign that it left out. */
function placesOf({ width, height }: Raster, strip: Strip): number[] {
  const places: number[] = [];
  const reach = strip.length / 2 + strip.height * 0.6;
  for (let x = Math.max(0, Math.round(strip.x - reach)); x < Math.min(width, strip.x + reach); x++) {
    const middle = strip.y + (x - strip.x) * Math.tan(strip.angle);
    const bottom = Math.min(height, middle + strip.height * 0.55);
    for (let y = Math.max(0, Math.round(middle - strip.height * 0.55)); y < bottom; y++)
      places.push(y * width + x);
  }
  return places;
}

/** The strips alone, black on white. Tesseract loses whole lines to rules, shading and faded print. */
export function textOnly(raster: Raster, strips: Strip[]): Raster {
  const data = new Uint8Array(raster.data.length).fill(255);
  for (const strip of strips) {
    const places = placesOf(raster, strip);
    const ink = inkScale(Uint8Array.from(places, (at) => raster.data[at] ?? 255));
    for (const at of places) data[at] = 255 * (1 - ink(raster.data[at] ?? 255));
  }
  return { ...raster, data };
}

export async function inkShare(raster: Raster): Promise<number> {
  const scale = Math.min(1, Math.sqrt(OVERVIEW_PIXELS / raster.data.length));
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
