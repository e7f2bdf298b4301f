import type { Page, Word } from '../model.js';
import { UNMAPPED } from './glyphs.js';
import type { PdfPage } from './page.js';

/** A fax header or a "received" stamp on a scan has fewer words than this, and an invoice on a letterhead has more. */
const STAMP_WORDS = 30;
const SCAN_SHARE = 0.4;
const LOST_WORDS = 5;

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

/** A font with a wrong character map gives symbols, or letters that spell nothing in any language. */
function isGibberish(text: string): boolean {
  const symbols = count(text, /[!"#$%&'()<>?@[\\\]^`{}~\u00a1-\u00bf]/g);
  if (symbols > 20 && symbols > count(text, /[\p{L}\p{N}]/gu) / 2) return true;
  const words = text.match(/(?<!\S)[A-Za-z]{5,}(?!\S)/g) ?? [];
  const unspeakable = words.filter((word) => !/[aeiouy]/i.test(word) || count(word, /[a-z][A-Z]/g) > 1);
  return words.length >= 10 && unspeakable.length > words.length / 4;
}

function isGarbage(words: Word[]): boolean {
  // One broken font is enough, since it may be the one that the amounts are in.
  if (words.filter((word) => word.text.includes(UNMAPPED + UNMAPPED)).length >= LOST_WORDS) return true;
  const text = words.map((word) => word.text).join(' ');
  // Icons and barcodes live in the private use area, so a few of those mean nothing.
  return (
    count(text, /\ufffd/g) > text.length / 10 ||
    count(text, /\p{Co}/gu) > text.length / 3 ||
    isGibberish(text)
  );
}

export function judgeTextLayer(words: Word[], page: PdfPage): Pick<Page, 'textLayer' | 'blank'> {
  if (words.length === 0) return page.isEmpty ? { blank: true } : { textLayer: 'missing' };
  if (isGarbage(words)) return { textLayer: 'garbage' };
  return words.length < STAMP_WORDS && page.pictureShare() > SCAN_SHARE ? { textLayer: 'missing' } : {};
}
