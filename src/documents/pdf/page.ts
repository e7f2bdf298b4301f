import type { Box } from '../model.js';
import { type Glyph, readGlyphs } from './glyphs.js';
import { GROUP_OBJECT, readRules } from './paths.js';
import type { Pdfium } from './pdfium.js';

/** The page as a reader sees it: cropped, turned, and measured from its top left corner. */
export interface Frame {
  width: number;
  height: number;
  /** Takes two opposite corners in the PDF's own coordinates. */
  place(corners: Box): Box;
}

/** PDFium maps to whole pixels, so the frame is worked out on a device that has this many to a point. */
const FINENESS = 1000;
const PROBE_POINTS = 1000;
const WHITE = 0xffffffff;
const WITH_ANNOTATIONS = 0x01;
const RGB_ORDER = 0x10;
const FOUR_BYTES_NO_ALPHA = 3;
const IMAGE_OBJECT = 3;

export class PdfPage {
  readonly #pdfium: Pdfium;
  readonly #handle: number;

  constructor(pdfium: Pdfium, handle: number) {
    this.#pdfium = pdfium;
    this.#handle = handle;
  }

  /** The clockwise quarter turns that the file itself asks for. */
  get turns(): number {
    return this.#pdfium.api.FPDFPage_GetRotation(this.#handle);
  }

  glyphs(): Glyph[] {
    return readGlyphs(this.#pdfium, this.#handle);
  }

  /** The straight lines that it draws, in the PDF's own coordinates. */
  rules(): Box[] {
    return readRules(this.#pdfium, this.#handle);
  }

  /** The share of the page that its pictures cover. Overlapping ones count twice. */
  pictureShare(): number {
    const { api, scratch } = this.#pdfium;
    let area = 0;
    for (let index = api.FPDFPage_CountObjects(this.#handle) - 1; index >= 0; index--) {
      const object = api.FPDFPage_GetObject(this.#handle, index);
      if (!this.#isPicture(object)) continue;
      api.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12);
      area +=
        (this.#pdfium.float(2) - this.#pdfium.float(0)) * (this.#pdfium.float(3) - this.#pdfium.float(1));
    }
    return area / (api.FPDF_GetPageWidthF(this.#handle) * api.FPDF_GetPageHeightF(this.#handle));
  }

  /** An image, or a group that wraps one, as scanners and stamping tools write it. */
  #isPicture(object: number): boolean {
    const { api } = this.#pdfium;
    const type = api.FPDFPageObj_GetType(object);
    if (type !== GROUP_OBJECT) return type === IMAGE_OBJECT;
    const count = api.FPDFFormObj_CountObjects(object);
    return count === 1 && this.#isPicture(api.FPDFFormObj_GetObject(object, 0));
  }

  get isEmpty(): boolean {
    const { api } = this.#pdfium;
    return api.FPDFPage_CountObjects(this.#handle) === 0 && api.FPDFPage_GetAnnotCount(this.#handle) === 0;
  }

  /** Four bytes a pixel: red, green, blue and one to ignore. */
  render(width: number, height: number): Uint8Array {
    const { api } = this.#pdfium;
    return this.#pdfium.bytesFrom(width * height * 4, (pointer) => {
      const bitmap = api.FPDFBitmap_CreateEx(width, height, FOUR_BYTES_NO_ALPHA, pointer, width * 4);
      api.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
      api.FPDF_RenderPageBitmap(bitmap, this.#handle, 0, 0, width, height, 0, WITH_ANNOTATIONS | RGB_ORDER);
      api.FPDFBitmap_Destroy(bitmap);
    });
  }

  /** `turns` are clockwise quarter turns on top of the file's own. */
  frame(turns: number): Frame {
    const { api, scratch } = this.#pdfium;
    const sides = [api.FPDF_GetPageWidthF(this.#handle), api.FPDF_GetPageHeightF(this.#handle)];
    const [width = 0, height = 0] = turns % 2 === 0 ? sides : sides.reverse();
    const probe = (x: number, y: number): [number, number] => {
      api.FPDF_PageToDevice(
        this.#handle,
        0,
        0,
        width * FINENESS,
        height * FINENESS,
        turns,
        x,
        y,
        scratch,
        scratch + 4,
      );
      return [this.#pdfium.int(0) / FINENESS, this.#pdfium.int(1) / FINENESS];
    };
    const [origin, right, up] = [probe(0, 0), probe(PROBE_POINTS, 0), probe(0, PROBE_POINTS)];
    const map = (axis: 0 | 1, x: number, y: number) =>
      origin[axis] + ((right[axis] - origin[axis]) * x + (up[axis] - origin[axis]) * y) / PROBE_POINTS;
    const place = ([x0, y0, x1, y1]: Box): Box => {
      const [xa, ya, xb, yb] = [map(0, x0, y0), map(1, x0, y0), map(0, x1, y1), map(1, x1, y1)];
      return [Math.min(xa, xb), Math.min(ya, yb), Math.max(xa, xb), Math.max(ya, yb)];
    };
    return { width, height, place };
  }
}
