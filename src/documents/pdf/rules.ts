import { rounded } from '../geometry.js';
import { type Box, RULE_PLAY, type Rule, type Rules, type Word } from '../model.js';

/** No table has more, and finding where they cross takes time by the square. */
const MOST_RULES = 1000;

/** Makes whole lines of the pieces in which a table's borders are drawn. Undefined if they can part no rows. */
export function joinRules(pieces: Box[], words: Word[]): Rules | undefined {
  const level: Rule[] = [];
  const upright: Rule[] = [];
  for (const [left, top, right, bottom] of pieces) {
    if (right - left > bottom - top) level.push([(top + bottom) / 2, left, right]);
    else upright.push([(left + right) / 2, top, bottom]);
  }
  if (level.length === 0) return undefined;
  const gap = widestGap(words);
  const whole = (rules: Rule[]) => inTracks(rules, gap).flatMap((track) => joined(track, gap));
  const rules = { level: whole(level), upright: whole(upright) };
  return rules.level.length + rules.upright.length > MOST_RULES ? undefined : rules;
}

/** Cells that each have a border of their own stand apart, but by less than any text would need. */
function widestGap(words: Word[]): number {
  const height = words.reduce((sum, { box }) => sum + box[3] - box[1], 0) / words.length;
  return Math.min(Math.max(RULE_PLAY, height / 2), 2 * RULE_PLAY);
}

/** Pieces that lie on one line, or so nearly that they are the two strokes of a double border. */
function inTracks(pieces: Rule[], gap: number): Rule[][] {
  const tracks: Rule[][] = [];
  for (const piece of pieces.sort((a, b) => a[0] - b[0])) {
    const first = tracks.at(-1)?.[0];
    if (first && piece[0] - first[0] <= gap) tracks.at(-1)?.push(piece);
    else tracks.push([piece]);
  }
  return tracks;
}

function joined(track: Rule[], gap: number): Rule[] {
  const at = rounded(((track[0] as Rule)[0] + (track.at(-1) as Rule)[0]) / 2);
  const rules: Rule[] = [];
  for (const [, from, to] of track.sort((a, b) => a[1] - b[1])) {
    const last = rules.at(-1);
    if (last && from - last[2] <= gap) last[2] = Math.max(last[2], rounded(to));
    else rules.push([at, rounded(from), rounded(to)]);
  }
  return rules;
}
