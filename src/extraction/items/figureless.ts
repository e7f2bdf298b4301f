import type { CutLine } from '../../documents/layout/cells.js';
import { textOf } from '../../documents/layout/spans.js';
import type { RowTests } from './sections.js';

const CODE = /^(?:\p{Lu}+ )?\S*\d\S*$/u;

/** Digits alone must also be as many, since a barcode or a batch may stand under a code. */
const shapeOf = (code: string) =>
  /^\d+$/.test(code)
    ? code.replace(/\d/g, '9')
    : code
        .replace(/\p{L}+/gu, 'A')
        .replace(/\d+/g, '9')
        .replace(/[^A9]/g, '');

/** Lines with a code and a name like the rows', but no figure: an item on back order, say. They are rows of their own. */
export function figurelessItems(
  lines: CutLine[],
  { isAnchor, codeColumn = -1, textColumns }: RowTests,
): Set<CutLine> {
  const shapeIn = ({ cells }: CutLine) => {
    const code = cells[codeColumn];
    const isNamed = textColumns.some(
      (at) => at !== codeColumn && cells[at] && /^\p{Lu}/u.test(textOf(cells[at])),
    );
    return code && isNamed && CODE.test(textOf(code)) ? shapeOf(textOf(code)) : undefined;
  };
  const anchors = new Set(lines.filter(isAnchor));
  const shapes = new Set([...anchors].map(shapeIn));
  const found = shapes.has(undefined)
    ? []
    : lines.filter((line) => !anchors.has(line) && shapes.has(shapeIn(line)));
  // Where every row has such a line, it holds a second code.
  return new Set(found.length < anchors.size ? found : []);
}
