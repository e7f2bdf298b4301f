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
  return byPageCount(page, open) ?? (hasHead(page) ? byHead(page, open) : byOtherSigns(page, open));
}

/** Gives nothing where no printed "page 2 of 3" bears on this page. */
function byPageCount(page: Signs, open: Signs[]): boolean | undefined {
  const { mark } = page;
  const before = open.at(-1)?.mark;
  if (mark) {
    if (mark.page === 1) return true;
    const isNext = mark.page === (before?.page ?? open.length) + 1 && mark.of === (before ?? mark).of;
    return !isNext && differs('number', page, open) && !namesOpenNumber(page, open);
  }
  const isAwaited = before?.of !== undefined && before.page < before.of;
  return isAwaited ? differs('number', page, open) && hasHead(page) : undefined;
}

function byHead(page: Signs, open: Signs[]): boolean {
  if (isCountedOut(open) || differs('number', page, open) || differs('kind', page, open)) return true;
  if (!namesOpenNumber(page, open))
    return isSummedUp(open) || page.number !== undefined || hasOtherIssuer(page, open);
  // Many documents repeat their head on each page. With the same number it takes a whole new opening.
  const isLater = isSummedUp(open) && differs('date', page, open);
  return page.hasAddressee && (isLater || hasOtherIssuer(page, open));
}

/** Terms, annexes and the rest of a table stay with their document, so without a head it takes more than one sign. */
function byOtherSigns(page: Signs, open: Signs[]): boolean {
  if (namesOpenNumber(page, open)) return false;
  if (differs('number', page, open)) return page.kind !== undefined || (isSummedUp(open) && page.hasTotal);
  if ([page.hasTotal, page.date, page.kind].filter(Boolean).length < 2) return false;
  return (
    differs('kind', page, open) || isCountedOut(open) || (isSummedUp(open) && hasOtherIssuer(page, open))
  );
}

function differs(sign: 'number' | 'kind' | 'date', page: Signs, open: Signs[]): boolean {
  const earlier = open.find((each) => each[sign])?.[sign];
  return earlier !== undefined && page[sign] !== undefined && page[sign] !== earlier;
}

function namesOpenNumber(page: Signs, open: Signs[]): boolean {
  const number = open.find((earlier) => earlier.number)?.number ?? '';
  return page.number === number || (number.length >= TELLING_LENGTH && page.print.includes(number));
}

const isCountedOut = (open: Signs[]) => open.at(-1)?.mark?.of !== undefined;
const isSummedUp = (open: Signs[]) => isCountedOut(open) || open.some(({ hasTotal }) => hasTotal);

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
