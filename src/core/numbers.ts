import { plainNumber } from './decimal.js';
import { conventionsOf } from './locale.js';
import { INVALID, provenBy, type Reading } from './reading.js';

type DecimalMark = '.' | ',';

/** Hints only settle text such as `1,234`. One vendor may use both marks, so clear text always wins. */
export interface NumberOptions {
  decimalMark?: DecimalMark | undefined;
  locale?: string | undefined;
}

const LONGEST_TEXT = 64;
const DIGIT = /\d/;
const DASHES = /[\u2010-\u2015\u2212]/g;
const APOSTROPHES = /[\u2018\u2019\u02bc`\u00b4]/g;
const DIRECTION_MARKS = /[\u200b-\u200f\u202a-\u202e]/g;
const SPACES = /\s+/g;

// A mark before the first digit is part of the number (`.50`), unless it ends a word (`Rs.50`).
// `12,-` and `12.--` say "no cents", and are not negative.
const PARTS = /^(\D*?)((?:(?<!\p{L})[.,])?\d(?:[\d.,' ]*\d)?)(?:[.,]--?)?(\D*)$/u;
const SIGN_CHARACTERS = /[-+()]/g;
const ALL_BUT_SIGNS = /[^-+()]/g;

/** The signs around a number, with `#` for its digits. */
const SIGNS = new Map([
  ['#', ''],
  ['+#', ''],
  ['-#', '-'],
  ['#-', '-'],
  ['(#)', '-'],
  ['(-#)', '-'],
]);

const CURRENCY_CODES = new Set(Intl.supportedValuesOf('currency'));
const CURRENCY_SIGN = /^(?:[A-Z]{0,3} ?\p{Sc}|\p{Sc} ?[A-Z]{2,3})$/u;
const CURRENCY_WORD = /^(?:eur|euros?|usd|dollars?|gbp|chf|s?fr|kr|zł|kč|ft|lei|rs|rm|rp|円|元)\.?$/i;

/** The whole part (plain, in threes, or in Indian twos) and the fraction. */
const LAYOUTS: Record<DecimalMark, RegExp> = {
  '.': /^(\d*|[1-9]\d{0,2}(?<gap>[,' ])\d{3}(?:\k<gap>\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?<fraction>\.\d+)?$/,
  ',': /^(\d*|[1-9]\d{0,2}(?<gap>[.' ])\d{3}(?:\k<gap>\d{3})*)(?<fraction>,\d+)?$/,
};
const NON_DIGITS = /\D/g;

function tidy(text: string): string {
  return text
    .replace(DIRECTION_MARKS, '')
    .replace(SPACES, ' ')
    .replace(DASHES, '-')
    .replace(APOSTROPHES, "'");
}

function isCurrencyOrBlank(affix: string): boolean {
  const word = affix.replace(SIGN_CHARACTERS, '').trim();
  return word === '' || CURRENCY_CODES.has(word) || CURRENCY_SIGN.test(word) || CURRENCY_WORD.test(word);
}

function readWith(mark: DecimalMark, sign: string, digits: string): number | undefined {
  const match = LAYOUTS[mark].exec(digits);
  if (!match) return undefined;
  const whole = match[1]?.replace(NON_DIGITS, '') || '0';
  const fraction = match.groups?.fraction?.replace(',', '.') ?? '';
  return plainNumber(sign + whole + fraction);
}

/** The value under each convention, or undefined where the text does not fit it. */
function meaningsOf(text: string): { point?: number | undefined; comma?: number | undefined } {
  if (text.length > LONGEST_TEXT || !DIGIT.test(text)) return {};
  const match = PARTS.exec(tidy(text));
  if (!match) return {};
  const [, before = '', digits = '', after = ''] = match;
  const sign = SIGNS.get(`${before.replace(ALL_BUT_SIGNS, '')}#${after.replace(ALL_BUT_SIGNS, '')}`);
  if (sign === undefined || !isCurrencyOrBlank(before) || !isCurrencyOrBlank(after)) return {};
  return { point: readWith('.', sign, digits), comma: readWith(',', sign, digits) };
}

/** Reads an amount as people write it: `1.234,56`, `1'234.56`, `(12.00)`, `-950,00 €`, `USD 5`. */
export function readNumber(text: string, options: NumberOptions = {}): Reading<number> {
  const { point, comma } = meaningsOf(text.trim());
  if (point === undefined || comma === undefined || point === comma) {
    const value = point ?? comma;
    return value === undefined ? INVALID : { kind: 'ok', value };
  }
  const mark =
    options.decimalMark ?? (options.locale ? conventionsOf(options.locale)?.decimalMark : undefined);
  if (mark === undefined) return { kind: 'ambiguous', candidates: [point, comma] };
  return { kind: 'ok', value: mark === '.' ? point : comma };
}

/** The mark that the samples prove. Undefined if none of them settles it, or if they use both. */
export function decimalMarkOf(samples: Iterable<string>): DecimalMark | undefined {
  return provenBy<DecimalMark>(samples, (sample) => {
    const { point, comma } = meaningsOf(sample.trim());
    if ((point === undefined) === (comma === undefined)) return undefined;
    return point === undefined ? ',' : '.';
  });
}
