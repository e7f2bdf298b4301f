import { degrees, PDF, PdfArray, PdfNumber } from '@libpdf/core';

/** `x` and `y` are the start of the baseline, in points from the top left corner of the unturned page. */
export interface TextSpec {
  text: string;
  x: number;
  y: number;
  size?: number;
  bold?: boolean;
  /** Degrees anticlockwise. */
  angle?: number;
}

export interface PageSpec {
  texts?: TextSpec[];
  /** A PNG or JPEG that covers the page, as a scan does. */
  image?: Uint8Array;
  width?: number;
  height?: number;
  rotate?: 0 | 90 | 180 | 270;
  /** Left, bottom, right, top, as PDF has it. */
  cropBox?: [number, number, number, number];
}

interface PdfOptions {
  password?: string;
  attachments?: Record<string, string | Uint8Array>;
}

function addPage(pdf: PDF, spec: PageSpec): void {
  const { width = 595, height = 842 } = spec;
  const page = pdf.addPage({ width, height });
  if (spec.image) page.drawImage(pdf.embedImage(spec.image), { x: 0, y: 0, width, height });
  for (const { text, x, y, size = 10, bold, angle } of spec.texts ?? []) {
    const font = bold ? 'Helvetica-Bold' : 'Helvetica';
    page.drawText(text, { x, y: height - y, size, font, ...(angle ? { rotate: degrees(angle) } : {}) });
  }
  if (spec.rotate) page.setRotation(spec.rotate);
  if (spec.cropBox) page.dict.set('CropBox', new PdfArray(spec.cropBox.map((value) => PdfNumber.of(value))));
}

export function makePdf(pages: PageSpec[], options: PdfOptions = {}): Promise<Uint8Array> {
  const pdf = PDF.create();
  for (const page of pages) addPage(pdf, page);
  for (const [name, data] of Object.entries(options.attachments ?? {})) {
    pdf.addAttachment(name, typeof data === 'string' ? new TextEncoder().encode(data) : data);
  }
  if (options.password) {
    pdf.setProtection({ userPassword: options.password, ownerPassword: `${options.password}-owner` });
  }
  return pdf.save();
}

/** A page with one line of text under another. */
export function pageOfLines(lines: string[], size = 10): PageSpec {
  return { texts: lines.map((text, index) => ({ text, x: 50, y: 60 + index * size * 1.5, size })) };
}
