import { type CutLine, cutLine } from './cells.js';
import { overlapY } from './geometry.js';
import type { Line } from './model.js';
import type { Row } from './rows.js';
import type { Table } from './tables.js';

/** In heights of the type. */
const PLAY = 0.15;

const isBold = (line: Line) => line.phrases[0]?.bold === true;

/** A table's rows, with each heading of a group as a row of its own, as it is in a ruled table. */
export function rowsWithGroups(table: Table): Row[] {
  const headings = groupHeadings(table);
  const isHeading = (cut: CutLine) => headings.some(({ line }) => line === cut.line);
  return [
    ...table.rows.map(({ anchor, lines }) => ({ anchor, lines: lines.filter((cut) => !isHeading(cut)) })),
    ...headings.map((cut) => ({ anchor: cut, lines: [cut] })),
  ].sort((a, b) => a.anchor.line.index - b.anchor.line.index);
}

/** Text alone in the first column that stands as far off as a row does, and is not set like a row's wrapped text. */
function groupHeadings({ columns, rows, lines, depth }: Table): CutLine[] {
  const anchors = new Set(rows.map(({ anchor }) => anchor.line));
  const gapAbove = (at: number) => {
    const [above, line] = [lines[at - 1], lines[at]];
    return above && line ? -overlapY(above.box, line.box) / line.size : Number.POSITIVE_INFINITY;
  };
  const bodyGaps = (isWanted: (line: Line, above: Line) => boolean) =>
    lines.flatMap((line, at) => (at > depth && isWanted(line, lines[at - 1] as Line) ? gapAbove(at) : []));
  const rowGap = Math.min(...bodyGaps((line, above) => anchors.has(line) && anchors.has(above)));
  // With no two rows of one line, nothing shows how far apart rows are.
  if (!Number.isFinite(rowGap) || rows.some(({ anchor }) => !anchor.cells[0])) return [];
  const wrapsCloser = bodyGaps(() => true).some((gap) => gap < rowGap - 2 * PLAY);
  const hasBoldRows = [...anchors].filter(isBold).length > anchors.size / 2;
  return lines.flatMap((line, at) => {
    if (at < depth || anchors.has(line) || line.phrases.length > 1) return [];
    const isApart = (at === depth || gapAbove(at) > rowGap - PLAY) && gapAbove(at + 1) > rowGap - PLAY;
    if (!isApart || !(wrapsCloser || (isBold(line) && !hasBoldRows))) return [];
    const cut = cutLine(line, columns);
    return cut.cells[0] ? cut : [];
  });
}
