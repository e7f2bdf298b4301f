import { median } from '../../documents/layout/geometry.js';
import type { Phrase, Span } from '../../documents/layout/model.js';
import { stacked } from '../../documents/layout/neighbours.js';
import { phraseOf, textOf } from '../../documents/layout/spans.js';
import { keyOf, means } from '../text/lexicon.js';
import { LEGAL_FORM, ONLY_FORM } from '../vocabulary/legal-forms.js';
import { CUES, LABELS, TITLES } from '../vocabulary/lexicons.js';
import type { Name } from './names.js';

const UNFINISHED = / (?:&|and|und|et|of|für)$/;

/** The name with the line over or under it, where it runs over two. */
export const withOtherHalf = (name: Name): Span[] => [...firstHalfOf(name), name, ...secondHalfOf(name)];

function firstHalfOf(name: Name): Span[] {
  const phrase = phraseOf(name);
  const above = name.hasLegalForm && name.start === phrase.start ? stacked(name, -1, 0.9) : undefined;
  if (!above || Math.abs(above.size - phrase.size) > 0.15 * phrase.size || !isPlain(above)) return [];
  // A long name in capitals leaves one word and the legal form on its second line.
  const isTail =
    /^(?:& )?\p{Lu}+[ ,]+\p{Lu}{2,4}\b\W*\p{Lu}{0,4}\W*$/u.test(textOf(name)) &&
    /^[\p{Lu}&' ]{6,}$/u.test(above.text);
  const goesOn = isTail || isEnding(textOf(name)) || UNFINISHED.test(above.text);
  return goesOn && !keyOf(above.text).includes(name.key) ? [above] : [];
}

function secondHalfOf(name: Name): Span[] {
  const phrase = phraseOf(name);
  const below = name.hasLegalForm || name.end < phrase.end ? undefined : stacked(name, 1, 0.4);
  if (!below || Math.abs(below.size - phrase.size) > 0.02 * phrase.size || !isPlain(below)) return [];
  if (below.bold === phrase.bold && (isEnding(below.text) || UNFINISHED.test(phrase.text))) return [below];
  // Display type wraps in a narrow column, and what follows in the same type is the rest of it.
  const isDisplay = phrase.size > 1.3 * median(name.line.page.lines.map(({ size }) => size));
  return isDisplay && below.words.length <= 3 ? [below] : [];
}

function isPlain(phrase: Phrase): boolean {
  const labels = LABELS.in(phrase).filter((label) => !means(label, 'dated'));
  return /^[\p{L}&' .,-]+$/u.test(phrase.text) && TITLES.in(phrase).length + labels.length === 0;
}

/** "Trading Ltd" is no name by itself. */
function isEnding(printed: string): boolean {
  const words = printed.replace(LEGAL_FORM, '');
  const trades = CUES.inText(words).filter(({ kinds }) => kinds.includes('trade'));
  return (
    ONLY_FORM.test(printed) ||
    trades.map(({ start, end }) => keyOf(words.slice(start, end))).join('') === keyOf(words)
  );
}
