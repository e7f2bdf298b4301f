import { infer } from './network.js';
import { type Raster, resized } from './raster.js';

/** A stretch of text on one line: a rectangle about the centre `x`, `y`, in pixels. */
export interface Strip {
  x: number;
  y: number;
  length: number;
  height: number;
  /** Radians, clockwise from level. */
  angle: number;
}

type Point = [x: number, y: number];

/** About 1,280 pixels down an A4 page. More costs time and memory, and finds no more text. */
const DETECTION_PIXELS = 1_150_000;
const LARGEST_ENLARGEMENT = 1.5;
const SIDE_MULTIPLE = 32;
const TEXT_PIXEL = 0.3;
const TEXT_BLOB = 0.5;
/** The network marks only the core of a line. This is the margin that it was trained to leave off. */
const GROWTH = 1.6;
/** A blob that is shorter than this many heights does not show which way it runs. */
const ELONGATED = 3;

/** Takes the blob around `start` out of the map. */
function takeBlob(map: Float32Array, width: number, start: number): { pixels: number[]; score: number } {
  const pixels: number[] = [];
  let sum = 0;
  const take = (at: number) => {
    const value = map[at] ?? 0;
    if (value <= TEXT_PIXEL) return;
    sum += value;
    map[at] = 0;
    pixels.push(at);
  };
  take(start);
  for (const at of pixels) {
    if (at % width > 0) take(at - 1);
    if (at % width < width - 1) take(at + 1);
    take(at - width);
    take(at + width);
  }
  return { pixels, score: sum / pixels.length };
}

function mainAxis(points: Point[]): number {
  const meanX = points.reduce((sum, [x]) => sum + x, 0) / points.length;
  const meanY = points.reduce((sum, [, y]) => sum + y, 0) / points.length;
  let [spread, lean] = [0, 0];
  for (const [x, y] of points) {
    spread += (x - meanX) ** 2 - (y - meanY) ** 2;
    lean += 2 * (x - meanX) * (y - meanY);
  }
  return Math.atan2(lean, spread) / 2;
}

function bounds(points: Point[], angle: number, pixel: number): Strip {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    left = Math.min(left, x * cos + y * sin);
    right = Math.max(right, x * cos + y * sin);
    top = Math.min(top, y * cos - x * sin);
    bottom = Math.max(bottom, y * cos - x * sin);
  }
  const [along, across] = [(left + right) / 2, (top + bottom) / 2];
  const [x, y] = [along * cos - across * sin, along * sin + across * cos];
  return { x, y, length: right - left + pixel, height: bottom - top + pixel, angle };
}

function grown(strip: Strip, pixel: number): Strip {
  const [length, height] = [strip.length - pixel, strip.height - pixel];
  const margin = (GROWTH * length * height) / (length + height || 1);
  return { ...strip, length: length + margin, height: height + margin };
}

/** The angle of the median length of text, from -45° to 135°. */
function commonAngle(strips: Strip[]): number {
  const unwrapped = strips.map(({ angle, length }) => ({
    angle: angle < -Math.PI / 4 ? angle + Math.PI : angle,
    length,
  }));
  let remaining = strips.reduce((sum, strip) => sum + strip.length, 0) / 2;
  for (const { angle, length } of unwrapped.sort((a, b) => a.angle - b.angle)) {
    remaining -= length;
    if (remaining <= 0) return angle;
  }
  return 0;
}

async function findBlobs(raster: Raster, scale: number): Promise<Point[][]> {
  const side = (pixels: number) => Math.max(1, Math.round((pixels * scale) / SIDE_MULTIPLE)) * SIDE_MULTIPLE;
  const { data, width, height } = await resized(raster, side(raster.width), side(raster.height));
  const { values } = await infer(
    'detection',
    Float32Array.from(data, (grey) => grey / 127.5 - 1),
    width,
  );
  const toPoint = (at: number): Point => [
    (((at % width) + 0.5) * raster.width) / width,
    ((Math.floor(at / width) + 0.5) * raster.height) / height,
  ];
  const blobs: Point[][] = [];
  for (let at = 0; at < values.length; at++) {
    if ((values[at] ?? 0) <= TEXT_PIXEL) continue;
    const { pixels, score } = takeBlob(values, width, at);
    if (score >= TEXT_BLOB && pixels.length >= 9) blobs.push(pixels.map(toPoint));
  }
  return blobs;
}

/** Finds the text, and the angle at which most of it runs. Which way up it is cannot be told from here. */
export async function findStrips(raster: Raster): Promise<{ strips: Strip[]; angle: number }> {
  const scale = Math.min(Math.sqrt(DETECTION_PIXELS / (raster.width * raster.height)), LARGEST_ENLARGEMENT);
  const pixel = 1 / scale;
  const blobs = (await findBlobs(raster, scale)).map((points) => ({
    points,
    own: bounds(points, mainAxis(points), pixel),
  }));
  const isLong = (strip: Strip) => strip.length >= ELONGATED * strip.height;
  const angle = commonAngle(blobs.map(({ own }) => own).filter(isLong));
  const strips = blobs.map(({ points, own }) => {
    // Long lines keep their own slope, since paper curls.
    const slope = Math.atan(Math.tan(own.angle - angle));
    const keepsSlope = own.length >= 2 * ELONGATED * own.height && Math.abs(slope) < Math.PI / 8;
    return grown(bounds(points, keepsSlope ? angle + slope : angle, pixel), pixel);
  });
  return { strips, angle };
}
