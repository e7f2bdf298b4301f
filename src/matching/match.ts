import type { Json, Path } from '../core/json.js';
import { matchesIn } from '../core/path-pattern.js';
import { exactScorer, NEAR, nameScorer } from './likeness.js';
import { plainText } from './values.js';

/** A name must be this much closer than the next to win, unless it is the very same. */
const CLEAR_LEAD = 0.1;

/** `a` is a path in the value and `b` one in a record. Either may reach several texts, of which the best counts. */
export interface MatchRule {
  a: Path;
  b: Path;
  compare: 'exact' | 'name';
}

export interface Found {
  outcome: 'matched' | 'ambiguous' | 'none';
  reason: string;
  /** The records that came near, best first. Each has a score per rule, or null where a side lacks the field. */
  near: Scored[];
}

interface Scored {
  record: Json;
  scores: (number | null)[];
}

export function findMatch(value: Json, records: Json[], rules: MatchRule[], threshold: number): Found {
  const judges = rules.map((rule) => judgeOf(value, rule));
  if (judges.every((judge) => judge === undefined)) {
    return { outcome: 'none', reason: 'The value has none of the fields to match on.', near: [] };
  }
  const floor = Math.min(NEAR, threshold);
  const near = records
    .map((record) => ({ record, scores: judges.map((judge) => judge?.(record) ?? null) }))
    .filter(({ scores }) => scores.some((score) => score !== null && score >= floor))
    .sort((one, other) => total(other) - total(one));
  const [best, ...rivals] = near;
  if (!best) return { outcome: 'none', reason: 'No record is like it.', near };
  if (best.scores.some((score) => score !== null && score < threshold))
    return { outcome: 'ambiguous', reason: 'The nearest record fits only in part.', near };
  if (rivals.every((rival) => beats(best, rival)))
    return { outcome: 'matched', reason: 'One record fits.', near };
  return { outcome: 'ambiguous', reason: 'More than one record fits.', near };
}

/** Undefined if the value lacks the rule's field. */
function judgeOf(value: Json, { a, b, compare }: MatchRule): ((record: Json) => number | null) | undefined {
  const scorers = textsAt(value, a).map(compare === 'name' ? nameScorer : exactScorer);
  if (scorers.length === 0) return undefined;
  return (record) => {
    const scores = textsAt(record, b).flatMap((text) => scorers.map((score) => score(text)));
    return scores.length === 0 ? null : scores.reduce((best, score) => Math.max(best, score));
  };
}

/** Plain text has no fields, and stands for whichever is asked for. */
function textsAt(value: Json, path: Path): string[] {
  const found = typeof value === 'object' ? [...matchesIn(value, path)].map(([, at]) => at) : [value];
  return found.flat().map(plainText).filter(Boolean);
}

function total({ scores }: Scored): number {
  return scores.reduce<number>((sum, score) => sum + (score ?? 0), 0);
}

/** Clearly better by one rule, and clearly worse by none. A tax id for one and a name for another is no winner. */
function beats(one: Scored, other: Scored): boolean {
  return leadsSomewhere(one, other) && !leadsSomewhere(other, one);
}

function leadsSomewhere(one: Scored, other: Scored): boolean {
  return one.scores.some((score, at) => {
    const lead = (score ?? 0) - (other.scores[at] ?? 0);
    return (score ?? 0) >= NEAR && (lead >= CLEAR_LEAD || (score === 1 && lead > 0));
  });
}
