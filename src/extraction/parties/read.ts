import { median } from '../../documents/layout/geometry.js';
import type { Line, Span } from '../../documents/layout/model.js';
import { blockFrom, stacked } from '../../documents/layout/neighbours.js';
import { byPosition, phraseOf, textOf } from '../../documents/layout/spans.js';
import { scanDoubt } from '../fields/candidates.js';
import { Finding } from '../findings.js';
import { type DocumentText, wholeLine } from '../text/document.js';
import { keyOf } from '../text/lexicon.js';
import { LABELS, TITLES } from '../vocabulary/lexicons.js';
import { readAddress } from './address.js';
import {
  domainsOf,
  matchesDomain,
  nameIn,
  type Party,
  rankIssuers,
  type Sides,
  type Sign,
} from './issuer.js';
import type { Name } from './names.js';
import { readVendorTaxId } from './tax-id.js';
import { findZones, type PartyLabel, type Zone } from './zones.js';

export interface Parties {
  vendorName: Finding<string> | undefined;
  buyerName: Finding<string> | undefined;
  address: Finding<string> | undefined;
  vendorTaxId: Finding<string> | undefined;
  /** The issuer's web and mail domains. */
  domains: string[];
}

const FROM_VENDOR: Sides = { issuer: ['seller'], other: ['buyer', 'shipTo'] };
const FROM_BUYER: Sides = { issuer: [], other: ['seller'] };
const LEAST_SCORE = 2.5;
const CLEAR_LEAD = 4;
/** Signs that only the issuer's name has. Two of them, or one with a legal form, confirm it. */
const TELLING: Sign[] = ['namedPayee', 'domain', 'senderLine', 'footer'];

/** An order is issued by the buyer, and every other document by the vendor. */
export function readParties(text: DocumentText, isOrder: boolean, itemLines: ReadonlySet<Line>): Parties {
  const zones = findZones(text)
    .filter((zone) => !itemLines.has(zone.label.line))
    .map((zone) => (isOrder ? asOnOrder(zone) : asOnInvoice(zone, itemLines)));
  const sides = isOrder ? FROM_BUYER : FROM_VENDOR;
  const ranked = rankIssuers(text, zones, sides, itemLines);
  const [issuer] = ranked.filter((party) => party.score >= LEAST_SCORE);
  const issuerName =
    issuer &&
    nameFinding(issuer.names[0] as Name, issuerDoubt(issuer, ranked.slice(1)) ?? scanDoubt(issuer.names));
  const recipient = recipientOf(
    zones,
    sides.other,
    ranked.filter((party) => party !== issuer),
  );
  const recipientName =
    recipient && nameFinding(recipient.name, recipient.doubt ?? scanDoubt([recipient.name]));
  const [issuers, recipients] = [issuer?.names ?? [], recipient ? [recipient.name] : []];
  const [vendor, buyer] = isOrder ? [recipients, issuers] : [issuers, recipients];
  const blocksOf = (names: Name[]) => names.slice(0, 6).flatMap((name) => blockFrom(phraseOf(name), 9));
  const vendorBlocks = new Set(blocksOf(vendor));
  const zoned = zones
    .filter((zone) => zone.kind === 'buyer' || zone.kind === 'shipTo')
    .flatMap((zone) => zone.phrases);
  const buyerBlocks = new Set([...zoned, ...blocksOf(buyer)]);
  return {
    vendorName: isOrder ? recipientName : issuerName,
    buyerName: isOrder ? issuerName : recipientName,
    address: vendor
      .slice(0, 3)
      .map((name) => readAddress(text, name))
      .find(Boolean),
    vendorTaxId: readVendorTaxId(text, { buyer: buyerBlocks, vendor: vendorBlocks }),
    domains: domainsOf(text, buyerBlocks).filter((domain) =>
      vendor.some(({ key }) => matchesDomain(key, domain)),
    ),
  };
}

/** An order is sent "To" the vendor. */
function asOnOrder(zone: Zone): Zone {
  const label = textOf(zone.label).toLowerCase();
  if (label === 'from') return { ...zone, kind: 'buyer' };
  return label === 'to' || label === 'issued to' ? { ...zone, kind: 'seller' } : zone;
}

/** Under the items, a bare "To" is on the slip that is sent back with the payment. */
function asOnInvoice(zone: Zone, itemLines: ReadonlySet<Line>): Zone {
  const [item] = itemLines;
  const isBelow = item && byPosition(zone.label, wholeLine(item)) > 0;
  return isBelow && textOf(zone.label).toLowerCase() === 'to' ? { ...zone, kind: 'payee' } : zone;
}

function nameFinding(name: Name, doubt: string | undefined): Finding<string> {
  const spans = [...firstHalfOf(name), name, ...secondHalfOf(name)];
  const value = spans.map(textOf).join(' ').replaceAll('\t', ' ');
  return new Finding(
    value,
    spans,
    spans.length > 1 ? (doubt ?? 'The name seems to run over two lines.') : doubt,
  );
}

/** A long name in capitals may wrap, which leaves one word and the legal form on its second line. */
function firstHalfOf(name: Name): Span[] {
  const phrase = phraseOf(name);
  const isTail = /^(?:& )?\p{Lu}+[ ,]+\p{Lu}{2,4}\b\W*\p{Lu}{0,4}\W*$/u.test(textOf(name));
  const above =
    name.hasLegalForm && isTail && name.start === phrase.start ? stacked(name, -1, 0.9) : undefined;
  if (!above || Math.abs(above.size - phrase.size) > 0.15 * phrase.size) return [];
  const isName =
    /^[\p{Lu}&' ]{6,}$/u.test(above.text) && TITLES.in(above).length + LABELS.in(above).length === 0;
  return isName && !keyOf(above.text).includes(name.key) ? [above] : [];
}

/** A name in display type wraps in a narrow column, and what follows in the same type is the rest of it. */
function secondHalfOf(name: Name): Span[] {
  const phrase = phraseOf(name);
  const below = name.hasLegalForm || name.end < phrase.end ? undefined : stacked(name, 1, 0.3);
  if (!below || Math.abs(below.size - phrase.size) > 0.02 * phrase.size) return [];
  const isDisplay = phrase.size > 1.3 * median(name.line.page.lines.map(({ size }) => size));
  const isName =
    /^[\p{L}&' .-]+$/u.test(below.text) && TITLES.in(below).length + LABELS.in(below).length === 0;
  return isDisplay && isName && below.words.length <= 3 ? [below] : [];
}

/** A group of companies, a marketplace or a brand puts more than one name on an invoice. */
function isRival(other: Party, { signs, score }: Party): boolean {
  if (score - other.score < CLEAR_LEAD) return true;
  if (other.signs.has('namedOtherParty') || signs.has('namedIssuer')) return false;
  const isBrand = other.signs.has('domain') && other.signs.has('top');
  return (
    isBrand ||
    (other.signs.has('legalForm') &&
      TELLING.some((sign) => other.signs.has(sign)) &&
      other.score > LEAST_SCORE)
  );
}

function issuerDoubt(issuer: Party, others: Party[]): string | undefined {
  const { signs } = issuer;
  const rival = others.find((other) => isRival(other, issuer));
  if (rival) return `The issuer could also be "${textOf(rival.names[0] as Name)}".`;
  const telling = TELLING.filter((sign) => signs.has(sign)).length + Number(signs.has('legalForm'));
  const isNamed = signs.has('namedIssuer') && (telling > 0 || signs.has('address'));
  const isConfirmed = (isNamed || telling >= 2) && !signs.has('namedOtherParty');
  return isConfirmed ? undefined : 'Nothing but its place on the page says that this is the issuer.';
}

function recipientOf(
  zones: Zone[],
  kinds: PartyLabel[],
  others: Party[],
): { name: Name; doubt?: string } | undefined {
  const named = zones.find((zone) => zone.kind === kinds[0]);
  if (named) return { name: nameIn(named) };
  const addressed = others.filter(
    ({ signs }) => signs.has('address') && !signs.has('footer') && !signs.has('bank'),
  );
  const party = addressed.find(({ signs }) => signs.has('underSenderLine')) ?? addressed[0];
  const shipTo = zones.find((zone) => kinds.includes(zone.kind));
  const name = party?.names[0] ?? (shipTo && nameIn(shipTo));
  return name && { name, doubt: 'No label says that the document is addressed to this name.' };
}
