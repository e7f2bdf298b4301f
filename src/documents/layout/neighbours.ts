import type { Box } from '../model.js';
import { areAligned, heightOf, overlapX, overlapY } from './geometry.js';
import type { Line, Phrase, Span } from './model.js';
import { boxOf, phraseOf } from './spans.js';

/** Side-by-side blocks interleave their lines, so a neighbour may be several lines away. */
const LINES_SEARCHED = 6;

/** The next phrase to the right (1) or left (-1). It may sit a little higher or lower, as cells often do. */
export function beside(phrase: Phrase, direction: 1 | -1): Phrase | undefined {
  const { page, index } = phrase.line;
  const distance = (other: Phrase) =>
    direction === 1 ? other.box[0] - phrase.box[2] : phrase.box[0] - other.box[2];
  const isLevel = (other: Phrase) =>
    overlapY(other.box, phrase.box) > 0.3 * Math.min(heightOf(other.box), heightOf(phrase.box));
  const inLine = phrase.line.phrases[phrase.line.phrases.indexOf(phrase) + direction];
  let nearest = inLine;
  for (const line of [page.lines[index - 1], page.lines[index + 1]]) {
    for (const other of line?.phrases ?? []) {
      if (distance(other) < 0 || !isLevel(other)) continue;
      if (!nearest || distance(other) < distance(nearest) - 2 * phrase.size) nearest = other;
    }
  }
  return nearest;
}

/** The nearest phrase under (1) or over (-1) a span, no further than `reach` heights of its type. */
export function stacked(span: Span, direction: 1 | -1, reach: number): Phrase | undefined {
  const box = boxOf(span);
  const { size } = phraseOf(span);
  for (let step = 1; step <= LINES_SEARCHED; step++) {
    const line = span.line.page.lines[span.line.index + step * direction];
    if (!line || -overlapY(line.box, box) > reach * size) return undefined;
    const found = mostOverlapping(line, box);
    if (found) return -overlapY(found.box, box) > reach * size ? undefined : found;
  }
  return undefined;
}

function mostOverlapping(line: Line, box: Box): Phrase | undefined {
  let best: Phrase | undefined;
  for (const phrase of line.phrases) {
    if (overlapX(phrase.box, box) > (best ? overlapX(best.box, box) : 0)) best = phrase;
  }
  return best;
}

/** The block that begins at a phrase: the phrases set closely under it along a common edge or centre. */
export function blockFrom(first: Phrase, most: number): Phrase[] {
  const block = [first];
  for (let last = first; block.length < most; ) {
    const next = stacked(last, 1, 1.1);
    if (!next || !areAligned(next.box, last.box, 1.2 * last.size)) break;
    block.push(next);
    last = next;
  }
  return block;
}
