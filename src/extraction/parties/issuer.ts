import type { Line, Phrase } from '../../documents/layout/model.js';
import { phraseOf, textOf } from '../../documents/layout/spans.js';
import type { DocumentText } from '../text/document.js';
import { isTillRoll } from './address.js';
import { type Domain, domainsOf, mailboxesOf, matchesDomain } from './domains.js';
import { type Name, nameAt } from './names.js';
import { namesOfDomain, payeesInSentences, printedNames, signedNames } from './printed-names.js';
import { SIGNS, type Sign, signsOfPlace, signsOfWording } from './signs.js';
import { nameIn, type PartyLabel, type Zone } from './zones.js';

export interface Party {
  key: string;
  /** Where it is printed, the fullest form first. */
  names: Name[];
  signs: Set<Sign>;
}

export interface Sides {
  issuer: PartyLabel[];
  /** The recipient's label first. */
  other: PartyLabel[];
}

/** Signs that a recipient's address hardly ever has. */
const ISSUERS_OWN: Sign[] = [
  'namedIssuer',
  'namedPayee',
  'domain',
  'senderLine',
  'signed',
  'mailSender',
  'footer',
  'large',
];
/** Signs that a line is a name of its own, whatever stands over it. */
const OWN_LINE: Sign[] = ['first', 'senderLine', 'namedPayee', 'closing'];
const MOST_DOMAINS = 4;
const SAID_TWICE = 1.5;

export const hasAny = ({ signs }: Party, ...some: Sign[]): boolean => some.some((sign) => signs.has(sign));

export function scoreOf({ signs }: Party): number {
  const sum = [...signs].reduce((score, sign) => score + SIGNS[sign], 0);
  // A legal form and an address both show that it is a name, which says nothing of whose.
  return signs.has('legalForm') && signs.has('address') ? sum - SAID_TWICE : sum;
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
  const parties = withBrandsJoined(
    gathered([
      ...zones.map((zone): Mention => [nameIn(zone), signsOfZone(zone, sides)]),
      ...placedMentions(text, itemLines, others),
      ...payeesInSentences(text).map((name): Mention => [name, ['namedPayee', ...signsOfWording(name)]]),
      ...signedNames(text).map((name): Mention => [name, ['signed', ...signsOfWording(name)]]),
    ]),
  );
  const domains = domainsOf(text, others);
  const mailboxes = mailboxesOf(text, others);
  for (const party of parties) {
    noteDomain(party, domains);
    if (mailboxes.includes(party.key) && !party.signs.has('domain')) party.signs.add('personalDomain');
  }
  parties.push(...ownersOf(text, domains, parties));
  const recipients = zones.filter((zone) => zone.kind === sides.other[0]);
  if (recipients.length > 0) noteLetterhead(parties, recipients);
  else if (!isTillRoll(text, text.pages[0])) addresseeAmong(parties)?.signs.add('addressee');
  return parties.sort((a, b) => scoreOf(b) - scoreOf(a));
}

type Mention = [Name, Sign[]];

function signsOfZone(zone: Zone, sides: Sides): Sign[] {
  if (sides.other.includes(zone.kind)) return ['namedOtherParty'];
  if (zone.kind === 'payee') return ['namedPayee'];
  // Goods are also sent "From" a port.
  const isBare =
    /^from$/i.test(textOf(zone.label)) && zone.phrases.length === 1 && !textOf(zone.head).includes(' ');
  return sides.issuer.includes(zone.kind)
    ? [zone.label.standsAlone && !isBare ? 'namedIssuer' : 'namedPayee']
    : [];
}

function placedMentions(text: DocumentText, itemLines: ReadonlySet<Line>, others: Set<Phrase>): Mention[] {
  let first: Phrase | undefined;
  return printedNames(text, itemLines).map((name) => {
    const phrase = phraseOf(name);
    if (others.has(phrase)) return [name, ['namedOtherParty']];
    const worded = signsOfWording(name);
    // The maker of the software is named in the footer too.
    if (worded.includes('thirdParty')) return [name, name.hasLegalForm ? ['legalForm', ...worded] : worded];
    const signs = [...signsOfPlace(text, name), ...worded];
    first ??= phrase;
    // Of two blocks side by side, neither comes first.
    const isFirst = signs.includes('top') && phrase.box[1] < first.box[1] + first.size;
    return [name, isFirst ? [...signs, 'first'] : signs];
  });
}

function gathered(mentions: Mention[]): Party[] {
  const parties = new Map<string, Party>();
  for (const [name, signs] of mentions) {
    const party = parties.get(name.key) ?? { key: name.key, names: [], signs: new Set() };
    if (party.names.some((other) => other.line.page === name.line.page && other.line !== name.line))
      party.signs.add('repeated');
    party.names.push(name);
    for (const sign of signs) party.signs.add(sign);
    parties.set(name.key, party);
  }
  for (const { names, signs } of parties.values()) {
    if (!signs.has('namedIssuer')) names.sort((a, b) => Number(b.hasLegalForm) - Number(a.hasLegalForm));
    if (OWN_LINE.some((sign) => signs.has(sign))) signs.delete('laterLine');
  }
  return [...parties.values()];
}

/** A logo or a brand is the short form of the company's full name. */
function withBrandsJoined(parties: Party[]): Party[] {
  const companies = parties.filter((party) => hasAny(party, 'legalForm', 'address', 'senderLine'));
  return parties.filter((party) => {
    if (hasAny(party, 'legalForm', 'namedIssuer', 'namedOtherParty') || party.key.length < 3) return true;
    const company = companies.find((other) => other !== party && isShortFor(party, other));
    if (!company) return true;
    for (const sign of party.signs) if (sign !== 'laterLine') company.signs.add(sign);
    company.signs.delete('laterLine');
    return false;
  });
}

/** "Seaview" in large type is also short for "Hotel Seaview". */
function isShortFor(brand: Party, company: Party): boolean {
  const isLogo = brand.signs.has('large') && brand.key.length > 4 && !hasAny(company, 'namedOtherParty');
  return isLogo ? company.key.includes(brand.key) : company.key.startsWith(brand.key);
}

function noteLetterhead(parties: Party[], recipients: Zone[]): void {
  const isAddressed = recipients.some(({ phrases }) => phrases.length > 2);
  for (const { signs } of parties.filter(({ signs }) => signs.has('first') && signs.has('address'))) {
    signs.add('letterhead');
    if (isAddressed && signs.has('contact')) signs.add('ownContact');
  }
}

function noteDomain(party: Party, domains: Domain[]): void {
  const own = domains.filter((domain) => matchesDomain(party.key, domain));
  if (own.length > 0)
    party.signs.add(own.every(({ isPersonal }) => isPersonal) ? 'personalDomain' : 'domain');
}

/** The owners of the domains that fit no name so far. */
function ownersOf(text: DocumentText, domains: Domain[], known: Party[]): Party[] {
  const unowned = domains.filter(
    (domain) =>
      !domain.isPersonal &&
      domain.stem.end - domain.stem.start > 3 &&
      !known.some(({ key }) => matchesDomain(key, domain)),
  );
  return gathered(
    unowned.slice(0, MOST_DOMAINS).map((domain) => {
      const [name] = namesOfDomain(text, domain);
      return name
        ? [name, ['domain', ...signsOfWording(name)]]
        : [nameAt(domain.stem), ['domain', 'onlyInDomain']];
    }),
  );
}

/** The letterhead is above the envelope's window, or level with it on the right, and more often has a tax id. */
function depthOf(party: Party): number {
  if (hasAny(party, 'underSenderLine', 'saluted', 'namedOtherParty')) return Number.MAX_SAFE_INTEGER;
  const { box, size } = phraseOf(party.names[0] as Name);
  return box[1] - box[0] / 50 - (hasAny(party, 'taxId') ? 5 * size : 0);
}

/** Where no label names the recipient, it is the plainest address, if another name can be the issuer's. */
function addresseeAmong(parties: Party[]): Party | undefined {
  const addressed = parties.filter(
    (party) =>
      hasAny(party, 'address', 'underSenderLine') && !hasAny(party, 'laterLine', 'bank', ...ISSUERS_OWN),
  );
  const isRegistered = ({ signs }: Party) =>
    signs.has('legalForm') && signs.has('footer') && signs.has('contact');
  const hasOther =
    addressed.length > 1 ||
    parties.some((party) => isRegistered(party) && !hasAny(party, 'bank', 'thirdParty'));
  const plain = addressed.filter(
    (party) => !hasAny(party, 'contact') && (hasOther || !hasAny(party, 'taxId')),
  );
  const isInHead = ({ names }: Party) => names.some(({ line }) => line.box[1] < 0.45 * line.page.height);
  const [addressee] = plain.filter(isInHead).sort((a, b) => depthOf(b) - depthOf(a));
  const couldIssue = (party: Party) =>
    party !== addressee &&
    hasAny(party, 'address', 'closing', ...ISSUERS_OWN) &&
    (scoreOf(party) > SIGNS.footer || hasAny(party, 'onlyInDomain'));
  return parties.some(couldIssue) ? addressee : undefined;
}
