import { boxAround, heightOf, middleY } from '../../documents/layout/geometry.js';
import type { Page, Word } from '../../documents/model.js';

const AMOUNT_WITH_LETTERS = /^(RM|Rs|\p{Sc}?)(-?[\dO,]+[.,](?:[\dO]{2})?)$/u;
const ZERO_IN_WORD = /(?<=\p{Lu})0(?=\p{Lu}{2})|(?<=\p{Lu}{2})0(?=\p{Lu}\b)/gu;

/** Undoes the slips that OCR makes most, where the text around them leaves no doubt: `RMO. 08` is `RM0.08`. */
export function repaired(page: Page): Page {
  if (page.source !== 'ocr') return page;
  const words: Word[] = [];
  for (const word of page.words.map((each) => ({ ...each, text: respelled(withoutRules(each.text)) }))) {
    const previous = words.at(-1);
    if (previous && isSplitAmount(previous, word)) {
      const confidence = Math.min(previous.confidence ?? 0, word.confidence ?? 0);
      words[words.length - 1] = {
        text: previous.text + word.text,
        box: boxAround([previous, word]),
        confidence,
      };
    } else words.push(word);
  }
  return { ...page, words };
}

function respelled(text: string): string {
  const [, currency, digits] = AMOUNT_WITH_LETTERS.exec(text) ?? [];
  if (digits && (currency || /\d/.test(digits))) return currency + digits.replaceAll('O', '0');
  return /[1-9]/.test(text)
    ? text.replace(/(?<=^\p{L}\p{Ll})11(?!\d)/u, 'll')
    : text.replace(ZERO_IN_WORD, 'O');
}

function isSplitAmount(left: Word, right: Word): boolean {
  const size = heightOf(left.box);
  const gap = right.box[0] - left.box[2];
  if (gap > size || gap < -size || Math.abs(middleY(left.box) - middleY(right.box)) > size / 2) return false;
  return /\d(?:\. | \.)\d\d$/.test(`${left.text} ${right.text}`);
}

/** A table's vertical rule is read as a bar or a bracket on the word beside it. */
function withoutRules(text: string): string {
  return text
    .replace(/^\[(?=[^\]]+$)/, '')
    .replaceAll('|', ' ')
    .trim();
}
