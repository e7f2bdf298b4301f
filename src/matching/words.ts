const ACCENT = /[\u0300-\u036f]/g;
const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const BETWEEN_DIGITS = /(?<=\d) (?=\d)/g;

/** Letters whose stroke or ligature Unicode does not take apart. */
const PLAIN_LETTERS: Record<string, string> = { ø: 'o', ł: 'l', đ: 'd', æ: 'ae', œ: 'oe' };

/** In lower case, without accents or punctuation. */
export function wordsOf(text: string): string[] {
  // By way of upper case, so that ß and SS meet.
  const folded = text.normalize('NFKD').toUpperCase().toLowerCase().replace(ACCENT, '');
  return folded.replace(/[øłđæœ]/g, (letter) => PLAIN_LETTERS[letter] ?? letter).match(WORD) ?? [];
}

/** `INV-100` and `inv 100` give the same. */
export function lettersAndDigits(text: string): string {
  return wordsOf(text).join('');
}

/** The same, but a gap between digits counts: a 1.5 mm screw is not a 15 mm one. */
export function itemKey(text: string): string {
  return wordsOf(text).join(' ').replace(BETWEEN_DIGITS, '.').replaceAll(' ', '');
}
