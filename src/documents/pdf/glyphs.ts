import type { Pdfium } from './pdfium.js';

/** What the glyphs of one text-showing operator share. */
export interface Run {
  /** The direction of writing, as a unit vector in the PDF's own coordinates. */
  cos: number;
  sin: number;
  size: number;
  bold: boolean;
}

/** Positions are measured along and across the direction of writing. */
export interface Glyph {
  text: string;
  start: number;
  end: number;
  baseline: number;
  run: Run;
  /** A space or line break comes before it, written in the file or inferred by PDFium. */
  spaced: boolean;
}

/** Stands for a glyph whose font does not say which character it is. */
export const UNMAPPED = '\ufffd';

const FONT_NAME_BYTES = 128;
const FORCE_BOLD_FLAG = 1 << 18;
const FILL_AND_STROKE = 2;
const BOLD_NAME = /bold|black|heavy|demi|[-,]bd|cmbx|sfbx/i;
const SPACES = new Set([0x09, 0x0a, 0x0d, 0x20, 0xa0, 0x202f, 0x205f, 0x3000]);
/** PDFium reports a hyphen at a line's end as 2 or FFFE. A soft hyphen that is drawn is a plain one. */
const HYPHENS = new Set([0x02, 0xad, 0x2010, 0x2011, 0xfffe]);

function isSpace(code: number): boolean {
  if (code > 0x20 && code < 0xa0) return false;
  return SPACES.has(code) || (code >= 0x2000 && code <= 0x200a);
}

function isInvisible(code: number): boolean {
  return (code >= 0x200b && code <= 0x200f) || (code >= 0x202a && code <= 0x202e) || code === 0xfeff;
}

function characterOf(code: number): string {
  if (code > 0x20 && code < 0x7f) return String.fromCharCode(code);
  if (HYPHENS.has(code)) return '-';
  if (code < 0x20 || (code >= 0x7f && code < 0xa0) || code > 0x10ffff) return UNMAPPED;
  const character = String.fromCodePoint(code);
  const isLigatureOrShapedForm = code >= 0xfb00 && code <= 0xfefc;
  return isLigatureOrShapedForm ? character.normalize('NFKC') : character;
}

function hasBoldFont(pdfium: Pdfium, text: number, index: number): boolean {
  const { direct, scratch } = pdfium;
  const length = direct.FPDFText_GetFontInfo(text, index, scratch + 4, FONT_NAME_BYTES, scratch);
  if (length === 0 || length > FONT_NAME_BYTES) return false;
  // PDFium's font weight comes from the stem width, which producers fill in at random. The name is more telling.
  const name = String.fromCharCode(...pdfium.heap.HEAPU8.subarray(scratch + 4, scratch + 4 + length));
  return (pdfium.int(0) & FORCE_BOLD_FLAG) !== 0 || BOLD_NAME.test(name);
}

function readRun(pdfium: Pdfium, text: number, index: number, boldFonts: Map<number, boolean>): Run {
  const { direct, scratch } = pdfium;
  const object = direct.FPDFText_GetTextObject(text, index);
  const font = direct.FPDFTextObj_GetFont(object);
  const boldFont = boldFonts.get(font) ?? hasBoldFont(pdfium, text, index);
  boldFonts.set(font, boldFont);
  const bold = boldFont || direct.FPDFTextObj_GetTextRenderMode(object) === FILL_AND_STROKE;
  const fontSize = direct.FPDFText_GetFontSize(text, index);
  direct.FPDFText_GetMatrix(text, index, scratch);
  const [a, b, c, d] = [pdfium.float(0), pdfium.float(1), pdfium.float(2), pdfium.float(3)];
  const length = (Math.hypot(a, b) || 1) * (fontSize < 0 ? -1 : 1);
  return { cos: a / length, sin: b / length, size: Math.abs((fontSize * (a * d - b * c)) / length), bold };
}

function readGlyph(pdfium: Pdfium, text: number, index: number, code: number, run: Run): Glyph {
  const { direct, scratch } = pdfium;
  const { cos, sin } = run;
  direct.FPDFText_GetCharOrigin(text, index, scratch, scratch + 8);
  const x = pdfium.double(0);
  const y = pdfium.double(1);
  direct.FPDFText_GetLooseCharBox(text, index, scratch);
  const farX = pdfium.float(cos >= 0 ? 2 : 0);
  const farY = pdfium.float(sin >= 0 ? 1 : 3);
  const start = x * cos + y * sin;
  const end = Math.max(start, farX * cos + farY * sin);
  return { text: characterOf(code), start, end, baseline: y * cos - x * sin, run, spaced: false };
}

export function readGlyphs(pdfium: Pdfium, page: number): Glyph[] {
  const { api, direct } = pdfium;
  const text = api.FPDFText_LoadPage(page);
  const count = api.FPDFText_CountChars(text);
  const runs = new Map<number, Run>();
  const boldFonts = new Map<number, boolean>();
  const glyphs: Glyph[] = [];
  let spaced = false;
  for (let index = 0; index < count; index++) {
    const code = direct.FPDFText_GetUnicode(text, index);
    if (isSpace(code)) spaced = true;
    if (isSpace(code) || isInvisible(code)) continue;
    const object = direct.FPDFText_GetTextObject(text, index);
    const run = runs.get(object) ?? readRun(pdfium, text, index, boldFonts);
    runs.set(object, run);
    const glyph = readGlyph(pdfium, text, index, code, run);
    glyph.spaced = spaced;
    spaced = false;
    glyphs.push(glyph);
  }
  api.FPDFText_ClosePage(text);
  return glyphs;
}
