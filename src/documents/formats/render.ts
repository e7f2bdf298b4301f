import sharp from 'sharp';
import { SheafError } from '../../core/errors.js';
import { checkPageNumber } from '../errors.js';
import type { Page } from '../model.js';
import { withPdf } from '../pdf/file.js';
import { readPage } from '../pdf/read.js';
import { pdfOfWords } from '../pdf/write.js';
import { isImage, load, type Source } from '../source.js';
import { readContent } from './content.js';
import {
  decoding,
  greyOf,
  imagePicture,
  type Picture,
  pdfPicture,
  type Zoom,
  zoomForOcr,
} from './picture.js';

export interface Rendering {
  png: Uint8Array;
  /** In pixels. A word's box times `width / page.width` is its place here. */
  width: number;
  height: number;
}

const DEFAULT_WIDTH = 1200;
const MOST_PIXELS = 25_000_000;

async function pictureOf(source: Source, number: number, zoom: Zoom): Promise<Picture> {
  if (source.type === 'pdf') return pdfPicture(await load(source), number, zoom, source.password);
  if (isImage(source.type)) return imagePicture(await load(source), number, zoom, true);
  const { pages } = await readContent(source);
  checkPageNumber(number, pages.length);
  if (pages[0]?.grid)
    throw new SheafError('document_unsupported', 'A spreadsheet has cells, and no page to draw.');
  return pdfPicture(await pdfOfWords(pages[number - 1] as Page), 1, zoom);
}

/** The page as OCR sees it, with its size in points. */
export async function scanOf(source: Source, number: number) {
  const bytes = await load(source);
  const picture = await (source.type === 'pdf'
    ? pdfPicture(bytes, number, zoomForOcr, source.password)
    : imagePicture(bytes, number, zoomForOcr));
  return { raster: await greyOf(picture), width: picture.width, height: picture.height };
}

/** The rotation that reading the page would give it. */
async function findRotation(source: Source, number: number): Promise<number> {
  if (source.type === 'pdf') {
    const bytes = await load(source);
    const page = await withPdf(bytes, source.password, (file) =>
      file.withPage(number, (pdf) => readPage(pdf, number)),
    );
    if (!page.textLayer) return page.rotation ?? 0;
  } else if (!isImage(source.type)) {
    return 0;
  }
  const { makeUpright } = await import('../ocr/upright.js');
  return (await makeUpright((await scanOf(source, number)).raster)).rotation;
}

export async function renderPage(
  source: Source,
  number: number,
  options: { width?: number | undefined; rotation?: number | undefined },
): Promise<Rendering> {
  const rotation = options.rotation ?? (await findRotation(source, number));
  const turn = (rotation * Math.PI) / 180;
  const picture = await pictureOf(source, number, ({ width, height }) => {
    const turnedWidth = Math.abs(width * Math.cos(turn)) + Math.abs(height * Math.sin(turn));
    return Math.min(
      (options.width ?? DEFAULT_WIDTH) / turnedWidth,
      Math.sqrt(MOST_PIXELS / (width * height)),
    );
  });
  // Turning is a pass of its own, since within one pass sharp would turn before it resizes.
  const flat = await decoding(picture.image.raw().toBuffer({ resolveWithObject: true }));
  const image = sharp(flat.data, { raw: flat.info }).rotate(rotation, { background: '#fff' });
  const { data, info } = await image.png().toBuffer({ resolveWithObject: true });
  return { png: data, width: info.width, height: info.height };
}
