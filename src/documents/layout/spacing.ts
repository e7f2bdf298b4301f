import { boxAround, median } from './geometry.js';
import type { SourceWord } from './model.js';

/** Makes words again of a phrase whose letters are set wide apart, as in `I N V O I C E  N O`. */
export function withLettersJoined(chain: SourceWord[]): SourceWord[] {
  const letters = chain.filter(({ text }) => /^\p{L}$/u.test(text)).length;
  if (letters < 3 || letters < 0.4 * chain.length || chain.some(({ text }) => text.length > 3)) return chain;
  const gaps = chain.slice(1).map((word, at) => word.box[0] - (chain[at] as SourceWord).box[2]);
  const widest = 1.4 * median(gaps);
  const words: SourceWord[] = [];
  for (const [at, word] of chain.entries()) {
    const last = words.at(-1);
    if (!last || (gaps[at - 1] as number) > widest) words.push(word);
    else words[words.length - 1] = { ...last, text: last.text + word.text, box: boxAround([last, word]) };
  }
  return words;
}
