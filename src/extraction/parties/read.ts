import type { Line } from '../../documents/layout/model.js';
import { blockFrom } from '../../documents/layout/neighbours.js';
import { byPosition, phraseOf, textOf } from '../../documents/layout/spans.js';
import { scanDoubt } from '../fields/candidates.js';
import { Finding } from '../findings.js';
import { type DocumentText, wholeLine } from '../text/document.js';
import { means } from '../text/lexicon.js';
import { yesOrNo } from '../text/ticks.js';
import { CUES } from '../vocabulary/lexicons.js';
import { readAddress } from './address.js';
import { domainsOf, matchesDomain } from './domains.js';
import { hasAny, type Party, rankIssuers, type Sides, scoreOf } from './issuer.js';
import type { Name } from './names.js';
import type { Sign } from './signs.js';
import { readVendorTaxId } from './tax-id.js';
import { withOtherHalf } from './wrapped-names.js';
import { findZones, nameIn, type PartyLabel, type Zone } from './zones.js';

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
const LEAST_SCORE = 2;
const CLEAR_LEAD = 4;
const SELF_BILLED = 'The invoice seems to be self-billed, so its issuer is taken for the buyer.';
const UNLABELLED = 'No label says that the document is addressed to this name.';
/** Signs that only the issuer's name has. Two of them, or one with a legal form, confirm it. */
const TELLING: Sign[] = ['namedPayee', 'domain', 'senderLine', 'footer', 'signed'];

/** An order is issued by the buyer, and so is an invoice that says it is self-billed. */
export function readParties(text: DocumentText, isOrder: boolean, itemLines: ReadonlySet<Line>): Parties {
  const isSelfBilled = !isOrder && text.pages[0]?.lines.some(saysSelfBilled);
  if (!isSelfBilled) return partiesOf(text, isOrder, itemLines);
  const { vendorName, buyerName, ...rest } = partiesOf(text, true, itemLines);
  return {
    ...rest,
    vendorName: vendorName?.doubted(SELF_BILLED),
    buyerName: buyerName?.doubted(SELF_BILLED),
    vendorTaxId: rest.vendorTaxId?.doubted(SELF_BILLED),
  };
}

/** A form may print the question, and answer it with no. */
function saysSelfBilled(line: Line): boolean {
  const cue = CUES.in(wholeLine(line)).find((hit) => means(hit, 'selfBilling'));
  return cue !== undefined && yesOrNo(/\p{L}+(?=\t|$)/u.exec(line.text.slice(cue.end))?.[0] ?? '') !== false;
}

function partiesOf(text: DocumentText, isOrder: boolean, itemLines: ReadonlySet<Line>): Parties {
  const zones = findZones(text)
    .filter((zone) => !itemLines.has(zone.label.line))
    .map((zone) => (isOrder ? asOnOrder(zone) : asOnInvoice(zone, itemLines)));
  const sides = isOrder ? FROM_BUYER : FROM_VENDOR;
  const ranked = rankIssuers(text, zones, sides, itemLines);
  const [issuer] = ranked.filter((party) => scoreOf(party) >= LEAST_SCORE);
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
  const domains = domainsOf(text, buyerBlocks).filter((domain) =>
    vendor.some(({ key }) => matchesDomain(key, domain)),
  );
  return {
    vendorName: isOrder ? recipientName : issuerName,
    buyerName: isOrder ? issuerName : recipientName,
    address: vendor
      .slice(0, 3)
      .map((name) => readAddress(text, name))
      .find(Boolean),
    vendorTaxId: readVendorTaxId(text, { buyer: buyerBlocks, vendor: vendorBlocks }),
    domains: [...new Set(domains.map(({ host }) => host))],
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
  const spans = withOtherHalf(name);
  const value = spans.map(textOf).join(' ').replaceAll('\t', ' ');
  return new Finding(
    value,
    spans,
    spans.length > 1 ? (doubt ?? 'The name seems to run over two lines.') : doubt,
  );
}

/** A group of companies, a marketplace or a brand puts more than one name on an invoice. */
function isRival(other: Party, issuer: Party): boolean {
  if (scoreOf(issuer) - scoreOf(other) < CLEAR_LEAD) return true;
  if (other.signs.has('namedIssuer') && !issuer.signs.has('namedIssuer') && !other.key.startsWith(issuer.key))
    return true;
  if (hasAny(other, 'namedOtherParty', 'thirdParty', 'bank', 'introduced') || issuer.signs.has('namedIssuer'))
    return false;
  const isBrand = other.signs.has('top') && hasAny(other, 'domain', 'large') && scoreOf(other) > LEAST_SCORE;
  return (
    isBrand || (other.signs.has('legalForm') && hasAny(other, ...TELLING) && scoreOf(other) > LEAST_SCORE)
  );
}

function issuerDoubt(issuer: Party, others: Party[]): string | undefined {
  const { signs } = issuer;
  const rival = others.find((other) => isRival(other, issuer));
  if (rival) return `The issuer could also be "${textOf(rival.names[0] as Name)}".`;
  // In the letterhead, any mail address or telephone number is the issuer's.
  const hasOwnMail = signs.has('letterhead') && hasAny(issuer, 'personalDomain', 'ownContact');
  const telling =
    TELLING.filter((sign) => signs.has(sign)).length + Number(signs.has('legalForm')) + Number(hasOwnMail);
  const isNamed = signs.has('namedIssuer') && (telling > 0 || signs.has('address'));
  // Money is also paid to factors, payment services and parent companies.
  const isOnlyPaid = signs.has('namedPayee') && telling === 2 && signs.has('legalForm') && !signs.has('top');
  const isConfirmed =
    (isNamed || (telling >= 2 && !isOnlyPaid)) &&
    !hasAny(issuer, 'namedOtherParty', 'introduced', 'thirdParty');
  if (signs.has('onlyInDomain')) return 'No name is printed as text: this is from a web or mail address.';
  return isConfirmed ? undefined : 'Nothing but its place on the page says that this is the issuer.';
}

function recipientOf(
  zones: Zone[],
  kinds: PartyLabel[],
  others: Party[],
): { name: Name; doubt: string | undefined } | undefined {
  const labelled = zones.filter((zone) => zone.kind === kinds[0]);
  const named = labelled.find((zone) => !zone.isWeak) ?? labelled[0];
  if (named) return { name: nameIn(named), doubt: named.isWeak ? UNLABELLED : undefined };
  const addressed = others.filter(
    (party) => hasAny(party, 'address', 'underSenderLine') && !hasAny(party, 'footer', 'bank', 'laterLine'),
  );
  const party = addressed.find((each) => hasAny(each, 'addressee', 'underSenderLine')) ?? addressed[0];
  const shipTo = zones.find((zone) => kinds.includes(zone.kind));
  const name = party?.names[0] ?? (shipTo && nameIn(shipTo));
  return name && { name, doubt: UNLABELLED };
}
