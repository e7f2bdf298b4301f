import type { Line, Phrase } from '../../documents/layout/model.js';
import { blockFrom, stacked } from '../../documents/layout/neighbours.js';
import { phraseOf, textOf } from '../../documents/layout/spans.js';
import { meaningOf } from '../amounts/roles.js';
import { type DocumentText, hasCue } from '../text/document.js';
import { keyOf, means } from '../text/lexicon.js';
import { TITLES } from '../vocabulary/lexicons.js';
import { companiesIn, isAddressLine, isNameLike, isSenderLine, type Name, nameAt } from './names.js';
import type { PartyLabel, Zone } from './zones.js';

/** What speaks for or against a name being the issuer's. Each counts once, however often it holds. */
const SIGNS = {
  namedIssuer: 9,
  namedPayee: 4,
  namedOtherParty: -9,
  legalForm: 3,
  domain: 3.5,
  senderLine: 3.5,
  footer: 2.5,
  first: 2.5,
  top: 1,
  large: 1.5,
  address: 2,
  contact: 2,
  repeated: 1,
  underSenderLine: -4,
  bank: -6,
  thirdParty: -7,
  person: -3,
  saluted: -4,
} as const;
export type Sign = keyof typeof SIGNS;

export interface Party {
  /** Where it is printed, the fullest form first. */
  names: Name[];
  signs: Set<Sign>;
  score: number;
}

export interface Sides {
  issuer: PartyLabel[];
  other: PartyLabel[];
}

const DOMAIN =
  /(?:@ ?|www\.|https?:\/\/(?:www\.)?)((?:[a-z\d-]+\.)+[a-z]{2,})|\b([a-z\d-]{3,}\.(?:com|net|io|org))\b/gi;
const MAIL_PROVIDER =
  /^(?:gmail|googlemail|yahoo|hotmail|outlook|icloud|aol|gmx|web|t-online|example|facebook)\./;
const FOOTER_FROM = 0.85;
const MOST_LINES = 400;

/** The web and mail domains on the document, apart from those in the other party's address. */
export function domainsOf(text: DocumentText, others: ReadonlySet<Phrase>): string[] {
  const phrases = text.outerLines
    .slice(0, MOST_LINES)
    .flatMap((line) => line.phrases)
    .filter((phrase) => !others.has(phrase));
  const domains = phrases.flatMap((phrase) =>
    [...phrase.text.matchAll(DOMAIN)].map((match) => (match[1] ?? match[2] ?? '').toLowerCase()),
  );
  return [...new Set(domains)].filter((domain) => !MAIL_PROVIDER.test(domain));
}

export function matchesDomain(key: string, domain: string): boolean {
  const stems = domain
    .split('.')
    .slice(0, -1)
    .map(keyOf)
    .filter((stem) => stem.length >= 3 && stem !== 'com');
  return stems.some(
    (stem) =>
      key.startsWith(stem) ||
      (key.length >= 3 && stem.startsWith(key)) ||
      (stem.length >= 6 && key.includes(stem)),
  );
}

/** Every name that could be the issuer's, the likeliest first. */
export function rankIssuers(
  text: DocumentText,
  zones: Zone[],
  sides: Sides,
  itemLines: ReadonlySet<Line>,
): Party[] {
  const others = new Set(
    zones.filter((zone) => sides.other.includes(zone.kind)).flatMap((zone) => zone.phrases),
  );
  const parties = new Map<string, Party>();
  const note = (name: Name, signs: Sign[]) => {
    const party = parties.get(name.key) ?? { names: [], signs: new Set(), score: 0 };
    if (party.names.some((other) => other.line.page === name.line.page && other.line !== name.line))
      party.signs.add('repeated');
    party.names.push(name);
    for (const sign of signs) party.signs.add(sign);
    parties.set(name.key, party);
  };
  for (const zone of zones) note(nameIn(zone), signsOfZone(zone, sides));
  let first: Phrase | undefined;
  for (const name of printedNames(text, itemLines)) {
    const isOther = others.has(phraseOf(name));
    const signs: Sign[] = isOther ? ['namedOtherParty'] : signsOfPlace(text, name);
    if (!isOther) first ??= phraseOf(name);
    // Of two blocks side by side, neither comes first.
    const isFirst = signs.includes('top') && first && phraseOf(name).box[1] < first.box[1] + first.size;
    note(name, isFirst ? [...signs, 'first'] : signs);
  }
  return scored([...parties.values()], domainsOf(text, others));
}

/** A block may give a person first and the company under it. */
export function nameIn({ head, phrases }: Zone): Name {
  const first = nameAt(head);
  const second = phrases[1] && nameAt(phrases[1]);
  if (first.hasLegalForm) return first;
  if (second?.hasLegalForm) return second;
  // A dash parts a name from its address, but with no address after it, it is part of the name.
  return /^ - [^\d,]+$/.test(head.line.text.slice(first.end, head.end)) ? { ...first, end: head.end } : first;
}

function signsOfZone(zone: Zone, sides: Sides): Sign[] {
  if (sides.other.includes(zone.kind)) return ['namedOtherParty'];
  if (zone.kind === 'payee') return ['namedPayee'];
  return sides.issuer.includes(zone.kind) ? [zone.label.standsAlone ? 'namedIssuer' : 'namedPayee'] : [];
}

function printedNames(text: DocumentText, itemLines: ReadonlySet<Line>): Name[] {
  const lines = text.outerLines.filter((line) => !itemLines.has(line)).slice(0, MOST_LINES);
  return lines.flatMap((line) =>
    line.phrases.flatMap((phrase) => {
      const companies = companiesIn(phrase);
      if (companies.length > 0 || line.page !== text.pages[0]) return companies;
      return isNameLike(text, phrase) && couldHeadBlock(text, phrase)
        ? nameAt(phrase)
        : beforeTitle(text, phrase);
    }),
  );
}

/** "Northwind Invoice". */
function beforeTitle(text: DocumentText, phrase: Phrase): Name[] {
  const title = TITLES.in(phrase).find((hit) => hit.end === phrase.end && hit.start > phrase.start + 3);
  const before = title && { line: phrase.line, start: phrase.start, end: title.start - 1 };
  return before && phrase.line.index < 3 && isNameLike(text, before) ? [nameAt(before)] : [];
}

/** Not the value of some label, nor a later line of an address. */
function couldHeadBlock(text: DocumentText, phrase: Phrase): boolean {
  const left = phrase.line.phrases[phrase.line.phrases.indexOf(phrase) - 1];
  if (left?.text.endsWith(':') || TITLES.in(phrase).length > 0) return false;
  if (text.on(phrase.line).labels.some((label) => label.start === phrase.start && /\d/.test(phrase.text)))
    return false;
  const right = phrase.line.phrases[phrase.line.phrases.indexOf(phrase) + 1];
  if (right && meaningOf(phrase).purity > 0.2 && text.numbersIn(right).some((number) => number.isMoney))
    return false;
  const above = stacked(phrase, -1, 0.7);
  return (
    !above || above.size < 0.85 * phrase.size || !isAddressLine(above) || isSenderLine(nameAt(above), above)
  );
}

function signsOfPlace(text: DocumentText, name: Name): Sign[] {
  const phrase = phraseOf(name);
  const { page } = name.line;
  const beginsPhrase = name.start <= phrase.start + 2;
  const block = blockFrom(phrase, 8);
  const above = stacked(phrase, -1, 3);
  const before = { line: name.line, start: phrase.start, end: name.start };
  const isAddressed = beginsPhrase && block.slice(1, 4).some(isAddressLine);
  const isSender = isSenderLine(name, phrase);
  const isTop =
    page === text.pages[0] && beginsPhrase && (phrase.box[1] < 0.16 * page.height || name.line.index < 3);
  const isLow = phrase.box[1] > FOOTER_FROM * page.height || (isSender && name.line === page.lines.at(-1));
  const hasContact =
    (isAddressed || isSender || name.hasLegalForm) && block.some((each) => givesContact(text, each));
  const holds: [Sign, boolean][] = [
    ['legalForm', name.hasLegalForm],
    ['senderLine', isSender],
    ['footer', isLow && (name.hasLegalForm || isAddressed || isSender)],
    ['top', isTop],
    ['large', isTop && phrase.size > 1.2 * text.bodySize],
    ['address', isAddressed],
    ['contact', hasContact],
    [
      'underSenderLine',
      isAddressed &&
        above !== undefined &&
        nameAt(above).key !== name.key &&
        isSenderLine(nameAt(above), above),
    ],
    ['bank', hasCue(name, 'bank') || hasCue(before, 'bank') || /bank\b/i.test(textOf(name))],
    ['thirdParty', hasCue(before, 'thirdParty')],
    ['person', !name.hasLegalForm && !hasContact && hasCue(name, 'person')],
    ['saluted', hasCue({ ...name, start: phrase.start }, 'salutation')],
  ];
  return holds.flatMap(([sign, isTrue]) => (isTrue ? sign : []));
}

function givesContact(text: DocumentText, phrase: Phrase): boolean {
  const labels = text.on(phrase.line).labels.filter((label) => label.phrase === phrase);
  return (
    /@|www\.|\+\d\d/.test(phrase.text) ||
    labels.some((label) => means(label, 'contact', 'vatId', 'taxId')) ||
    hasCue(phrase, 'register')
  );
}

function scored(parties: Party[], domains: string[]): Party[] {
  const keyOfParty = (party: Party) => party.names[0]?.key ?? '';
  const companies = parties.filter(({ signs }) => signs.has('legalForm') || signs.has('address'));
  const kept = parties.filter((party) => {
    // A logo or a brand is the short form of the company's full name.
    const isBrand =
      !party.signs.has('legalForm') &&
      !party.signs.has('namedIssuer') &&
      !party.signs.has('namedOtherParty') &&
      keyOfParty(party).length >= 3;
    const company = isBrand
      ? companies.find((other) => other !== party && keyOfParty(other).startsWith(keyOfParty(party)))
      : undefined;
    for (const sign of company ? party.signs : []) company?.signs.add(sign);
    return !company;
  });
  for (const party of kept) {
    if (domains.some((domain) => matchesDomain(keyOfParty(party), domain))) party.signs.add('domain');
    party.score = [...party.signs].reduce((sum, sign) => sum + SIGNS[sign], 0);
    if (!party.signs.has('namedIssuer'))
      party.names.sort((a, b) => Number(b.hasLegalForm) - Number(a.hasLegalForm));
  }
  return kept.sort((a, b) => b.score - a.score);
}
