import { checkPageCount } from '../errors.js';
import { rounded, roundedBox } from '../geometry.js';
import type { Content, Page, Word } from '../model.js';
import { decodeXml } from '../text.js';
import { type PdfFile, withPdf } from './file.js';
import type { PdfPage } from './page.js';
import { judgeTextLayer } from './quality.js';
import { joinRules } from './rules.js';
import { joinGlyphs, type RawWord } from './words.js';

const LEVEL_DEGREES = 10;
const STANDARD_XML_NAME = /^(factur-x|xrechnung|zugferd-invoice|order-x)\.xml$/i;
const E_INVOICE_NAMESPACE =
  /urn:(un:unece:uncefact:data:\w+:(CrossIndustry|SCRDMCCBDACIO)|ferd:CrossIndustry|oasis:names:specification:ubl:schema:xsd:)/;

/** The quarter turns that bring most of the text upright, or undefined if there is no text. */
function mainDirection(words: RawWord[]): number | undefined {
  if (words.length === 0) return undefined;
  const letters = [0, 0, 0, 0];
  for (const word of words) {
    const turns = Math.round(word.angle / 90) % 4;
    letters[turns] = (letters[turns] ?? 0) + word.text.length;
  }
  return letters.indexOf(Math.max(...letters));
}

export function readPage(page: PdfPage, number: number): Page {
  const raw = joinGlyphs(page.glyphs());
  const direction = mainDirection(raw) ?? page.turns;
  const turns = (direction - page.turns + 4) % 4;
  const { width, height, place } = page.frame(turns);
  const words: Word[] = [];
  for (const { text, corners, bold, angle } of raw) {
    const box = roundedBox(place(corners));
    if (box[2] < 0 || box[3] < 0 || box[0] > width || box[1] > height) continue;
    const word: Word = { text, box };
    const slant = (angle - direction * 90 + 360) % 360;
    if (bold) word.bold = true;
    if (slant > LEVEL_DEGREES && slant < 360 - LEVEL_DEGREES) word.sideways = true;
    words.push(word);
  }
  const rotation = turns === 0 ? {} : { rotation: turns * 90 };
  const size = { width: rounded(width), height: rounded(height) };
  const rules = words.length > 0 ? joinRules(page.rules().map(place), words) : undefined;
  const layer = judgeTextLayer(words, page);
  return { number, ...size, source: 'text', ...rotation, ...layer, words, ...(rules && { rules }) };
}

/** An invoice may carry other XML too, such as a timesheet, so the namespace decides and the name only ranks. */
function embeddedInvoice(file: PdfFile): string | null {
  const candidates = file.attachments().filter(({ name }) => /\.xml$/i.test(name));
  candidates.sort((a, b) => Number(STANDARD_XML_NAME.test(b.name)) - Number(STANDARD_XML_NAME.test(a.name)));
  for (const candidate of candidates) {
    const xml = readableXml(candidate.read());
    if (xml && E_INVOICE_NAMESPACE.test(xml)) return xml;
  }
  return null;
}

function readableXml(bytes: Uint8Array): string | null {
  try {
    return decodeXml(bytes);
  } catch {
    // The printed pages still say what the attachment would have.
    return null;
  }
}

export interface PdfPart {
  pageCount: number;
  pages: Page[];
  /** Only the part that has the first page looks for it. */
  xml: string | null;
}

export function readPdfPart(
  bytes: Uint8Array,
  password: string | undefined,
  first: number,
  last: number,
): Promise<PdfPart> {
  return withPdf(bytes, password, (file) => {
    const { pageCount } = file;
    checkPageCount(pageCount);
    if (first === 1) file.checkContents(bytes);
    const pages: Page[] = [];
    for (let number = first; number <= Math.min(last, pageCount); number++) {
      pages.push(file.withPage(number, (page) => readPage(page, number)));
    }
    return { pageCount, pages, xml: first === 1 ? embeddedInvoice(file) : null };
  });
}

/** Reads the text layer in this process. Files from outside go through `DocumentReader`, which uses the pool. */
export async function readPdf(
  bytes: Uint8Array,
  options: { password?: string | undefined } = {},
): Promise<Content> {
  const { pages, xml } = await readPdfPart(bytes, options.password, 1, Number.POSITIVE_INFINITY);
  return { type: 'pdf', pages, xml };
}
