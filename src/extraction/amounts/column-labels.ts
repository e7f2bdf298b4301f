import { overlapX } from '../../documents/layout/geometry.js';
import type { Line, Phrase, Span } from '../../documents/layout/model.js';
import { stacked } from '../../documents/layout/neighbours.js';
import { boxOf, phraseOf } from '../../documents/layout/spans.js';
import { isCaptionOf } from '../text/captions.js';
import type { PrintedNumber } from '../text/numbers.js';
import { lettersIn, meaningOf } from './roles.js';

const LONGEST_TABLE = 60;
const MOST_ROWS_OF_TOTALS = 4;
const AMOUNT = /\d[.,]\d\d(?! ?%)/;

/** The label of an amount that has none beside it: a caption under it, or the heading of its column. */
export function headingOf(number: PrintedNumber): Span | undefined {
  const under = stacked(number, 1, 1);
  if (under && isCaptionOf(under, phraseOf(number)) && meaningOf(under).purity > 0.6) return under;
  let above = stacked(number, -1, 2);
  for (let step = 0; above && lettersIn(above.text) === 0 && step < 3; step++) above = stacked(above, -1, 2);
  if (!above) return headingPastEmptyCells(number);
  return !AMOUNT.test(above.text) && above.words.length <= 5 ? above : undefined;
}

const linesOver = ({ page, index }: Line, count: number) =>
  page.lines.slice(Math.max(0, index - count), index);

/** A box of totals has a row for each rate, and its last column is filled only in the last row. */
function headingPastEmptyCells(number: PrintedNumber): Phrase | undefined {
  const headings = linesOver(number.line, MOST_ROWS_OF_TOTALS).findLast(({ text }) => !AMOUNT.test(text));
  if (!headings || headings.phrases.length < 3 || headings.index === number.line.index - 1) return undefined;
  return headings.phrases.find(
    (phrase) => overlapX(phrase.box, boxOf(number)) > 0 && meaningOf(phrase).purity > 0.8,
  );
}

/** A table's last row may add up each of its columns, whose headings are then far above. */
export function headingOfSum(number: PrintedNumber): Span | undefined {
  const { phrases } = number.line;
  if (!number.isMoney || phrases.length < 3 || meaningOf(phrases[0] as Span).roles[0] !== 'total')
    return undefined;
  const box = boxOf(number);
  const heading = linesOver(number.line, LONGEST_TABLE)
    .flatMap((line) => line.phrases)
    .findLast(
      (phrase) => overlapX(phrase.box, box) > 0 && !/\d/.test(phrase.text) && meaningOf(phrase).purity > 0.8,
    );
  // "Tax" over "Amount".
  const upper = heading && stacked(heading, -1, 0.5);
  return upper && meaningOf(upper).roles[0] === 'tax' ? upper : heading;
}
