import { areAligned } from '../../documents/layout/geometry.js';
import type { Phrase, Span } from '../../documents/layout/model.js';
import { beside, blockFrom, stacked } from '../../documents/layout/neighbours.js';
import { hasGutterAt } from '../../documents/layout/phrases.js';
import { phraseOf, textOf } from '../../documents/layout/spans.js';
import { type DocumentText, hasCue } from '../text/document.js';
import { type Label, type Slot, slotsOf } from '../text/labels.js';
import { means } from '../text/lexicon.js';
import type { LabelKind } from '../vocabulary/vocabulary.js';
import {
  isAddressLine,
  isDepartment,
  isNameLike,
  isSalutation,
  type Name,
  nameAt,
  senderAddress,
} from './names.js';

const PARTY_LABELS = ['seller', 'payee', 'buyer', 'shipTo'] as const;
export type PartyLabel = (typeof PARTY_LABELS)[number];

/** The name and address that a label such as "Bill to" introduces. */
export interface Zone {
  kind: PartyLabel;
  label: Label<LabelKind>;
  /** Where the name stands. */
  head: Span;
  phrases: Phrase[];
  /** The label may mean something else: "Attn" names a person, and a bare "To" a place as well. */
  isWeak: boolean;
}

const LONGEST_BLOCK = 8;
/** A payment slip gives the account first, and its holder under it. */
const IBAN = /^[A-Z]{2}\d\d[A-Z\d ]{12,}$/;

export function findZones(text: DocumentText): Zone[] {
  const outer = new Set(text.outerLines);
  const labels = text
    .labelled(...PARTY_LABELS, 'attention')
    .filter((label) => outer.has(label.line) && isHeading(label));
  const starts = new Set(labels.filter((label) => !means(label, 'attention')).map((label) => label.phrase));
  return labels.flatMap((label) => {
    const head = means(label, 'attention') ? attendedHead(text, label) : headOf(text, label);
    if (!head) return [];
    const block = [...blockFrom(phraseOf(head), LONGEST_BLOCK)];
    // Where the names stand beside their labels, the next party's is in the same column as this one's.
    const isBeside = phraseOf(head) !== label.phrase && head.line === label.line;
    const isNext = (phrase: Phrase) => {
      const left = isBeside ? beside(phrase, -1) : undefined;
      return (
        starts.has(phrase) ||
        (left !== undefined && starts.has(left) && areAligned(left.box, label.phrase.box, left.size))
      );
    };
    const next = block.findIndex((phrase, index) => index > 0 && isNext(phrase));
    const kind = PARTY_LABELS.find((each) => means(label, each)) ?? 'buyer';
    const isBare = label.end - label.start <= 2 && !nameAt(head).hasLegalForm && !block.some(isAddressLine);
    const isWeak = isBare || means(label, 'attention');
    return { kind, label, head, phrases: next < 0 ? block : block.slice(0, next), isWeak };
  });
}

/** A block may give a person first and the company under it. */
export function nameIn({ kind, head, phrases }: Zone): Name {
  const first = nameAt(head);
  const next = phrases[1];
  const isOthers = !next || hasCue(next, 'thirdParty') || (kind === 'payee' && hasCue(next, 'bank'));
  const second = isOthers ? undefined : nameAt(next);
  if (first.hasLegalForm) return first;
  if (second?.hasLegalForm) return second;
  // A dash parts a name from its address, but with no address after it, it is part of the name.
  return /^ - [^\d,]+$/.test(head.line.text.slice(first.end, head.end)) ? { ...first, end: head.end } : first;
}

/** "Attn" is a line of the recipient's address, which usually begins with the name. */
function attendedHead(text: DocumentText, label: Label<LabelKind>): Span | undefined {
  const block = [label.phrase];
  while (block.length < 6 && label.start === label.phrase.start) {
    const top = block[0] as Phrase;
    const above = stacked(top, -1, 0.7);
    if (!above || !areAligned(above.box, top.box, top.size) || senderAddress(nameAt(above))) break;
    block.unshift(above);
  }
  const below = stacked(label.phrase, 1, 0.7);
  const lines = [...block.slice(0, -1), ...(below && !hasCue(below, 'street') ? [below] : [])];
  return lines.find((phrase) => isNameLike(text, phrase)) ?? headOf(text, label);
}

/** "From" and "Customer" also begin sentences and names, so they need a colon or a phrase to themselves. */
function isHeading(label: Label<LabelKind>): boolean {
  if (means(label, 'attention')) return label.standsAlone;
  const rest = label.line.text.slice(label.end, label.phrase.end);
  const isLong = textOf(label).includes(' ');
  if (!label.standsAlone) return isLong && means(label, 'seller', 'payee') && !/^\p{Ll}/u.test(rest.trim());
  return (
    /^\W*$|^ ?[:/(]/.test(rest) ||
    ((isLong || hasGutterAt(label.phrase, label.end + 1)) && /^ \p{Lu}/u.test(rest))
  );
}

function headOf(text: DocumentText, label: Label<LabelKind>): Span | undefined {
  // A label that ends a sentence has its name under the sentence's beginning.
  const slots = slotsOf(label.standsAlone ? label : { ...label, start: label.phrase.start });
  const named = nameFieldUnder(text, label);
  if (named && slots[0]?.side !== 'inline') return named;
  // In a row of headings, "Customer" is over a number and beside the next heading.
  const isOverCode = slots.some((slot) => slot.side === 'below' && /^[A-Z-]*\d[\w-]*$/.test(textOf(slot)));
  if (isOverCode && label.line.phrases.length > 2 && label.end === label.phrase.end) return undefined;
  const usable = slots.map(pastDepartment).filter((slot) => isNameLike(text, slot));
  const [right, below] = ['right', 'below'].map((side) => usable.find((slot) => slot.side === side));
  return right && below ? rightOrBelow(text, label, right, below) : usable[0];
}

function pastDepartment(slot: Slot): Slot {
  const next =
    isDepartment(slot) || isSalutation(slot) || IBAN.test(textOf(slot)) ? stacked(slot, 1, 0.7) : undefined;
  return next ? { line: next.line, start: next.start, end: next.end, side: slot.side } : slot;
}

/** Under a heading comes the name. Beside it, unless it is close, stands some other block. */
function rightOrBelow(text: DocumentText, label: Label, right: Slot, below: Slot): Slot {
  if (isInList(text, label, right)) return right;
  const isIndented = Math.abs(phraseOf(below).box[0] - label.phrase.box[0]) > 3 * label.phrase.size;
  return isIndented && phraseOf(right).box[0] - label.phrase.box[2] < 10 * label.phrase.size ? right : below;
}

/** Straight over it stand another label and its value, in the same two columns. */
function isInList(text: DocumentText, label: Label, value: Slot): boolean {
  const [overLabel, overValue] = [stacked(label, -1, 0.7), stacked(value, -1, 0.7)];
  if (!overLabel || !overValue || overLabel === overValue || overLabel.line !== overValue.line) return false;
  return text
    .on(overLabel.line)
    .labels.some(({ start, end }) => start === overLabel.start && end >= overLabel.end - 1);
}

/** Forms list a party as fields: "Name: …", "Address: …". */
function nameFieldUnder(text: DocumentText, heading: Label): Span | undefined {
  const { page, index } = heading.line;
  const labels = page.lines.slice(index + 1, index + 5).flatMap((line) => text.on(line).labels);
  const isBanner = heading.line.phrases.length === 1;
  const isUnder = ({ phrase }: Label) =>
    isBanner ? phrase.start === 0 : Math.abs(phrase.box[0] - heading.phrase.box[0]) < 2 * phrase.size;
  const inColumn = labels.filter((label) => label.standsAlone && isUnder(label));
  const first = inColumn.find(
    (label) => means(label, 'name', ...PARTY_LABELS) && /^ ?(?::|\t)/.test(label.line.text.slice(label.end)),
  );
  return first && means(first, 'name') ? slotsOf(first).find((slot) => slot.side !== 'below') : undefined;
}
