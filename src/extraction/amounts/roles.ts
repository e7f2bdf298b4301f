import type { Span } from '../../documents/layout/model.js';
import { textOf } from '../../documents/layout/spans.js';
import { CURRENCY } from '../vocabulary/currencies.js';
import { MONEY_WORDS } from '../vocabulary/lexicons.js';
import type { MoneyWord } from '../vocabulary/vocabulary.js';

/** What a label says that an amount is. `gross` is a total that is said to be final or to include tax. */
export type Role = Exclude<MoneyWord, 'grand' | 'including' | 'excluding' | 'plus'>;

export interface Meaning {
  /** More than one where the wording is unclear: "Total VAT included" may be the tax or the total. */
  roles: Role[];
  /** The share of the label's letters that are such words: 1 for "Net total", little for "Total care plan". */
  purity: number;
}

const NOT_WORDING = new RegExp(String.raw`(?<!\p{L})(?:${CURRENCY})(?!\p{L})|\([^)]*\)|\P{L}`, 'gu');
const DECISIVE: Role[] = ['carried', 'other', 'change', 'withheld'];
const IN_ORDER: [MoneyWord, Role][] = [
  ['due', 'due'],
  ['paid', 'paid'],
  ['gross', 'gross'],
  ['net', 'net'],
  ['subtotal', 'subtotal'],
  ['grand', 'gross'],
  ['rounding', 'rounding'],
  ['discount', 'discount'],
  ['charge', 'charge'],
  ['base', 'base'],
  ['total', 'total'],
  ['amount', 'amount'],
];

export const lettersIn = (text: string): number => text.replace(NOT_WORDING, '').length;

export function meaningOf(label: Span): Meaning {
  const hits = MONEY_WORDS.in(label);
  if (hits.length === 0) return { roles: [], purity: 0 };
  const known = hits.reduce((sum, hit) => sum + lettersIn(textOf(hit)), 0);
  const purity = Math.min(1, known / Math.max(1, lettersIn(textOf(label))));
  return { roles: rolesOf(hits.flatMap((hit) => hit.kinds)), purity };
}

function rolesOf(words: MoneyWord[]): Role[] {
  const decisive = DECISIVE.find((role) => words.includes(role));
  if (decisive) return [decisive];
  if (words.includes('tax')) return rolesWithTax(words);
  // In "Total including shipping" the words after the first only say what it covers.
  const cut = words.findIndex((word) => word === 'including' || word === 'excluding');
  const head = cut > 0 ? words.slice(0, cut) : words;
  if (head[0] === 'charge' || head[0] === 'discount') return [head[0]];
  // A "card fee" is no payment.
  if (head[0] === 'paid' && head.at(-1) === 'charge') return ['charge'];
  const role = IN_ORDER.find(([word]) => head.includes(word))?.[1];
  return role ? [role] : [];
}

function rolesWithTax(words: MoneyWord[]): Role[] {
  const has = (...some: MoneyWord[]) => some.some((word) => words.includes(word));
  const before = words.slice(0, words.indexOf('tax'));
  if (before[0] === 'charge' || before[0] === 'discount') return [before[0]];
  const namesSum = before.some((word) =>
    ['total', 'grand', 'subtotal', 'net', 'gross', 'due', 'amount'].includes(word),
  );
  if (has('excluding') || (namesSum && before.includes('plus'))) return ['net'];
  if (has('including')) return includingRoles(words, namesSum);
  if (has('base') || before.includes('net')) return ['base'];
  return has('grand') ? ['gross', 'tax'] : ['tax'];
}

function includingRoles(words: MoneyWord[], namesSum: boolean): Role[] {
  if (!namesSum) return words[0] === 'including' ? ['tax', 'amount'] : ['tax'];
  return [words.includes('subtotal') ? 'total' : 'gross', 'tax'];
}
