import sharp, { type Sharp } from 'sharp';

// The pool runs a process per core, so threads here would only compete, and a cache would only hold memory.
sharp.concurrency(1);
sharp.cache(false);

/** A grey picture, one byte a pixel. */
export interface Raster {
  data: Uint8Array;
  width: number;
  height: number;
}

export function toSharp({ data, width, height }: Raster): Sharp {
  return sharp(data, { raw: { width, height, channels: 1 } });
}

export async function toRaster(image: Sharp): Promise<Raster> {
  const { data, info } = await image.toColourspace('b-w').raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

export function resized(raster: Raster, width: number, height: number): Promise<Raster> {
  const size = { width: Math.max(1, Math.round(width)), height: Math.max(1, Math.round(height)) };
  return toRaster(toSharp(raster).resize({ ...size, fit: 'fill' }));
}

/** Turns clockwise about the centre, on a canvas that grows to hold the corners. */
export async function turned(raster: Raster, degrees: number): Promise<Raster> {
  return degrees === 0 ? raster : toRaster(toSharp(raster).rotate(degrees, { background: '#fff' }));
}

/** The grey between four pixels. Past an edge, the edge goes on. */
export function greyAt({ data, width, height }: Raster, x: number, y: number): number {
  const inX = Math.min(Math.max(x, 0), width - 1.001);
  const inY = Math.min(Math.max(y, 0), height - 1.001);
  const [right, down] = [inX % 1, inY % 1];
  const at = Math.floor(inY) * width + Math.floor(inX);
  const upper = (data[at] ?? 255) * (1 - right) + (data[at + 1] ?? 255) * right;
  const lower = (data[at + width] ?? 255) * (1 - right) + (data[at + width + 1] ?? 255) * right;
  return upper * (1 - down) + lower * down;
}
