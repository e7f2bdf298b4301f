import type { Phrase, Span } from '../../documents/layout/model.js';
import { blockFrom } from '../../documents/layout/neighbours.js';
import { phraseOf, textOf } from '../../documents/layout/spans.js';
import type { DocumentText } from '../text/document.js';
import { type Label, type Slot, slotsOf } from '../text/labels.js';
import { means } from '../text/lexicon.js';
import type { LabelKind } from '../vocabulary/vocabulary.js';
import { isNameLike } from './names.js';

const PARTY_LABELS = ['seller', 'payee', 'buyer', 'shipTo'] as const;
export type PartyLabel = (typeof PARTY_LABELS)[number];

/** The name and address that a label such as "Bill to" introduces. */
export interface Zone {
  kind: PartyLabel;
  label: Label<LabelKind>;
  /** Where the name stands. */
  head: Span;
  phrases: Phrase[];
}

const LONGEST_BLOCK = 8;

export function findZones(text: DocumentText): Zone[] {
  const outer = new Set(text.outerLines);
  const labels = text.labelled(...PARTY_LABELS).filter((label) => outer.has(label.line) && isHeading(label));
  const starts = new Set(labels.map((label) => label.phrase));
  return labels.flatMap((label) => {
    const head = headOf(text, label);
    if (!head) return [];
    const block = [...blockFrom(phraseOf(head), LONGEST_BLOCK)];
    const next = block.findIndex((phrase, index) => index > 0 && starts.has(phrase));
    const kind = PARTY_LABELS.find((each) => means(label, each)) as PartyLabel;
    return { kind, label, head, phrases: next < 0 ? block : block.slice(0, next) };
  });
}

/** "From" and "Customer" also begin sentences and names, so they need a colon or a phrase to themselves. */
function isHeading(label: Label<LabelKind>): boolean {
  const rest = label.line.text.slice(label.end, label.phrase.end);
  const isLong = textOf(label).includes(' ');
  if (!label.standsAlone) return isLong && means(label, 'seller', 'payee') && !/^\p{Ll}/u.test(rest.trim());
  return /^\W*$|^ ?[:/(]/.test(rest) || (isLong && /^ \p{Lu}/u.test(rest));
}

function headOf(text: DocumentText, label: Label<LabelKind>): Span | undefined {
  const slots = slotsOf(label);
  const named = nameFieldUnder(text, label);
  if (named && slots[0]?.side !== 'inline') return named;
  const usable = slots.filter((slot) => isNameLike(text, slot));
  const [right, below] = ['right', 'below'].map((side) => usable.find((slot) => slot.side === side));
  return right && below ? rightOrBelow(label, right, below) : usable[0];
}

/** Under a heading comes the name. Beside it, unless it is close, stands some other block. */
function rightOrBelow(label: Label, right: Slot, below: Slot): Slot {
  const isIndented = Math.abs(phraseOf(below).box[0] - label.phrase.box[0]) > 3 * label.phrase.size;
  return isIndented && phraseOf(right).box[0] - label.phrase.box[2] < 10 * label.phrase.size ? right : below;
}

/** Forms list a party as fields: "Name: …", "Address: …". */
function nameFieldUnder(text: DocumentText, heading: Label): Span | undefined {
  const { page, index } = heading.line;
  const labels = page.lines.slice(index + 1, index + 5).flatMap((line) => text.on(line).labels);
  const inColumn = labels.filter(
    (label) =>
      label.standsAlone && Math.abs(label.phrase.box[0] - heading.phrase.box[0]) < 2 * heading.phrase.size,
  );
  const first = inColumn.find(
    (label) => means(label, 'name', ...PARTY_LABELS) && /^ ?(?::|\t)/.test(label.line.text.slice(label.end)),
  );
  return first && means(first, 'name') ? slotsOf(first).find((slot) => slot.side !== 'below') : undefined;
}
