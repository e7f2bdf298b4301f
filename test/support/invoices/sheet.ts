import { measureText } from '@libpdf/core';
import type { PageSpec, TextSpec } from '../pdf.js';

export const LEFT = 45;
export const RIGHT = 550;
export const BOTTOM = 745;

export type Alignment = 'left' | 'centre' | 'right';

/** Pages being written, top to bottom. */
export class Sheets {
  readonly pages: (PageSpec & { texts: TextSpec[] })[] = [{ texts: [] }];
  y = 55;

  constructor(readonly size: number) {}

  get leading(): number {
    return this.size * 1.25;
  }

  widthOf(text: string, size = this.size, bold = false): number {
    return measureText(text, bold ? 'Helvetica-Bold' : 'Helvetica', size);
  }

  put(
    text: string,
    x: number,
    options: { align?: Alignment; y?: number; size?: number; bold?: boolean } = {},
  ): void {
    const { align = 'left', y = this.y, size = this.size, bold = false } = options;
    const shift = { left: 0, centre: 0.5, right: 1 }[align] * this.widthOf(text, size, bold);
    if (text !== '') this.pages.at(-1)?.texts.push({ text, x: x - shift, y, size, bold });
  }

  block(lines: string[], x: number, y: number): void {
    for (const [at, line] of lines.entries()) this.put(line, x, { y: y + at * this.leading });
  }

  turn(): void {
    this.pages.push({ texts: [] });
    this.y = 70;
  }
}
