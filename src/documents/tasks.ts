// What `DocumentReader` runs in the pool. A library loads when the first file that needs it comes.
import type { Page } from './model.js';
import type { Language } from './ocr/languages.js';
import { readPdfPart } from './pdf/read.js';
import { load, type Source } from './source.js';

export { countPages, readContent, readGrids } from './formats/content.js';
export { selectPages } from './formats/select.js';
export { divideReading } from './kept-content.js';

/** As JSON, because a structured clone of a page's boxes takes twice the memory of the same boxes parsed. */
export async function readPdfPages(source: Source, first: number, last: number): Promise<string> {
  return JSON.stringify(await readPdfPart(await load(source), source.password, first, last));
}

export async function recognisePage(source: Source, number: number, languages: Language[]): Promise<Page> {
  const { scanOf } = await import('./formats/render.js');
  const { recognise } = await import('./ocr/page.js');
  const { raster, width } = await scanOf(source, number);
  return { number, ...(await recognise(raster, width / raster.width, languages)) };
}

export async function renderPage(source: Source, number: number, width?: number, rotation?: number) {
  return (await import('./formats/render.js')).renderPage(source, number, { width, rotation });
}

export async function readMail(source: Source) {
  return (await import('./mail.js')).parseMail(await load(source));
}
