import type { Page, Word } from '../model.js';
import { loadPdfium, type Pdfium } from './pdfium.js';

export interface PicturePage {
  /** In points. */
  width: number;
  height: number;
  grey: { data: Uint8Array; width: number; height: number };
}

const GREY_BITMAP = 1;
/** Courier's letters are 0.6 of its size wide. */
const COURIER_ADVANCE = 0.6;
const VARYING = /(?<=\/CreationDate\(D:)\d{14}|(?<=\/ID\[<)[\dA-F]{32}><[\dA-F]{32}/g;

/** PDFium writes the time and a random id. They are overwritten in place, so that the same pages have one hash. */
export function save(pdfium: Pdfium, document: number): Uint8Array {
  const { api } = pdfium;
  const writer = api.PDFiumExt_OpenFileWriter();
  api.PDFiumExt_SaveAsCopy(document, writer);
  const size = api.PDFiumExt_GetFileWriterSize(writer);
  const bytes = pdfium.bytesFrom(size, (pointer) => api.PDFiumExt_GetFileWriterData(writer, pointer, size));
  api.PDFiumExt_CloseFileWriter(writer);
  const fixed = (found: string) => (found.includes('>') ? found.replace(/\w/g, '0') : '20000101000000');
  return Buffer.from(Buffer.from(bytes).toString('latin1').replace(VARYING, fixed), 'latin1');
}

async function build(fill: (pdfium: Pdfium, document: number) => Promise<void> | void): Promise<Uint8Array> {
  const pdfium = await loadPdfium();
  const document = pdfium.api.FPDF_CreateNewDocument();
  try {
    await fill(pdfium, document);
    return save(pdfium, document);
  } finally {
    pdfium.api.FPDF_CloseDocument(document);
  }
}

function addPage(
  { api }: Pdfium,
  document: number,
  size: { width: number; height: number },
  objects: number[],
): void {
  const page = api.FPDFPage_New(document, api.FPDF_GetPageCount(document), size.width, size.height);
  for (const object of objects) api.FPDFPage_InsertObject(page, object);
  api.FPDFPage_GenerateContent(page);
  api.FPDF_ClosePage(page);
}

function pictureObject(pdfium: Pdfium, document: number, { width, height, grey }: PicturePage): number {
  const { api } = pdfium;
  const object = api.FPDFPageObj_NewImageObj(document);
  pdfium.withBytes(grey.data, (pointer) => {
    const bitmap = api.FPDFBitmap_CreateEx(grey.width, grey.height, GREY_BITMAP, pointer, grey.width);
    api.FPDFImageObj_SetBitmap(0, 0, object, bitmap);
    api.FPDFBitmap_Destroy(bitmap);
  });
  api.FPDFPageObj_Transform(object, width, 0, 0, height, 0, 0);
  return object;
}

function wordObject(pdfium: Pdfium, document: number, { text, box }: Word, pageHeight: number): number {
  const { api } = pdfium;
  const [left, top, right, bottom] = box;
  const size = bottom - top;
  const object = api.FPDFPageObj_NewTextObj(document, 'Courier', size);
  pdfium.withBytes(Buffer.from(`${text}\0`, 'utf16le'), (pointer) => api.FPDFText_SetText(object, pointer));
  const squeeze = (right - left) / (text.length * size * COURIER_ADVANCE);
  api.FPDFPageObj_Transform(object, squeeze, 0, 0, 1, left, pageHeight - bottom + size / 5);
  return object;
}

export function pdfOfPictures(pictures: AsyncIterable<PicturePage>): Promise<Uint8Array> {
  return build(async (pdfium, document) => {
    for await (const picture of pictures)
      addPage(pdfium, document, picture, [pictureObject(pdfium, document, picture)]);
  });
}

/** Draws words at their boxes, in a font that PDFium carries, so that a server needs none installed. */
export function pdfOfWords(page: Page): Promise<Uint8Array> {
  return build((pdfium, document) => {
    const objects = page.words.map((word) => wordObject(pdfium, document, word, page.height));
    addPage(pdfium, document, page, objects);
  });
}
