import type { Line, Phrase } from '../../documents/layout/model.js';
import { lettersIn, type Meaning, meaningOf, type Role } from '../amounts/roles.js';

const SUMS: Role[] = ['total', 'gross', 'net', 'subtotal', 'tax', 'due', 'carried', 'base', 'rounding'];
/** How much of a phrase must be such words. Tax is often named at length, and "Base plan" is an item. */
const LEAST_PURITY: Partial<Record<Role, number>> = { tax: 0.35, base: 0.9 };

/** The role of a line that states a sum: a phrase of it is made of words such as "total" and "tax". */
export function sumRoleOf(line: Line): Role | undefined {
  const worded = line.phrases.filter((phrase) => lettersIn(phrase.text) > 1);
  if (!/\d/.test(line.text)) return headsSums(worded) ? 'total' : undefined;
  // "Total of 12 doors" is part of a description.
  if (line.phrases.length === 1 && /\d \p{L}{4,}[^\d]*$/u.test(line.text) && !/\d[.,]\d\d/.test(line.text))
    return undefined;
  const [first, last] = [worded[0], worded.at(-1)].map((phrase) => phrase && roleOf(phrase));
  // A tax rate at the end of an item's line is no sum.
  const isRateCell =
    last === 'tax' && worded.length > 1 && (line.phrases.length > 3 || !/\d[.,]\d\d|\d\W*$/.test(line.text));
  return (isRateCell ? undefined : last) ?? first;
}

function roleOf(phrase: Phrase): Role | undefined {
  const { roles, purity } = meaningOf(phrase);
  // "Total quantity" and "Total fees" are not the total, but they end a table all the same.
  const opening = meaningOf({ ...phrase, end: phrase.start + (phrase.words[0]?.text.length ?? 0) }).roles[0];
  const closing = meaningOf({ ...phrase, start: phrase.words.at(-1)?.start ?? phrase.start }).roles[0];
  const isOfOthers = roles[0] === 'other' || (roles[0] === 'charge' && purity > 0.9);
  const role = isOfOthers && opening === 'total' ? opening : roles[0];
  const isOpeningSum =
    [opening, closing].includes('subtotal') ||
    role === 'carried' ||
    ([opening, closing].includes('total') && phrase.line.phrases.length <= 2);
  return role && SUMS.includes(role) && (isOpeningSum || purity >= (LEAST_PURITY[role] ?? 0.55))
    ? role
    : undefined;
}

/** The labels of the totals, set in a row over their amounts. */
function headsSums(phrases: Phrase[]): boolean {
  const meanings = phrases.map(meaningOf).filter(({ purity }) => purity > 0.8);
  const isSum = ({ roles }: Meaning) => roles[0] !== 'tax' && roles.some((role) => SUMS.includes(role));
  return meanings.length >= phrases.length / 2 && meanings.some(isSum);
}
