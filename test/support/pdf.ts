import { degrees, grayscale, PDF, PdfArray, PdfNumber } from '@libpdf/core';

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

/** From one end to the other, in points from the top left corner of the unturned page. */
export type LineSpec = [x0: number, y0: number, x1: number, y1: number];

export interface PageSpec {
  texts?: TextSpec[];
  lines?: LineSpec[];
  /** Draws the lines as thin filled rectangles, as word processors and browsers do. */
  filledLines?: boolean;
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
  for (const [x0, y0, x1, y1] of spec.lines ?? []) {
    const size = { width: x1 - x0 + 0.5, height: y1 - y0 + 0.5 };
    if (spec.filledLines) page.drawRectangle({ x: x0, y: height - y1, ...size, color: grayscale(0) });
    else page.drawLine({ start: { x: x0, y: height - y0 }, end: { x: x1, y: height - y1 } });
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

const CELL_WIDTH = 90;
const TABLE = { left: 50, top: 100 };

function textsOfCell(cell: string, x: number, y: number, bold: boolean): TextSpec[] {
  if (['<', '^', ''].includes(cell)) return [];
  return cell.split('\n').map((text, line) => ({ text, x: x + 3, y: y + 12 + line * 12, bold }));
}

/** A table with a border round each cell. `<` merges a cell with the one to its left, and `^` with the one above. */
export function pageOfCells(
  rows: string[][],
  headingRows = 1,
  height = 40,
): { texts: TextSpec[]; lines: LineSpec[] } {
  const { left, top } = TABLE;
  const [right, bottom] = [left + (rows[0]?.length ?? 0) * CELL_WIDTH, top + rows.length * height];
  const texts: TextSpec[] = [];
  const lines: LineSpec[] = [
    [right, top, right, bottom],
    [left, bottom, right, bottom],
  ];
  for (const [row, cells] of rows.entries()) {
    for (const [column, cell] of cells.entries()) {
      const [x, y] = [left + column * CELL_WIDTH, top + row * height];
      if (cell !== '<') lines.push([x, y, x, y + height]);
      if (cell !== '^') lines.push([x, y, x + CELL_WIDTH, y]);
      texts.push(...textsOfCell(cell, x, y, row < headingRows));
    }
  }
  return { texts, lines };
}
