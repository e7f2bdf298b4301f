// What `DocumentReader` runs in the pool. Each format's code loads when a file of that format first comes.
import { readFile, stat } from 'node:fs/promises';
import { checkFileSize, checkPageCount } from './errors.js';
import { typeset } from './formats/typeset.js';
import { refuseUnknown } from './formats/unknown.js';
import type { Content, DocumentType, Grid, Page } from './model.js';
import { withPdf } from './pdf/file.js';
import { readPdf } from './pdf/read.js';
import { readXlsx } from './tabular/xlsx.js';
import { decodeText } from './text.js';

export interface Source {
  path: string;
  type: DocumentType;
  password?: string | undefined;
}

async function load({ path }: Source): Promise<Uint8Array> {
  checkFileSize((await stat(path)).size);
  return readFile(path);
}

function gridPages(grids: Grid[]): Page[] {
  checkPageCount(grids.length);
  return grids.map((grid, index) => ({
    number: index + 1,
    width: 0,
    height: 0,
    source: 'grid',
    words: [],
    grid,
  }));
}

export async function readGrids(source: Source): Promise<Grid[]> {
  const bytes = await load(source);
  if (source.type === 'unknown') return refuseUnknown(bytes);
  if (source.type === 'xlsx') return readXlsx(bytes);
  return [(await import('./tabular/csv.js')).readCsv(bytes)];
}

export async function readContent(source: Source): Promise<Content> {
  const { type, password } = source;
  if (type === 'csv' || type === 'xlsx')
    return { type, pages: gridPages(await readGrids(source)), xml: null };
  const bytes = await load(source);
  switch (type) {
    case 'pdf':
      return readPdf(bytes, { password });
    case 'xml':
      return (await import('./formats/xml.js')).readXml(bytes);
    case 'text':
      return { type, pages: typeset(decodeText(bytes)), xml: null };
    default:
      return refuseUnknown(bytes);
  }
}

export async function countPages(source: Source): Promise<number> {
  if (source.type === 'pdf') return withPdf(await load(source), source.password, (file) => file.pageCount);
  return (await readContent(source)).pages.length;
}
