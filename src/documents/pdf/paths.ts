import { type Box, RULE_PLAY } from '../model.js';
import type { Pdfium } from './pdfium.js';

type Point = [x: number, y: number];
type Placement = (point: Point) => Point;

const PATH_OBJECT = 2;
export const GROUP_OBJECT = 5;
const LINE_TO = 0;
const MOVE_TO = 2;
const SEGMENTS_OF_A_RECTANGLE = 5;
/** In points. A filled shape that is no thicker than this is a line, or a dot of one. */
const THICKEST_RULE = 4.5;
const STRAIGHT = 0.5;
/** A page with more is a map or a drawing, and reading them all would be slow. */
const MOST_PIECES = 40_000;

/** Collects the level and upright lines that a page draws, in the PDF's own coordinates. */
class RuleReader {
  readonly #pdfium: Pdfium;
  readonly #rules: Box[] = [];
  #pieces = 0;
  /** The dots or dashes that were drawn last, one after another in a line. */
  #dots: Box | undefined;

  constructor(pdfium: Pdfium) {
    this.#pdfium = pdfium;
  }

  readPage(page: number): Box[] {
    const { direct } = this.#pdfium;
    const asItIs: Placement = (point) => point;
    const count = direct.FPDFPage_CountObjects(page);
    for (let index = 0; index < count; index++) this.#read(direct.FPDFPage_GetObject(page, index), asItIs);
    this.#endDots();
    return this.#pieces > MOST_PIECES ? [] : this.#rules;
  }

  #read(object: number, outer: Placement): void {
    if (this.#pieces > MOST_PIECES) return;
    const { direct } = this.#pdfium;
    const type = direct.FPDFPageObj_GetType(object);
    if (type === PATH_OBJECT) this.#readPath(object, outer);
    if (type !== GROUP_OBJECT) return;
    const place = this.#placementOf(object, outer);
    const count = direct.FPDFFormObj_CountObjects(object);
    for (let index = 0; index < count; index++)
      this.#read(direct.FPDFFormObj_GetObject(object, index), place);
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
    direct.FPDFPath_GetDrawMode(path, scratch, scratch + 4);
    const isStroked = this.#pdfium.int(1) !== 0;
    const isOneShape = !isStroked && count <= SEGMENTS_OF_A_RECTANGLE;
    this.#pieces += isOneShape ? 1 : count;
    if (this.#pieces > MOST_PIECES) return;
    if (isOneShape) this.#keep(this.#boundsOf(path, outer), THICKEST_RULE);
    else this.#readSegments(path, count, isStroked, this.#placementOf(path, outer));
  }

  #boundsOf(path: number, outer: Placement): Box {
    const pdfium = this.#pdfium;
    const { direct, scratch } = pdfium;
    direct.FPDFPageObj_GetBounds(path, scratch, scratch + 4, scratch + 8, scratch + 12);
    return between(outer([pdfium.float(0), pdfium.float(1)]), outer([pdfium.float(2), pdfium.float(3)]));
  }

  #readSegments(path: number, count: number, isStroked: boolean, place: Placement): void {
    const { direct, scratch } = this.#pdfium;
    let shape: Box | undefined;
    let last: Point = [0, 0];
    for (let index = 0; index < count; index++) {
      const segment = direct.FPDFPath_GetPathSegment(path, index);
      const type = direct.FPDFPathSegment_GetType(segment);
      direct.FPDFPathSegment_GetPoint(segment, scratch, scratch + 4);
      const point = place([this.#pdfium.float(0), this.#pdfium.float(1)]);
      if (isStroked && type === LINE_TO) this.#keep(between(last, point), STRAIGHT);
      if (shape && type === MOVE_TO) this.#keep(shape, THICKEST_RULE);
      if (!isStroked) shape = shape && type !== MOVE_TO ? grown(shape, point) : between(point, point);
      last = point;
    }
    if (shape) this.#keep(shape, THICKEST_RULE);
  }

  #keep(box: Box, thickest: number): void {
    if (thicknessOf(box) > thickest) return;
    if (lengthOf(box) > THICKEST_RULE) this.#rules.push(box);
    else this.#addDot(box);
  }

  #addDot(dot: Box): void {
    const longer = this.#dots && extended(this.#dots, dot);
    if (!longer) this.#endDots();
    this.#dots = longer ?? dot;
  }

  #endDots(): void {
    if (this.#dots && lengthOf(this.#dots) > THICKEST_RULE) this.#rules.push(this.#dots);
  }
}

const lengthOf = (box: Box) => Math.max(box[2] - box[0], box[3] - box[1]);
const thicknessOf = (box: Box) => Math.min(box[2] - box[0], box[3] - box[1]);
const between = (a: Point, b: Point) => grown([a[0], a[1], a[0], a[1]], b);

function grown(box: Box, [x, y]: Point): Box {
  return [Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y)];
}

/** Undefined unless the dot is in line with the others and close to them. */
function extended(dots: Box, dot: Box): Box | undefined {
  const both = grown(grown(dots, [dot[0], dot[1]]), [dot[2], dot[3]]);
  const isInLine = thicknessOf(both) <= thicknessOf(dot) + STRAIGHT;
  return isInLine && lengthOf(both) <= lengthOf(dots) + lengthOf(dot) + RULE_PLAY ? both : undefined;
}

export function readRules(pdfium: Pdfium, page: number): Box[] {
  return new RuleReader(pdfium).readPage(page);
}
