/** A page, or a piece of a very long one, as a model is given it. */
export interface Sheet {
  number: number;
  text: string;
  /** How to turn its picture upright. Null if there is nothing to draw, as with a worksheet. */
  rotation: number | null;
}

/** The answer is the limit and not the question: as JSON, a table takes several times its printed length. */
const PART_CHARACTERS = 12_000;
/** More pictures of scans than this outgrow the size that providers allow a request. */
export const PART_PAGES = 8;

export function textOfSheets(sheets: Sheet[]): string {
  return sheets.map(({ number, text }) => `<page number="${number}">\n${text}\n</page>`).join('\n');
}

/** Runs of whole pages that one question can hold. Only a page that is too long by itself is cut, between lines. */
export function partsOf(sheets: Sheet[]): Sheet[][] {
  return packed(sheets.flatMap(piecesOf), ({ text }) => text.length, PART_PAGES);
}

function piecesOf(sheet: Sheet): Sheet[] {
  const pieces = packed(sheet.text.split('\n'), (line) => line.length + 1, Number.POSITIVE_INFINITY);
  if (pieces.length === 1) return [sheet];
  // With a picture of the whole page, each piece would give all of the page's rows.
  return pieces.map((lines) => ({ ...sheet, text: lines.join('\n'), rotation: null }));
}

function packed<Item>(items: Item[], lengthOf: (item: Item) => number, mostItems: number): Item[][] {
  const groups: Item[][] = [];
  let length = 0;
  for (const item of items) {
    const last = groups.at(-1);
    length += lengthOf(item);
    if (last && last.length < mostItems && length <= PART_CHARACTERS) {
      last.push(item);
    } else {
      groups.push([item]);
      length = lengthOf(item);
    }
  }
  return groups;
}
