import type { CutLine } from './cells.js';
import { middleY } from './geometry.js';
import type { Span } from './model.js';
import { textOf } from './spans.js';

/** One record of a table, which may be printed over several lines. */
export interface Row {
  /** The line that holds its figures. */
  anchor: CutLine;
  lines: CutLine[];
}

export interface RowRules {
  isAnchor(line: CutLine): boolean;
  /** Whether a line above an anchor holds something that the anchor lacks, such as its number or its text. */
  completes(line: CutLine, anchor: CutLine): boolean;
}

/** Gathers wrapped lines around their anchors, whether the figures sit on a row's first, middle or last line. */
export function groupRows(lines: readonly CutLine[], rules: RowRules): Row[] {
  const anchors: CutLine[] = [];
  const between: CutLine[][] = [[]];
  for (const line of lines) {
    if (rules.isAnchor(line)) {
      anchors.push(line);
      between.push([]);
    } else between.at(-1)?.push(line);
  }
  const centred = centredLeads(between, anchors);
  const leavesOneBare = centred?.some((lead, at) => {
    const above = between[at]?.at(-1);
    return lead === 0 && above !== undefined && rules.completes(above, anchors[at] as CutLine);
  });
  const leads =
    centred && !leavesOneBare
      ? centred
      : (bottomLeads(between, anchors) ?? anchors.map((_, at) => leadOf(between, anchors, at, rules)));
  return anchors.map((anchor, at) => {
    const before = between[at] ?? [];
    const after = between[at + 1] ?? [];
    const lead = before.slice(before.length - (leads[at] ?? 0));
    const tail = closelyFollowing(anchor, after.slice(0, after.length - (leads[at + 1] ?? 0)));
    return { anchor, lines: [...lead, anchor, ...tail] };
  });
}

export function cellsIn(row: Row, column: number): Span[] {
  return row.lines.flatMap((line) => line.cells[column] ?? []);
}

export function textIn(row: Row, column: number): string {
  return cellsIn(row, column).map(textOf).join(' ').replaceAll('\t', ' ');
}

const pitch = (upper: CutLine, lower: CutLine) => middleY(lower.line.box) - middleY(upper.line.box);

/** How many lines each row has above its anchor, if every row has just as many below, at the same distance. */
function centredLeads(between: CutLine[][], anchors: CutLine[]): number[] | undefined {
  const leads = [between[0]?.length ?? 0];
  for (const [at, anchor] of anchors.entries()) {
    const lead = leads[at] as number;
    const after = between[at + 1] ?? [];
    if (after.length < lead) return undefined;
    const top = lead > 0 ? between[at]?.at(-lead) : undefined;
    const bottom = after[lead - 1];
    if (top && bottom && Math.abs(pitch(top, anchor) - pitch(anchor, bottom)) > 0.15 * anchor.line.size) {
      return undefined;
    }
    // One wrapped line under each of two rows looks the same as one row with a line on either side.
    const above = between[at]?.at(-lead - 1) ?? anchors[at - 1];
    if (top && above && leads[0] === 0 && !isWider(pitch(above, top), pitch(anchor, after[0] as CutLine))) {
      return undefined;
    }
    leads.push(after.length - lead);
  }
  return leads.slice(0, -1).some((lead) => lead > 0) ? leads.slice(0, -1) : undefined;
}

/** Text in the rows' own type runs up to the first anchor and none follows the last, so each row ends at its anchor. */
function bottomLeads(between: CutLine[][], anchors: CutLine[]): number[] | undefined {
  const [first, last] = [anchors[0], anchors.at(-1)];
  const leading = between[0] ?? [];
  if (!first || !last || leading.length < 2 || closelyFollowing(last, between.at(-1) ?? []).length > 0)
    return undefined;
  const isOwnText = ({ line, cells }: CutLine) =>
    line.phrases.length === 1 &&
    !line.phrases[0]?.bold &&
    cells.every((cell, at) => !cell || first.cells[at]);
  if (!leading.every(isOwnText) || closelyPreceding(first, leading, 1) < leading.length) return undefined;
  return anchors.map((_, at) => between[at]?.length ?? 0);
}

function leadOf(between: CutLine[][], anchors: CutLine[], at: number, rules: RowRules): number {
  const before = between[at] ?? [];
  const anchor = anchors[at] as CutLine;
  if (before.length === 0) return 0;
  const previous = anchors[at - 1];
  // A line that either of two rows could use goes the way that the table's first row shows.
  const leadsFirst = between[0]?.some((line) => rules.completes(line, anchors[0] as CutLine));
  const isOwn = (line: CutLine) =>
    rules.completes(line, anchor) && (leadsFirst || !previous || !rules.completes(line, previous));
  const completing = before.findLastIndex(isOwn);
  const needed = completing < 0 ? 0 : before.length - completing;
  if (!previous)
    return closelyPreceding(anchor, before, needed > 0 || !isRaised(between, anchors) ? needed : 1);
  const spaced = linesAfterWidestGap([previous, ...before, anchor]);
  const hasNoTails =
    leadsFirst && closelyFollowing(anchors.at(-1) as CutLine, between.at(-1) ?? []).length === 0;
  return spaced === 0 && hasNoTails && needed > 0 ? before.length : Math.max(spaced, needed);
}

/** Whether the line above the first anchor is set closer to it than whatever follows, as a row's own text is. */
function isRaised(between: CutLine[][], anchors: CutLine[]): boolean {
  const [first, second] = anchors as [CutLine, CutLine | undefined];
  const above = between[0]?.at(-1) as CutLine;
  const below = between[1]?.[0] ?? second;
  return (
    pitch(above, first) < 1.5 * first.line.size &&
    (!below || isWider(pitch(first, below), pitch(above, first)))
  );
}

const isWider = (gap: number, other: number) => gap > 1.15 * other + 0.5;

function linesAfterWidestGap(run: CutLine[]): number {
  const pitches = run.slice(1).map((line, at) => pitch(run[at] as CutLine, line));
  const widest = pitches.reduce((a, b) => Math.max(a, b));
  const cut = pitches.lastIndexOf(widest);
  const isClear = pitches.slice(cut + 1).every((other) => isWider(widest, other));
  return isClear ? pitches.length - 1 - cut : 0;
}

function closelyPreceding(anchor: CutLine, before: CutLine[], least: number): number {
  if (least === 0) return 0;
  let count = least;
  for (; count < before.length; count++) {
    const upper = before.at(-count - 1) as CutLine;
    if (pitch(upper, before.at(-count) as CutLine) > 1.5 * anchor.line.size) break;
  }
  return count;
}

function closelyFollowing(anchor: CutLine, after: CutLine[]): CutLine[] {
  const { size, page } = anchor.line;
  const far = after.findIndex((cut, at) => {
    const isTitle = page.source === 'text' && cut.line.size > 1.12 * size;
    return pitch(after[at - 1] ?? anchor, cut) > (isTitle ? 1.5 : 2.3) * size;
  });
  return far < 0 ? after : after.slice(0, far);
}
