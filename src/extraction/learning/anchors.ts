import type { Line, Phrase, Span } from '../../documents/layout/model.js';
import { beside, stacked } from '../../documents/layout/neighbours.js';
import { overlaps, phraseOf, textOf } from '../../documents/layout/spans.js';
import type { DocumentText } from '../text/document.js';
import { restOf } from '../text/labels.js';
import { keyOf } from '../text/lexicon.js';
import type { LabelLesson } from './lesson.js';

// An anchor is wording that stays the same from one document to the next: a run of words with no figure or date.

function runsIn(text: DocumentText, phrase: Phrase): Span[] {
  const { line } = phrase;
  const runs: Span[] = [];
  let open: Span | undefined;
  for (const word of phrase.words) {
    const stem = /^[^\d:#]*[:#.]|^\D*$/.exec(word.text)?.[0] ?? '';
    const span = { line, start: word.start, end: word.start + stem.length };
    const isWording = stem !== '' && !text.on(line).dates.some((date) => overlaps(date, span));
    if (isWording && open) open.end = span.end;
    else if (isWording) runs.push(span);
    open = isWording && stem === word.text && !stem.endsWith(':') ? runs.at(-1) : undefined;
  }
  return runs.filter((run) => /\p{L}{2}|#/u.test(textOf(run)));
}

const runsOn = (text: DocumentText, line: Line) => line.phrases.flatMap((phrase) => runsIn(text, phrase));

export const wordingOf = (anchor: Span): string => textOf(anchor).replace(/[\s:]+$/, '');

/** The wordings around a value, each with the side of it on which the value stands. */
export function anchorsAround(
  text: DocumentText,
  value: Span,
): { anchor: Span; side: LabelLesson['side'] }[] {
  const left = beside(phraseOf(value), -1);
  const before = [
    ...(left && left.line !== value.line ? runsIn(text, left) : []),
    ...runsOn(text, value.line).filter(({ start }) => start < value.start),
  ];
  const cut = before.map((run) =>
    run.line === value.line ? { ...run, end: Math.min(run.end, value.start) } : run,
  );
  const vertical = (direction: 1 | -1) => {
    const phrase = stacked(value, direction, 2.5);
    return phrase ? runsIn(text, phrase).slice(0, 1) : [];
  };
  return [
    ...cut
      .slice(-2)
      .reverse()
      .map((anchor) => ({ anchor, side: 'after' as const })),
    ...vertical(-1).map((anchor) => ({ anchor, side: 'below' as const })),
    ...vertical(1).map((anchor) => ({ anchor, side: 'above' as const })),
  ];
}

/** Where a wording stands as a whole run. Failing that, where it begins one, as it does before a value in words. */
export function findAnchors(text: DocumentText, wording: string): Span[] {
  const key = keyOf(wording);
  const runs = text.lines
    .filter((line) => keyOf(line.text).includes(key))
    .flatMap((line) => runsOn(text, line));
  const whole = runs.filter((run) => keyOf(textOf(run)) === key);
  if (whole.length > 0) return whole;
  return runs.flatMap((run) => {
    const head = textOf(run).split(' ').slice(0, wording.split(' ').length).join(' ');
    return keyOf(head) === key ? { ...run, end: run.start + head.length } : [];
  });
}

/** The stretches of text on one side of an anchor, the nearest first. */
function placesBy(anchor: Span, side: LabelLesson['side']): Span[] {
  if (side !== 'after') {
    const phrase = stacked(anchor, side === 'below' ? 1 : -1, 2.5);
    return phrase ? [phrase] : [];
  }
  const own = phraseOf(anchor);
  const next = beside(own, 1);
  const further = next ? next.line.phrases.slice(next.line.phrases.indexOf(next)) : [];
  return [
    restOf(anchor, own),
    ...further.map((phrase) => restOf({ ...phrase, end: phrase.start }, phrase)),
  ].filter((span) => span !== undefined);
}

function openingOf(text: DocumentText, place: Span): string | undefined {
  const run = runsIn(text, phraseOf(place)).find(({ start }) => start === place.start);
  return run && keyOf(textOf(run));
}

/** The wording that comes next after a value, seen from its anchor. */
export function wordingPast(text: DocumentText, anchor: Span, side: LabelLesson['side'], value: Span) {
  const places = placesBy(anchor, side);
  const count = places.findIndex((place) => overlaps(place, value)) + 1;
  // A currency's code may stand before each amount of a row.
  const passed = places.slice(0, count).map((place) => openingOf(text, place));
  const further = side === 'after' ? places.slice(count) : placesBy(value, side);
  return further.map((place) => openingOf(text, place)).find((key) => key && !passed.includes(key));
}

/** Where a lesson's value may stand, the nearest first. */
export function taughtPlaces(text: DocumentText, anchor: Span, { side, until }: LabelLesson): Span[] {
  const places = placesBy(anchor, side);
  const end = until ? places.findIndex((place) => openingOf(text, place) === until) : -1;
  return end < 0 ? places : places.slice(0, end);
}

/** `RE-2024/17` has the shape `RE-9/9`. */
export const shapeOf = (code: string): string => code.replace(/\d+/g, '9');
