import { SheafError } from '../../core/errors.js';
import { checkPageNumber } from '../errors.js';
import { withPdf } from '../pdf/file.js';
import { type PicturePage, pdfOfPictures } from '../pdf/write.js';
import { load, type Source } from '../source.js';
import { writeXlsx } from '../tabular/workbook.js';
import { readXlsx } from '../tabular/xlsx.js';
import { countPages, flowingText } from './content.js';
import { paginate } from './typeset.js';

async function* scannedPages(bytes: Uint8Array, numbers: number[]): AsyncIterable<PicturePage> {
  const { greyOf, imagePicture, zoomForOcr } = await import('./picture.js');
  for (const number of numbers) {
    const picture = await imagePicture(bytes, number, zoomForOcr);
    yield { width: picture.width, height: picture.height, grey: await greyOf(picture) };
  }
}

function pick<T>(all: T[], numbers: number[]): T[] {
  return numbers.flatMap((number) => all.slice(number - 1, number));
}

export async function selectPages(source: Source, numbers: number[]): Promise<Uint8Array> {
  if (numbers.length === 0)
    throw new SheafError('page_not_found', 'No pages are selected, and a document needs one.');
  const count = await countPages(source);
  for (const number of numbers) checkPageNumber(number, count);
  const bytes = await load(source);
  const isWhole = numbers.length === count && numbers.every((number, index) => number === index + 1);
  // The file itself keeps its embedded e-invoice and its signature. A protected one would still need its password.
  const isLocked = source.type === 'pdf' && !(await withPdf(bytes, undefined, () => true).catch(() => false));
  if (isWhole && !isLocked) return bytes;
  switch (source.type) {
    case 'pdf':
      return withPdf(bytes, source.password, (file) => file.select(numbers));
    case 'xlsx':
      return writeXlsx(pick(await readXlsx(bytes), numbers));
    case 'tiff':
      return pdfOfPictures(scannedPages(bytes, numbers));
    default: {
      const pages = pick(paginate((await flowingText(bytes, source.type)).text), numbers);
      return Buffer.from(`${pages.map((lines) => lines.join('\n')).join('\f')}\n`);
    }
  }
}
