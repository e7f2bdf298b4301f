import { type Box, RULE_PLAY, type Rule, type Rules, type Word } from '../../model.js';
import { middleX, middleY } from '../geometry.js';

/** What a frame's rules enclose. A cell that is merged downwards is in each of its bands. */
export interface RuledCell {
  box: Box;
  words: Word[];
}

/** The cells from left to right, between two heights at which the ruling changes. */
export interface Band {
  top: number;
  bottom: number;
  cells: RuledCell[];
}

const reaches = ([, from, to]: Rule, at: number) => from - RULE_PLAY <= at && at <= to + RULE_PLAY;
const covers = ([, from, to]: Rule, at: number) => from <= at && at <= to;

/** Each set of rules that touch one another, as empty bands from top to bottom. The narrowest comes first. */
export function framesOf(rules: Rules): Band[][] {
  const frames = connected(rules).map(bandsOf);
  return frames.sort((a, b) => widthOfFrame(a) - widthOfFrame(b));
}

/** Puts the words in a frame's cells, and gives the bands in which text begins. */
export function fillFrame(bands: Band[], words: readonly Word[]): Band[] {
  for (const word of words) cellAt(bands, word.box)?.words.push(word);
  return runsThroughText(bands) ? [] : withoutEmptyBands(bands);
}

/** As squared paper or a chart's grid does. In a table, only the odd word is too long for its cell. */
function runsThroughText(bands: Band[]): boolean {
  const cells = [...new Set(bands.flatMap((band) => band.cells))];
  const areCut = cells.flatMap(({ box, words }) =>
    words.map((word) => word.box[0] < box[0] - RULE_PLAY || word.box[2] > box[2] + RULE_PLAY),
  );
  return areCut.filter(Boolean).length > areCut.length / 4;
}

function widthOfFrame([band]: Band[]): number {
  return (band?.cells.at(-1)?.box[2] ?? 0) - (band?.cells[0]?.box[0] ?? 0);
}

function cellAt(bands: Band[], box: Box): RuledCell | undefined {
  const [x, y] = [middleX(box), middleY(box)];
  const band = bands.find(({ top, bottom }) => top <= y && y < bottom);
  return band?.cells.find((cell) => cell.box[0] <= x && x < cell.box[2]);
}

/** A band in which no text begins is no row. Its room goes to the band above, whose cells may reach into it. */
function withoutEmptyBands(bands: Band[]): Band[] {
  const kept: Band[] = [];
  for (const band of bands) {
    const above = kept.at(-1);
    if (band.cells.some(({ box, words }) => box[1] === band.top && words.length > 0)) kept.push(band);
    else if (above) above.bottom = band.bottom;
  }
  return kept;
}

function connected({ level, upright }: Rules): Rules[] {
  let groups: Rules[] = upright.map((rule) => ({ level: [], upright: [rule] }));
  for (const rule of level) {
    const crosses = (other: Rule) => reaches(rule, other[0]) && reaches(other, rule[0]);
    const met = new Set(groups.filter((group) => group.upright.some(crosses)));
    if (met.size === 0) continue;
    groups = groups.filter((group) => !met.has(group));
    groups.push({
      level: [rule, ...[...met].flatMap((group) => group.level)],
      upright: [...met].flatMap((group) => group.upright),
    });
  }
  return groups.filter((group) => group.level.length > 0);
}

/** The places of the rules, and of those loose ends that are near none of them. */
function stopsOf(rules: Rule[], ends: number[]): number[] {
  const stops = [...new Set(rules.map(([at]) => at))];
  for (const end of ends) if (stops.every((stop) => Math.abs(stop - end) > RULE_PLAY)) stops.push(end);
  return stops.sort((a, b) => a - b);
}

function bandsOf({ level, upright }: Rules): Band[] {
  // A table may have no border at its sides.
  const sides = [Math.min(...level.map((rule) => rule[1])), Math.max(...level.map((rule) => rule[2]))];
  const xs = stopsOf(upright, sides);
  const ys = stopsOf(
    level,
    upright.flatMap(([, from, to]) => [from, to]),
  );
  const bands: Band[] = [];
  for (const [at, bottom] of ys.slice(1).entries()) {
    const top = ys[at] as number;
    const walls = new Set(upright.filter((rule) => covers(rule, (top + bottom) / 2)).map(([x]) => x));
    const edges = xs.filter((x, index) => index === 0 || index === xs.length - 1 || walls.has(x));
    const ceiling = level.filter(([y]) => y === top);
    const cells = edges
      .slice(1)
      .map((right, index) => cellIn([edges[index] as number, top, right, bottom], ceiling, bands.at(-1)));
    bands.push({ top, bottom, cells });
  }
  return bands;
}

/** The cell above goes on, if it is just as wide and no rule closes it. */
function cellIn(box: Box, ceiling: Rule[], above: Band | undefined): RuledCell {
  const open = above?.cells.find((cell) => cell.box[0] === box[0] && cell.box[2] === box[2]);
  if (!open || ceiling.some((rule) => covers(rule, middleX(box)))) return { box, words: [] };
  open.box[3] = box[3];
  return open;
}
