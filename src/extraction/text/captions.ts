import { areAligned, overlapY } from '../../documents/layout/geometry.js';
import type { Phrase } from '../../documents/layout/model.js';
import { beside, stacked } from '../../documents/layout/neighbours.js';

const hasFigure = (phrase: Phrase | undefined) => /\d/.test(phrase?.text.replace(/[\d.,]+ ?%/, '') ?? '');
const gapBetween = (a: Phrase, b: Phrase) => -overlapY(a.box, b.box);

/** Words close beside a caption are another caption, with a value of their own over them. */
function hasValueBeside(label: Phrase, over: Phrase): boolean {
  const right = beside(label, 1);
  if (!right || hasFigure(right)) return right !== undefined;
  return right.box[0] - label.box[2] < 10 * label.size && (stacked(right, -1, 1) ?? over) === over;
}

/**
 * Whether a label is set under its value, as a caption is: in lighter type, and nearer to it than to any other.
 * In a column of labels and values that take turns, the label over a value keeps it.
 */
export function isCaptionOf(label: Phrase, value: Phrase): boolean {
  const isLighter = label.size < 0.92 * value.size || (value.bold && !label.bold);
  if (!isLighter || hasFigure(label) || label.text.endsWith(':') || !hasFigure(value)) return false;
  if (!areAligned(label.box, value.box, label.size)) return false;
  if (hasValueBeside(label, value)) return false;
  const rivals = [
    [label, stacked(label, 1, 1.5)],
    [value, stacked(value, -1, 1.5)],
  ] as const;
  const gap = gapBetween(label, value);
  return rivals.every(([own, other]) => !other || gapBetween(own, other) > gap + 0.25 * label.size);
}
