import { PDF } from '@libpdf/core';
import sharp from 'sharp';
import { pdfPicture } from '../../src/documents/formats/picture.js';
import { drawPapers } from './draw.js';
import type { Paper } from './paper.js';

const PIXELS_A_POINT = 150 / 72;
/** In degrees. No sheet goes through a feeder quite straight. */
const SKEWS = [0.6, -0.4, 0.3, -0.8];
const PAPER_TONE = '#f6f6f6';

async function pictureOf(paper: Paper | 'blank', skew: number): Promise<Buffer> {
  const blank = sharp({ create: { width: 1240, height: 1754, channels: 3, background: PAPER_TONE } });
  if (paper === 'blank') return blank.jpeg().toBuffer();
  const { image } = await pdfPicture(await drawPapers(paper), 1, () => PIXELS_A_POINT);
  return sharp(await image.png().toBuffer())
    .rotate(skew, { background: '#fff' })
    .greyscale()
    .jpeg({ quality: 60 })
    .toBuffer();
}

/** One PDF of pictures with no text in it, as a scanner gives. */
export async function scanPapers(...papers: (Paper | 'blank')[]): Promise<Uint8Array> {
  const pdf = PDF.create();
  const size = { width: 595, height: 842 };
  for (const [at, paper] of papers.entries()) {
    const picture = await pictureOf(paper, SKEWS[at % SKEWS.length] ?? 0);
    pdf.addPage(size).drawImage(pdf.embedImage(picture), { x: 0, y: 0, ...size });
  }
  return pdf.save();
}
