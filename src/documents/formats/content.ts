import { checkPageCount } from '../errors.js';
import { rounded } from '../geometry.js';
import type { Content, DocumentType, Grid, Page } from '../model.js';
import { withPdf } from '../pdf/file.js';
import { readPdf } from '../pdf/read.js';
import { isImage, load, type Source } from '../source.js';
import { isBlank } from '../tabular/header.js';
import { readXlsx } from '../tabular/xlsx.js';
import { decodeText } from '../text.js';
import { typeset } from './typeset.js';
import { refuseUnknown } from './unknown.js';

function gridPages(grids: Grid[]): Page[] {
  checkPageCount(grids.length);
  return grids.map((grid, index) => {
    const page: Page = { number: index + 1, width: 0, height: 0, source: 'grid', words: [], grid };
    return grid.rows.every((row) => row.every(isBlank)) ? { ...page, blank: true } : page;
  });
}

async function imagePages(bytes: Uint8Array): Promise<Page[]> {
  const { countImagePages, paperSize } = await import('./picture.js');
  const count = await countImagePages(bytes);
  checkPageCount(count);
  const pages: Page[] = [];
  for (let number = 1; number <= count; number++) {
    const { width, height } = await paperSize(bytes, number);
    pages.push({
      number,
      width: rounded(width),
      height: rounded(height),
      source: 'text',
      textLayer: 'missing',
      words: [],
    });
  }
  return pages;
}

/** For the formats that have text and no pages of their own. */
export async function flowingText(
  bytes: Uint8Array,
  type: DocumentType,
): Promise<{ text: string; xml: string | null }> {
  switch (type) {
    case 'xml':
      return (await import('./xml.js')).readXml(bytes);
    case 'docx':
      return { text: (await import('./docx.js')).readDocx(bytes).text, xml: null };
    case 'eml':
      return { text: await (await import('../mail.js')).mailText(bytes), xml: null };
    case 'text':
      return { text: decodeText(bytes), xml: null };
    default:
      return refuseUnknown(bytes);
  }
}

export async function readGrids(source: Source): Promise<Grid[]> {
  const bytes = await load(source);
  if (source.type === 'unknown') return refuseUnknown(bytes);
  if (source.type === 'xlsx') return readXlsx(bytes);
  return [(await import('../tabular/csv.js')).readCsv(bytes)];
}

/** Everything that can be read without OCR. */
export async function readContent(source: Source): Promise<Content> {
  const { type, password } = source;
  if (type === 'csv' || type === 'xlsx')
    return { type, pages: gridPages(await readGrids(source)), xml: null };
  const bytes = await load(source);
  if (type === 'pdf') return readPdf(bytes, { password });
  if (isImage(type)) return { type, pages: await imagePages(bytes), xml: null };
  if (type === 'docx') return { type, pages: (await import('./docx-pages.js')).docxPages(bytes), xml: null };
  const { text, xml } = await flowingText(bytes, type);
  return { type, pages: typeset(text), xml };
}

export async function countPages(source: Source): Promise<number> {
  if (source.type === 'pdf') return withPdf(await load(source), source.password, (file) => file.pageCount);
  if (source.type === 'tiff') return (await import('./picture.js')).countImagePages(await load(source));
  return (await readContent(source)).pages.length;
}
