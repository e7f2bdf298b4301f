import { areAligned } from '../../documents/layout/geometry.js';
import type { PageLayout, Phrase } from '../../documents/layout/model.js';
import { blockFrom, stacked } from '../../documents/layout/neighbours.js';
import { phraseOf, textOf } from '../../documents/layout/spans.js';
import { type DocumentText, hasCue } from '../text/document.js';
import { means } from '../text/lexicon.js';
import { LABELS } from '../vocabulary/lexicons.js';
import type { LabelKind } from '../vocabulary/vocabulary.js';
import { isAddressLine, isNameLike, isSalutation, type Name, nameAt, senderAddress } from './names.js';

/** What speaks for or against a name being the issuer's. Each counts once, however often it holds. */
export const SIGNS = {
  namedIssuer: 10,
  namedPayee: 4,
  namedOtherParty: -10,
  legalForm: 3,
  domain: 4,
  personalDomain: 2,
  senderLine: 3.5,
  signed: 3,
  /** A mail's recipient is printed in the same way, so this confirms nothing. */
  mailSender: 3,
  /** It follows "Kind regards", where an employee's name may stand as well. */
  closing: 2.75,
  footer: 2.5,
  first: 2.5,
  top: 1,
  large: 1.5,
  address: 2,
  contact: 2,
  taxId: 1,
  repeated: 1,
  /** It heads the page with an address, and a label gives the document's recipient another name. */
  letterhead: 1.5,
  /** The letterhead has a mail address or a telephone number, and the recipient has an address of its own. */
  ownContact: 0,
  /** A company's name with its entry in the register. */
  registered: 1.5,
  onlyInDomain: -1.5,
  addressee: -5,
  underSenderLine: -4,
  laterLine: -3,
  slogan: -3,
  /** A title or a name is often repeated in the local script. */
  otherScript: -4,
  introduced: -3,
  bank: -6,
  thirdParty: -7,
  agent: -12,
  person: -3,
  saluted: -4,
} as const;
export type Sign = keyof typeof SIGNS;

const FOOTER_FROM = 0.85;
/** A capital, and then two words or more in lower case. */
const SENTENCE = /^\p{Lu}(?:.*? \p{Ll}{3,}\b){2}/u;
const LATIN = /\p{Script=Latin}/u;
const CONTACT = /@|www\.|\+\d\d|\d{3}[-.]\d{3}[-.]\d{4}|\(\d{3}\) ?\d{3}/;

/** What a name's place, and the lines printed with it, say of it. */
export function signsOfPlace(text: DocumentText, name: Name): Sign[] {
  const phrase = phraseOf(name);
  const block = blockFrom(phrase, 8);
  const { isTop, isLow, isSender, isAddressed } = placeOf(text, name, block);
  const isLarge = isTop && phrase.size > 1.2 * text.bodySize;
  const leadsContacts =
    isLow && name.start === 0 && name.line.phrases.some((each) => givesContact(text, each));
  const isSure = [isAddressed, isSender, name.hasLegalForm, leadsContacts].some(Boolean);
  const hasContact = leadsContacts || (isSure && block.some((each) => givesContact(text, each)));
  return holding([
    ['legalForm', name.hasLegalForm],
    ['senderLine', isSender],
    ['footer', isLow && isSure],
    ['registered', isLow && name.hasLegalForm && block.some((each) => hasCue(each, 'register'))],
    ['top', isTop],
    ['large', isLarge],
    ['address', isAddressed],
    ['contact', hasContact],
    ['taxId', isSure && !hasContact && block.some((each) => hasLabel(text, each, 'vatId', 'taxId'))],
    ['underSenderLine', (isAddressed || (!isLow && block.length > 2)) && isUnderSenderLine(name)],
    ['laterLine', !name.hasLegalForm && !isSender && followsName(text, phrase)],
    [
      'slogan',
      !isSure && (SENTENCE.test(textOf(name)) || (/^\p{Ll}/u.test(phrase.text) && phrase.words.length > 5)),
    ],
    ['person', !name.hasLegalForm && !hasContact && !isLarge && hasCue(name, 'person')],
  ]);
}

function placeOf(text: DocumentText, name: Name, block: Phrase[]) {
  const { start, box } = phraseOf(name);
  const { page, index } = name.line;
  const beginsPhrase = name.start <= start + 2;
  const isSender = senderAddress(name) !== undefined;
  return {
    isSender,
    isAddressed: beginsPhrase && headsAddress(block),
    isTop: page === text.pages[0] && beginsPhrase && (box[1] < 0.16 * page.height || index < 3),
    isLow: box[1] > FOOTER_FROM * page.height || (isSender && name.line === page.lines.at(-1)),
  };
}

function isUnderSenderLine(name: Name): boolean {
  const above = stacked(phraseOf(name), -1, 3);
  return !!above && nameAt(above).key !== name.key && senderAddress(nameAt(above)) !== undefined;
}

/** What the words around a name say of it. */
export function signsOfWording(name: Name): Sign[] {
  const phrase = phraseOf(name);
  const before = { line: name.line, start: phrase.start, end: name.start };
  const above = name.start === phrase.start ? stacked(phrase, -1, 0.7) : undefined;
  const lead = above?.text.endsWith(':') ? above : before;
  const isOwnLabel = LABELS.in(before).some((label) => means(label, 'seller', 'payee', 'name'));
  return holding([
    ['bank', hasCue(name, 'bank') || hasCue(before, 'bank') || /bank\b/i.test(textOf(name))],
    ['thirdParty', hasCue(lead, 'thirdParty')],
    ['agent', hasCue({ ...name, start: name.end, end: phrase.end }, 'agent')],
    ['introduced', /: ?$/.test(textOf(before)) && !isOwnLabel && !hasCue(before, 'register')],
    ['saluted', hasCue({ ...name, start: phrase.start }, 'salutation') || (!!above && isSalutation(above))],
    ['otherScript', !LATIN.test(textOf(name)) && isMostlyLatin(name.line.page)],
    ['signed', /^for $/i.test(textOf(before))],
    ['mailSender', isMailSender(name)],
    ['closing', followsClosing(name)],
  ]);
}

/** "Northwind <billing@northwind.com>", at the head of a printed mail. */
function isMailSender({ line, end }: Name): boolean {
  const mailbox = /^\s<[\w.-]+(?=@)/.exec(line.text.slice(end))?.[0];
  return (
    !!mailbox &&
    line.box[1] < line.page.height / 4 &&
    hasCue({ line, start: end, end: end + mailbox.length }, 'mailbox')
  );
}

/** A signature may take some room between the two. */
function followsClosing(name: Name): boolean {
  const above = stacked(name, -1, 4);
  return !!above && above.words.length <= 4 && hasCue(above, 'closing');
}

const isMostlyLatin = ({ lines }: PageLayout) =>
  lines.filter(({ text }) => LATIN.test(text)).length > 0.8 * lines.length;

const holding = (tests: [Sign, boolean][]) => tests.flatMap(([sign, holds]) => (holds ? sign : []));

/** A line that ends in a colon introduces someone else's address. */
function headsAddress(block: Phrase[]): boolean {
  const next = block.slice(1, 5).find((phrase) => phrase.text.endsWith(':') || isAddressLine(phrase));
  return next !== undefined && isAddressLine(next);
}

/** A trade, a building or a town stands under the name, in type that is no heavier. */
function followsName(text: DocumentText, phrase: Phrase): boolean {
  let above = stacked(phrase, -1, 0.7);
  for (let step = 0; above && step < 3 && areAligned(above.box, phrase.box, phrase.size); step++) {
    if (phrase.size > 1.1 * above.size || (phrase.bold && !above.bold)) return false;
    if (isAddressLine(above) || senderAddress(nameAt(above))) return false;
    if (isNameLike(text, above)) return true;
    above = stacked(above, -1, 0.7);
  }
  return false;
}

function givesContact(text: DocumentText, phrase: Phrase): boolean {
  return CONTACT.test(phrase.text) || hasLabel(text, phrase, 'contact') || hasCue(phrase, 'register');
}

function hasLabel(text: DocumentText, phrase: Phrase, ...kinds: LabelKind[]): boolean {
  return text.on(phrase.line).labels.some((label) => label.phrase === phrase && means(label, ...kinds));
}
