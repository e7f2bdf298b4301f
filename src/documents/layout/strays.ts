import type { CutLine } from './cells.js';
import { middleY, overlapY } from './geometry.js';
import type { Line } from './model.js';
import type { Row } from './rows.js';

/** Takes from each row the lines that only happen to follow it, such as a group's title or the text under the table. */
export function withoutStrays(rows: Row[]): Row[] {
  const gaps = rows.slice(1).map((row, at) => gapBetween(rows[at]?.lines.at(-1), row.lines[0]));
  const widest = gaps.length > 0 ? Math.max(...gaps) : Number.POSITIVE_INFINITY;
  return rows.map((row) => {
    const { anchor, lines } = row;
    const stray = lines.findIndex((cut, at) => {
      if (at <= lines.indexOf(anchor)) return false;
      // Wrapped text is never further from its row than the rows are from each other.
      const isFar = row === rows.at(-1) && gapBetween(lines[at - 1], cut) > widest + 0.3 * cut.line.size;
      return isFar || isRuledOff(anchor.line, cut.line);
    });
    return stray < 0 ? row : { anchor, lines: lines.slice(0, stray) };
  });
}

function gapBetween(upper: CutLine | undefined, lower: CutLine | undefined): number {
  return upper && lower ? -overlapY(upper.line.box, lower.line.box) : 0;
}

/** The rule must run along the whole row, as an underlined word's does not. */
function isRuledOff({ page, box, size }: Line, below: Line): boolean {
  const [top, bottom] = [middleY(box), middleY(below.box)];
  const rules = page.rules?.level ?? [];
  return rules.some(([y, from, to]) => top < y && y < bottom && from < box[0] + size && to > box[2] - size);
}
