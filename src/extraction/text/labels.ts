import { overlapX, overlapY } from '../../documents/layout/geometry.js';
import type { Line, Phrase, Span } from '../../documents/layout/model.js';
import { beside, stacked } from '../../documents/layout/neighbours.js';
import { hasGutterAt } from '../../documents/layout/phrases.js';
import { boxOf, textOf } from '../../documents/layout/spans.js';
import { LABELS } from '../vocabulary/lexicons.js';
import type { LabelKind } from '../vocabulary/vocabulary.js';
import { isCaptionOf } from './captions.js';
import type { Hit, Lexicon } from './lexicon.js';

export interface Label<Kind extends string = string> extends Hit<Kind> {
  phrase: Phrase;
  /** No word leads up to it, so it is not the tail of a longer label or part of a sentence. */
  standsAlone: boolean;
}

/** Where a label's value may be. It runs to the end of a phrase, and the value's reader takes what it needs. */
export interface Slot extends Span {
  side: 'inline' | 'right' | 'below' | 'above';
}

const SEPARATORS = /^(?:[\s:.,#°º=>)'’*]|[-–](?= ))*/u;
const ASIDE = /^\([^)]*\)[\s:]*/;
const CODE_PREFIX = /(?:^|\P{L})(?!(?:no|nr)$)\p{L}{1,3}$/iu;

export function labelsOn<Kind extends string>(line: Line, lexicon: Lexicon<Kind>): Label<Kind>[] {
  const labels: Label<Kind>[] = [];
  for (const phrase of line.phrases) {
    for (const hit of lexicon.in(phrase)) {
      if (beginsCode(hit)) continue;
      const before = line.text.slice(phrase.start, hit.start);
      const standsAlone =
        !/(?:^|\s)\p{L}[\p{L}.'’-]*[ -]?$/u.test(before) ||
        /:\s*\S+ $/.test(before) ||
        hasGutterAt(phrase, hit.start);
      labels.push({ line, start: hit.start, end: hit.end, kinds: hit.kinds, phrase, standsAlone });
    }
  }
  return labels;
}

/** The `PO` of `PO-445` belongs to the value. */
function beginsCode(hit: Span): boolean {
  return /^[-/_]?\d/.test(hit.line.text.slice(hit.end, hit.end + 2)) && CODE_PREFIX.test(textOf(hit));
}

export function standardLabelsOn(line: Line): Label<LabelKind>[] {
  const labels = labelsOn(line, LABELS);
  for (const label of labels) label.kinds = wrappedKinds(label) ?? label.kinds;
  return labels;
}

/** A narrow cell breaks "Delivery Date" in two, and its second half must not pass for the document's date. */
function wrappedKinds(label: Label<LabelKind>): readonly LabelKind[] | undefined {
  const isBare = label.kinds.includes('date') || label.kinds.includes('number');
  const above = isBare && label.start === label.phrase.start ? stacked(label, -1, 0.5) : undefined;
  if (!above || above.words.length > 2 || above.size > 1.15 * label.phrase.size) return undefined;
  const joined = `${above.text} ${textOf(label)}`;
  const [match] = above.text.endsWith(':') ? [] : LABELS.inText(joined);
  // "Invoice no." over "Date" are two labels, though they also make a joint one.
  const isOfAKind = match?.kinds.includes('invoiceNumber') !== true || label.kinds.includes('number');
  return match?.start === 0 && match.end === joined.length && isOfAKind ? match.kinds : undefined;
}

/** What follows a span in its phrase, without the colon or the like. */
export function restOf(span: Span, phrase: Phrase): Span | undefined {
  const text = span.line.text.slice(span.end, phrase.end);
  const skipped = SEPARATORS.exec(text)?.[0].length ?? 0;
  return skipped < text.length ? { line: span.line, start: span.end + skipped, end: phrase.end } : undefined;
}

/** The places where a label's value may stand, the likeliest first. */
export function slotsOf(label: Label): Slot[] {
  const rest = restOf(label, label.phrase);
  const aside = rest && ASIDE.exec(textOf(rest))?.[0];
  const inline = rest && aside ? restOf({ ...rest, end: rest.start + aside.length }, label.phrase) : rest;
  const isNextCell = inline && hasGutterAt(label.phrase, inline.start) && !/\d/.test(textOf(inline));
  if (inline && !isNextCell && !isOnlyLabels(inline)) return [{ ...inline, side: 'inline' }];
  const over = inline || !label.standsAlone ? undefined : stacked(label, -1, 1);
  if (over && isCaptionOf(label.phrase, over))
    return [{ line: over.line, start: over.start, end: over.end, side: 'above' }];
  const right = inline && !isTranslation(label, inline) ? undefined : slotRightOf(label.phrase);
  const below = slotBelow(label);
  const slots = [inline && { ...inline, side: 'inline' as const }, right, below];
  if (right && below && isNearer(below, right, label)) slots.reverse();
  return slots.filter((slot) => slot !== undefined);
}

/** Headings set close together, or one label in two languages. */
function isOnlyLabels(span: Span): boolean {
  const text = textOf(span);
  return !/\d/.test(text) && (text.startsWith('/') || LABELS.in(span)[0]?.start === span.start);
}

function isTranslation(label: Label, rest: Span): boolean {
  return textOf(rest).startsWith('/') || LABELS.in(rest)[0]?.kinds[0] === label.kinds[0];
}

function slotRightOf(phrase: Phrase): Slot | undefined {
  const next = beside(phrase, 1);
  if (!next) return undefined;
  const rest = restOf({ ...next, end: next.start }, next);
  return rest ? { ...rest, side: 'right' } : slotRightOf(next);
}

function slotBelow(label: Label): Slot | undefined {
  const under = stacked(label, 1, 2.2);
  if (!under) return undefined;
  const box = boxOf(label);
  const sharesPhrase = label.start > label.phrase.start || under.box[0] < box[0] - 6 * under.size;
  const first = sharesPhrase ? under.words.find((word) => overlapX(word.box, box) > 0) : undefined;
  return { line: under.line, start: first?.start ?? under.start, end: under.end, side: 'below' };
}

/** A value straight under its label beats whatever stands far off to the right. */
function isNearer(below: Slot, right: Slot, { phrase }: Label): boolean {
  const drop = -overlapY(boxOf(below), phrase.box);
  const isBareValue = !/\p{L}{3,}\W* /u.test(textOf(below));
  return isBareValue && drop < phrase.size && -overlapX(boxOf(right), phrase.box) > 8 * phrase.size;
}

/** The first of a label's slots that holds the kind of value wanted. */
export function labelledValue<T>(
  label: Label,
  read: (slot: Slot) => T | undefined,
): (T & { side: Slot['side'] }) | undefined {
  for (const slot of slotsOf(label)) {
    const value = read(slot);
    if (value !== undefined) return { ...value, side: slot.side } as T & { side: Slot['side'] };
  }
  return undefined;
}
