import { SheafError } from '../../core/errors.js';
import { MB } from '../../core/limits.js';
import { checkPageNumber } from '../errors.js';
import { withPdf } from '../pdf/file.js';
import { type PicturePage, pdfOfPictures } from '../pdf/write.js';
import { load, type Source } from '../source.js';
import { writeXlsx } from '../tabular/workbook.js';
import { readXlsx } from '../tabular/xlsx.js';
import { countPages, flowingText } from './content.js';
import { paginate } from './typeset.js';

/** Each part has its own copy of the fonts and logos, so together they can be many times the size of the whole. */
const BATCH_BYTES = 32 * MB;

type Cutter = (numbers: number[]) => Uint8Array | Promise<Uint8Array>;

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

/** A file for each of the first groups: for as many as make up one batch, and for one at least. */
export async function selectPages(source: Source, groups: number[][]): Promise<Uint8Array[]> {
  if (groups.some((numbers) => numbers.length === 0))
    throw new SheafError('page_not_found', 'No pages are selected, and a document needs one.');
  const count = await countPages(source);
  for (const number of groups.flat()) checkPageNumber(number, count);
  const bytes = await load(source);
  // The file itself keeps its embedded e-invoice and its signature. A protected one would still need its password.
  const isLocked = source.type === 'pdf' && !(await withPdf(bytes, undefined, () => true).catch(() => false));
  const isWhole = (numbers: number[]) =>
    !isLocked && numbers.length === count && numbers.every((number, index) => number === index + 1);
  if (source.type === 'pdf') {
    return withPdf(bytes, source.password, (file) => {
      const parts: Uint8Array[] = [];
      for (const numbers of groups)
        if (hasRoom(parts)) parts.push(isWhole(numbers) ? bytes : file.select(numbers));
      return parts;
    });
  }
  let cut: Cutter | undefined;
  const parts: Uint8Array[] = [];
  for (const numbers of groups) {
    if (!hasRoom(parts)) break;
    if (isWhole(numbers)) {
      parts.push(bytes);
    } else {
      cut ??= await cutterOf(bytes, source.type);
      parts.push(await cut(numbers));
    }
  }
  return parts;
}

const hasRoom = (parts: Uint8Array[]) => parts.reduce((size, part) => size + part.length, 0) < BATCH_BYTES;

async function cutterOf(bytes: Uint8Array, type: Source['type']): Promise<Cutter> {
  if (type === 'tiff') return (numbers) => pdfOfPictures(scannedPages(bytes, numbers));
  if (type === 'xlsx') {
    const sheets = await readXlsx(bytes);
    return (numbers) => writeXlsx(pick(sheets, numbers));
  }
  const pages = paginate((await flowingText(bytes, type)).text).map((lines) => lines.join('\n'));
  return (numbers) => Buffer.from(`${pick(pages, numbers).join('\f')}\n`);
}
