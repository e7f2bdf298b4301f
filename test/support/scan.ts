import sharp from 'sharp';
import { pdfPicture } from '../../src/documents/formats/picture.js';
import { makePdf, type PageSpec } from './pdf.js';

/** The page as a scanner would give it: a PNG with no text in it, turned clockwise by `degrees`. */
export async function scanOfPage(
  page: PageSpec,
  options: { dpi?: number; degrees?: number } = {},
): Promise<Buffer> {
  const { image } = await pdfPicture(await makePdf([page]), 1, () => (options.dpi ?? 150) / 72);
  return sharp(await image.png().toBuffer())
    .rotate(options.degrees ?? 0, { background: '#fff' })
    .png()
    .toBuffer();
}
