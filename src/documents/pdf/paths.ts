import type { Box } from '../model.js';
import type { Pdfium } from './pdfium.js';

type Point = [x: number, y: number];
type Placement = (point: Point) => Point;

const PATH_OBJECT = 2;
const GROUP_OBJECT = 5;
const LINE_TO = 0;
const MOVE_TO = 2;
/** In points. A filled shape that is no thicker than this is a line. */
const THICKEST_RULE = 3;
const STRAIGHT = 0.5;
/** A page with more is a map or a drawing, and reading them all would be slow. */
const MOST_SEGMENTS = 40_000;

/** Collects the level and upright lines that a page draws, in the PDF's own coordinates. */
class RuleReader {
  readonly rules: Box[] = [];
  segments = 0;
  readonly #pdfium: Pdfium;

  constructor(pdfium: Pdfium) {
    this.#pdfium = pdfium;
  }

  read(object: number, outer: Placement): void {
    const { direct } = this.#pdfium;
    const type = direct.FPDFPageObj_GetType(object);
    if (type === PATH_OBJECT) this.#readPath(object, outer);
    if (type !== GROUP_OBJECT) return;
    const place = this.#placementOf(object, outer);
    const count = direct.FPDFFormObj_CountObjects(object);
    for (let index = 0; index < count; index++) this.read(direct.FPDFFormObj_GetObject(object, index), place);
  }

  #placementOf(object: number, outer: Placement): Placement {
    const pdfium = this.#pdfium;
    pdfium.direct.FPDFPageObj_GetMatrix(object, pdfium.scratch);
    const [a, b, c, d] = [pdfium.float(0), pdfium.float(1), pdfium.float(2), pdfium.float(3)];
    const [e, f] = [pdfium.float(4), pdfium.float(5)];
    return ([x, y]) => outer([a * x + c * y + e, b * x + d * y + f]);
  }

  #readPath(path: number, outer: Placement): void {
    const { direct, scratch } = this.#pdfium;
    const count = direct.FPDFPath_CountSegments(path);
    this.segments += count;
    if (this.segments > MOST_SEGMENTS) return;
    direct.FPDFPath_GetDrawMode(path, scratch, scratch + 4);
    const isStroked = this.#pdfium.int(1) !== 0;
    const place = this.#placementOf(path, outer);
    let shape: Box | undefined;
    let last: Point = [0, 0];
    for (let index = 0; index < count; index++) {
      const segment = direct.FPDFPath_GetPathSegment(path, index);
      const type = direct.FPDFPathSegment_GetType(segment);
      direct.FPDFPathSegment_GetPoint(segment, scratch, scratch + 4);
      const point = place([this.#pdfium.float(0), this.#pdfium.float(1)]);
      if (isStroked && type === LINE_TO) this.#keep(grown([...last, ...last], point), STRAIGHT);
      if (shape && type === MOVE_TO) this.#keep(shape, THICKEST_RULE);
      if (!isStroked) shape = grown(shape && type !== MOVE_TO ? shape : [...point, ...point], point);
      last = point;
    }
    if (shape) this.#keep(shape, THICKEST_RULE);
  }

  #keep(box: Box, thickest: number): void {
    const [width, height] = [box[2] - box[0], box[3] - box[1]];
    if (Math.min(width, height) <= thickest && Math.max(width, height) > THICKEST_RULE) this.rules.push(box);
  }
}

function grown(box: Box, [x, y]: Point): Box {
  return [Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y)];
}

export function readRules(pdfium: Pdfium, page: number): Box[] {
  const { direct } = pdfium;
  const reader = new RuleReader(pdfium);
  const asItIs: Placement = (point) => point;
  const count = direct.FPDFPage_CountObjects(page);
  for (let index = 0; index < count; index++) reader.read(direct.FPDFPage_GetObject(page, index), asItIs);
  return reader.segments > MOST_SEGMENTS ? [] : reader.rules;
}
