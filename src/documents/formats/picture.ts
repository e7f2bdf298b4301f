import sharp, { type Sharp } from 'sharp';
import { LIMITS } from '../../core/limits.js';
import { checkPageNumber, damaged, overLimit } from '../errors.js';
import { type Raster, toRaster } from '../ocr/raster.js';
import { withPdf } from '../pdf/file.js';

/** A page as pixels, with its size in points. */
export interface Picture {
  image: Sharp;
  width: number;
  height: number;
}

interface Size {
  width: number;
  height: number;
}

/** Chooses the pixels per point for a page of this size in points. */
export type Zoom = (page: Size) => number;

const A4_AREA = 595 * 842;
/** An A4 page at 250 dots an inch. */
const OCR_PIXELS = 6_000_000;

export const zoomForOcr: Zoom = ({ width, height }) => Math.min(Math.sqrt(OCR_PIXELS / (width * height)), 6);

function pixelsOf(page: Size, zoom: Zoom): Size {
  const scale = zoom(page);
  return {
    width: Math.max(1, Math.round(page.width * scale)),
    height: Math.max(1, Math.round(page.height * scale)),
  };
}

/** sharp decodes lazily, so a damaged image may only show when its pixels are asked for. */
export async function decoding<T>(work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (cause) {
    throw damaged('image', cause);
  }
}

function open(bytes: Uint8Array, page: number): Sharp {
  // Scanners write files with harmless faults, so only missing pixels count. The size is checked with a better message.
  return sharp(bytes, { page: page - 1, failOn: 'truncated', limitInputPixels: false, autoOrient: true });
}

export async function countImagePages(bytes: Uint8Array): Promise<number> {
  const { format, pages = 1 } = await decoding(open(bytes, 1).metadata());
  return format === 'tiff' ? pages : 1;
}

export async function imageSize(bytes: Uint8Array, page = 1): Promise<Size> {
  return (await decoding(open(bytes, page).metadata())).autoOrient;
}

/** The resolution that a photo states means nothing, so every image gets the area of an A4 page. */
export async function paperSize(bytes: Uint8Array, page: number): Promise<Size & { pixelsPerPoint: number }> {
  const { width, height } = await imageSize(bytes, page);
  if (width * height > LIMITS.imagePixels) {
    const actual = `The image has ${Math.ceil((width * height) / 1e6)} megapixels`;
    throw overLimit(actual, String(LIMITS.imagePixels / 1e6), 'Scan it at a lower resolution.');
  }
  const pixelsPerPoint = Math.sqrt((width * height) / A4_AREA);
  return { width: width / pixelsPerPoint, height: height / pixelsPerPoint, pixelsPerPoint };
}

export async function imagePicture(
  bytes: Uint8Array,
  page: number,
  zoom: Zoom,
  enlarge = false,
): Promise<Picture> {
  checkPageNumber(page, await countImagePages(bytes));
  const { width, height } = await paperSize(bytes, page);
  const size = { ...pixelsOf({ width, height }, zoom), fit: 'fill', withoutEnlargement: !enlarge } as const;
  return { image: open(bytes, page).flatten({ background: '#fff' }).resize(size), width, height };
}

export function pdfPicture(
  bytes: Uint8Array,
  number: number,
  zoom: Zoom,
  password?: string,
): Promise<Picture> {
  return withPdf(bytes, password, (file) =>
    file.withPage(number, (page) => {
      const { width, height } = page.frame(0);
      const pixels = pixelsOf({ width, height }, zoom);
      const image = sharp(page.render(pixels.width, pixels.height), { raw: { ...pixels, channels: 4 } });
      return { image: image.removeAlpha(), width, height };
    }),
  );
}

export function greyOf(picture: Picture): Promise<Raster> {
  return decoding(toRaster(picture.image));
}
