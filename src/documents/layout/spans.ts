import type { Box } from '../model.js';
import { boxAround } from './geometry.js';
import type { Phrase, PlacedWord, Span } from './model.js';

export const textOf = (span: Span): string => span.line.text.slice(span.start, span.end);

export function wordsOf(span: Span): PlacedWord[] {
  const words: PlacedWord[] = [];
  for (const phrase of span.line.phrases) {
    if (phrase.end <= span.start || phrase.start >= span.end) continue;
    for (const word of phrase.words) {
      if (word.start < span.end && word.start + word.text.length > span.start) words.push(word);
    }
  }
  return words;
}

export const boxOf = (span: Span): Box => boxAround(wordsOf(span));

/** The phrase in which a span begins. */
export function phraseOf(span: Span): Phrase {
  const { phrases } = span.line;
  return phrases.find((phrase) => phrase.end > span.start) ?? (phrases.at(-1) as Phrase);
}

export function overlaps(a: Span, b: Span): boolean {
  return a.line === b.line && a.start < b.end && b.start < a.end;
}

/** Sorts spans as they are printed: by page, then down, then across. */
export function byPosition(a: Span, b: Span): number {
  return a.line.page.number - b.line.page.number || a.line.index - b.line.index || a.start - b.start;
}
