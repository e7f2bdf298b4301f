import { findTitles, readDocumentType } from '../fields/title.js';
import { fold } from '../text/lexicon.js';
import type { Sheet } from './sheet.js';

/** What a page is compared by. Numbers are left out, since they differ between any two documents. */
export interface Profile {
  /** The kind of document that its title names. */
  kind: string | undefined;
  /** Large type counts for more. The weights' squares add up to 1. */
  words: Map<string, number>;
}

const HEAVIEST_WORD = 3;

export function profileOf(sheet: Sheet): Profile {
  const text = sheet.layOut();
  const phrases = text.lines.flatMap((line) => line.phrases);
  const words = new Map<string, number>();
  for (const phrase of phrases.length > 0 ? phrases : [{ text: sheet.text, size: 0 }]) {
    const weight = Math.min(HEAVIEST_WORD, Math.max(1, phrase.size / text.bodySize || 1) ** 2);
    for (const word of fold(phrase.text).match(/\p{L}{2,}/gu) ?? [])
      words.set(word, Math.max(weight, words.get(word) ?? 0));
  }
  const length = Math.sqrt([...words.values()].reduce((sum, weight) => sum + weight ** 2, 0));
  for (const [word, weight] of words) words.set(word, weight / length);
  const title = readDocumentType(findTitles(text), 'other');
  return { kind: title.spans.length > 0 && title.value !== 'other' ? title.value : undefined, words };
}

/**
 * From 0 to 1. One supplier's invoice and packing slip share more words than two suppliers' invoices do, so where
 * both pages have a title, that makes half of it.
 */
export function likeness(page: Profile, sample: Profile): number {
  let shared = 0;
  for (const [word, weight] of page.words) shared += weight * (sample.words.get(word) ?? 0);
  return page.kind && sample.kind ? (shared + Number(page.kind === sample.kind)) / 2 : shared;
}
