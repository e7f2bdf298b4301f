/** A page, or a piece of a very long one, as a model is given it. */
export interface Passage {
  number: number;
  text: string;
  /** How to turn its picture upright. Null if there is nothing to draw, as with a worksheet. */
  rotation: number | null;
}

/** The answer is the limit and not the question: as JSON, a table takes several times its printed length. */
const PART_CHARACTERS = 12_000;
/** More pictures of scans than this outgrow the size that providers allow a request. */
export const PART_PAGES = 8;

export function textOfPassages(passages: Passage[]): string {
  return passages.map(({ number, text }) => `<page number="${number}">\n${text}\n</page>`).join('\n');
}

/** Runs of whole pages that one question can hold. Only a page that is too long by itself is cut, between lines. */
export function partsOf(passages: Passage[]): Passage[][] {
  return packed(passages.flatMap(piecesOf), ({ text }) => text.length, PART_PAGES);
}

function piecesOf(passage: Passage): Passage[] {
  const lines = passage.text.split('\n');
  const pieces = packed(lines, (line) => line.length + 1, Number.POSITIVE_INFINITY);
  if (pieces.length === 1) return [passage];
  // A worksheet's rows mean nothing without its headings.
  const headings = passage.rotation === null ? lines.filter((line) => line.includes('\t')).slice(0, 1) : [];
  // With a picture of the whole page, each piece would give all of the page's rows.
  return pieces.map((piece, at) => ({
    number: passage.number,
    text: (at === 0 ? piece : [...headings, ...piece]).join('\n'),
    rotation: null,
  }));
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
