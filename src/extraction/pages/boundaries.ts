import type { Sheet } from './sheet.js';
import { type Signs, signsOf } from './signs.js';

/** A shorter number turns up on any page by chance. */
const TELLING_LENGTH = 4;

/** The pages on which a new document begins. A page with no text stays with the one before it. */
export function firstPages(sheets: Sheet[]): Set<number> {
  const firsts = new Set<number>();
  let open: Signs[] = [];
  for (const page of withMarksCountedBack(sheets.flatMap((sheet) => signsOf(sheet) ?? []))) {
    if (open.length > 0 && beginsAnother(page, open)) {
      firsts.add(page.page);
      open = [];
    }
    open.push(page);
  }
  return firsts;
}

/** Letters often print no count on their first page, but the page before "page 2" is page 1. */
function withMarksCountedBack(pages: Signs[]): Signs[] {
  return pages.map((page, at) => {
    const next = pages[at + 1]?.mark;
    const isFirst = !page.mark && next?.page === 2 && pages[at - 1]?.mark?.page !== 1;
    return isFirst ? { ...page, mark: { page: 1, of: next.of } } : page;
  });
}

/** `open` holds the pages of the document so far. The surest signs are asked first. */
function beginsAnother(page: Signs, open: Signs[]): boolean {
  const { mark } = page;
  const before = open.at(-1)?.mark;
  if (mark?.page === 1) return true;
  if (mark && mark.page === (before?.page ?? open.length) + 1 && mark.of === (before ?? mark).of) return false;

  const differs = (sign: 'number' | 'kind' | 'date') => {
    const earlier = open.find((each) => each[sign])?.[sign];
    return earlier !== undefined && page[sign] !== undefined && page[sign] !== earlier;
  };
  const number = open.find((earlier) => earlier.number)?.number ?? '';
  const namesIt = page.number === number || (number.length >= TELLING_LENGTH && page.print.includes(number));
  if (mark) return differs('number') && !namesIt;
  if (before?.of !== undefined && before.page < before.of) return differs('number') && hasHead(page);

  const isCountedOut = before?.of !== undefined;
  const isSummedUp = isCountedOut || open.some(({ hasTotal }) => hasTotal);
  if (hasHead(page)) {
    if (isCountedOut || differs('number') || differs('kind')) return true;
    if (!namesIt) return isSummedUp || page.number !== undefined || hasOtherIssuer(page, open);
    // Many documents repeat their head on each page. With the same number it takes a whole new opening.
    return page.hasAddressee && (hasOtherIssuer(page, open) || (isSummedUp && differs('date')));
  }
  // Terms, annexes and the rest of a table stay with their document, so without a head it takes more than one sign.
  if (namesIt) return false;
  if (differs('number')) return page.kind !== undefined || (isSummedUp && page.hasTotal);
  const standsAlone = [page.hasTotal, page.date, page.kind].filter(Boolean).length >= 2;
  return standsAlone && (differs('kind') || (isSummedUp && (isCountedOut || hasOtherIssuer(page, open))));
}

/** Whether the page has most of what a document opens with. */
function hasHead({ kind, number, date, hasAddressee }: Signs): boolean {
  return [kind, number, date, hasAddressee].filter(Boolean).length >= 3;
}

function hasOtherIssuer(page: Signs, open: Signs[]): boolean {
  const keysOf = ({ issuer, issuerKeys }: Signs) => (issuer ? [issuer, ...issuerKeys] : issuerKeys);
  const [own, earlier] = [keysOf(page), open.flatMap(keysOf)];
  if (own.length === 0 || earlier.length === 0) return false;
  const isShared =
    earlier.some((key) => page.print.includes(key)) ||
    own.some((key) => open.some(({ print }) => print.includes(key)));
  return !isShared;
}
