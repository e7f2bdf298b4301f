import { RE2JS } from 're2js';
import { fold } from '../text/lexicon.js';
import { pagesIn } from './ranges.js';
import type { Sheet } from './sheet.js';

/** A page meets these if it meets each that is given. */
export interface Conditions {
  pages?: string | number | undefined;
  contains?: string | undefined;
  matches?: string | undefined;
  blank?: boolean | undefined;
}

const plain = (text: string) => fold(text).replace(/\s+/g, ' ').trim();

/** Letter case, accents and line breaks do not count, since OCR and wrapping change them. */
export function containsText(sheet: Sheet, wanted: string): boolean {
  return plain(sheet.text).includes(plain(wanted));
}

export function compilePattern(source: string): RE2JS {
  return RE2JS.compile(RE2JS.translateRegExp(source), RE2JS.MULTILINE);
}

export function pagesMeeting(sheets: Sheet[], { pages, contains, matches, blank }: Conditions): number[] {
  const numbers = sheets.map(({ number }) => number);
  const placed = new Set(pages === undefined ? numbers : pagesIn(pages, numbers));
  const pattern = matches === undefined ? undefined : compilePattern(matches);
  return sheets
    .filter(({ number }) => placed.has(number))
    .filter((sheet) => blank === undefined || sheet.isBlank === blank)
    .filter((sheet) => contains === undefined || containsText(sheet, contains))
    .filter((sheet) => pattern?.matcher(sheet.text).find() ?? true)
    .map(({ number }) => number);
}
