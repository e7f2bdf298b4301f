import type { Phrase, Span } from '../../documents/layout/model.js';
import { beside, stacked } from '../../documents/layout/neighbours.js';
import { boxOf, phraseOf } from '../../documents/layout/spans.js';
import type { Slot } from '../text/labels.js';

const MOST_LINES = 12;

/** The lines on which a labelled text goes on. */
export function continuationOf(value: Span, side: Slot['side']): Phrase[] {
  const lines: Phrase[] = [];
  if (value.end < phraseOf(value).end || side === 'above') return lines;
  for (let next = stacked(value, 1, 1); next && lines.length < MOST_LINES; next = stacked(next, 1, 1)) {
    if (!goesOn(value, next, side)) break;
    lines.push(next);
  }
  return lines;
}

/** Whether the next line's first word had no room after the value, to judge by that line's own length. */
export function isWrapped(value: Span, next: Phrase): boolean {
  const word = boxOf({ ...next, end: next.start + (next.words[0]?.text.length ?? 0) });
  return boxOf(value)[2] + next.size + word[2] - word[0] > next.box[2];
}

/** In a column of values, a line with no label beside it goes on. Elsewhere only a sentence is sure to. */
function goesOn(value: Span, next: Phrase, side: Slot['side']): boolean {
  const own = phraseOf(value);
  if (/:(?:\s|$)/.test(next.text) || Math.abs(next.size - own.size) > 0.15 * own.size) return false;
  const startsAt = (x: number) => Math.abs(next.box[0] - x) < own.size / 2;
  const isIndented = side !== 'below' && startsAt(boxOf(value)[0]);
  if (!isIndented) return startsAt(own.box[0]) && /^\p{Ll}+ /u.test(next.text) && isWrapped(value, next);
  const label = side === 'right' ? beside(own, -1) : own;
  const left = beside(next, -1);
  return !left || left.box[2] < (label?.box[0] ?? 0);
}
