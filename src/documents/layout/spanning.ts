import type { Column } from './cells.js';
import { boxAround, middleX, overlapX, overlapY } from './geometry.js';
import type { Line, Phrase } from './model.js';

/**
 * The columns under headings of which some stand over several others, each named after both. Undefined if none does.
 * A heading that is beside these, at any height, is a column of its own.
 */
export function spannedColumns(lines: readonly Line[]): Column[] | undefined {
  const lowest = lines.at(-1)?.phrases ?? [];
  const upper = lines.slice(0, -1).flatMap((line) => line.phrases);
  const isStacked = lines
    .slice(1)
    .every((line, at) => -overlapY(line.box, (lines[at] as Line).box) < line.size);
  if (!isStacked || (lines[0] as Line).phrases.length > lowest.length) return undefined;
  const groups = new Map(upper.map((phrase) => [phrase, spannedBy(phrase, upper, lowest)]));
  const spanning = upper.filter((phrase) => groups.get(phrase)?.length);
  // A text over all of them is the table's title.
  if (
    spanning.length === 0 ||
    (upper.length === 1 && groups.get(upper[0] as Phrase)?.length === lowest.length)
  )
    return undefined;
  const beside = upper.filter((phrase) => !spanning.includes(phrase) && under(phrase, lowest).length === 0);
  const columns = [...beside, ...lowest].map((phrase): Column => {
    const isOver = (other: Phrase) =>
      spanning.includes(other)
        ? groups.get(other)?.includes(phrase)
        : !beside.includes(other) && overlapX(other.box, phrase.box) > 0;
    const heading = [...upper.filter(isOver), phrase].map(({ text }) => text).join(' ');
    return { heading, box: phrase.box, holds: 'any' };
  });
  return columns.sort((a, b) => a.box[0] - b.box[0]);
}

const under = (phrase: Phrase, others: Phrase[]) => others.filter(({ box }) => overlapX(box, phrase.box) > 0);

/** The longest run of headings over whose middle a phrase stands. */
function spannedBy(phrase: Phrase, upper: Phrase[], lowest: Phrase[]): Phrase[] {
  const distance = (a: Phrase, b: Phrase) => Math.abs(middleX(a.box) - middleX(b.box));
  const nearest = lowest.filter((low) =>
    upper.every((other) => distance(low, phrase) <= distance(low, other)),
  );
  // Over one heading it may be the first line of that heading, unless names repeat and need it to differ.
  const repeats = (low: Phrase) => lowest.some((other) => other !== low && other.text === low.text);
  const own = under(phrase, lowest).length > 1 ? nearest : nearest.filter(repeats);
  for (let length = own.length; length > 1; length--) {
    for (let from = 0; from + length <= own.length; from++) {
      const run = own.slice(from, from + length);
      if (Math.abs(middleX(boxAround(run)) - middleX(phrase.box)) < phrase.size) return run;
    }
  }
  return [];
}
