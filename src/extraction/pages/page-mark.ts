import type { Line, Phrase } from '../../documents/layout/model.js';
import { type DocumentText, wholeLine } from '../text/document.js';
import { means } from '../text/lexicon.js';
import { CUES } from '../vocabulary/lexicons.js';

/** What a page says of its own place: "Page 2 of 3". */
export interface PageMark {
  page: number;
  of: number | undefined;
}

/** "Of" in English, German, French, Dutch, Spanish and Portuguese, and Italian. */
const OF = String.raw`(?:\/|of|von|sur|van|de|di)`;
/** OCR takes a lone 1 for a letter. */
const COUNT = String.raw`(\d{1,3}|[Il|](?!\p{L}))`;
const AFTER_WORD = new RegExp(
  String.raw`^[\s.:]*(?:n[or°º]?\.?\s*)?${COUNT}(?:\s*${OF}\s*${COUNT})?(?![.,/-]?\d)`,
  'iu',
);
const BARE = new RegExp(String.raw`^(\d{1,2}) ?${OF} ?(\d{1,2})$|^[-–] ?(\d{1,2}) ?[-–]$`, 'i');
/** The share of a page's height, at its top and at its foot, in which a count needs no word before it. */
const MARGIN = 0.1;
const MOST_WORDS_BEFORE = 1;

export function pageMarkOf(text: DocumentText): PageMark | undefined {
  const worded = text.lines.flatMap(wordedMarks);
  const bare = text.lines.filter(isInMargin).flatMap((line) => line.phrases.flatMap(bareMark));
  return worded.find(({ of }) => of !== undefined) ?? worded[0] ?? bare[0];
}

function wordedMarks(line: Line): PageMark[] {
  return CUES.in(wholeLine(line)).flatMap((word) => {
    const [count, page, of] = (means(word, 'page') && AFTER_WORD.exec(line.text.slice(word.end))) || [];
    if (count === undefined) return [];
    // "Continued on page 2" and "see page 3 of 4" speak of other pages.
    const before = /[\p{L} ]*$/u.exec(line.text.slice(0, word.start))?.[0].match(/\p{L}+/gu) ?? [];
    const isInSentence =
      before.length > (of === undefined ? 0 : MOST_WORDS_BEFORE) && /^\p{Ll}/u.test(before.at(-1) ?? '');
    const isPointer = of === undefined && before.length > 0;
    return isInSentence || isPointer ? [] : markOf(page, of);
  });
}

function bareMark({ text }: Phrase): PageMark[] {
  const [, page, of, dashed] = BARE.exec(text) ?? [];
  // "01/26" is a month.
  return /^0/.test(page ?? '') ? [] : markOf(page ?? dashed, of);
}

function markOf(printedPage: string | undefined, printedOf: string | undefined): PageMark[] {
  const [page, of] = [printedPage, printedOf].map((count) => count && Number(count.replace(/\D/, '1')));
  return page && (!of || page <= of) ? [{ page, of: of || undefined }] : [];
}

function isInMargin({ box, page }: Line): boolean {
  return box[3] < MARGIN * page.height || box[1] > (1 - MARGIN) * page.height;
}
