import { distance } from 'fastest-levenshtein';
import { type CompanyName, readingsOf } from './company-name.js';
import { lettersAndDigits } from './words.js';

/** By default a name matches only if it is the same one. Meier and Meyer are a letter apart, and two vendors. */
export const DEFAULT_THRESHOLD = 0.9;
/** From here on a record is worth showing to a person. */
export const NEAR = 0.7;

const FORM_LEFT_OUT = 0.95;
const WORDS_REORDERED = 0.95;
const MISSPELT = 0.89;
/** Another legal form, or another number in the name, is most often a sister company. */
const SISTER = 0.75;
const LONGEST_NAME = 200;

/** Scores text from 0 to 1 against the text that it was made for. */
export type Scorer = (text: string) => number;

/** Codes are printed with spaces and dots in all places. */
export function exactScorer(wanted: string): Scorer {
  const plain = lettersAndDigits(wanted);
  return (text) => Number(plain !== '' && lettersAndDigits(text) === plain);
}

export function nameScorer(wanted: string): Scorer {
  const readings = readingsOf(wanted);
  return (text) => {
    const scores = readingsOf(text).flatMap((other) => readings.map((one) => likeness(one, other)));
    return Math.round(Math.max(0, ...scores) * 1000) / 1000;
  };
}

function likeness(one: CompanyName, other: CompanyName): number {
  const score = likenessOfWords(one, other) * likenessOfForms(one.form, other.form);
  return begins(one, other) || begins(other, one) ? Math.max(score, NEAR) : score;
}

function likenessOfForms(one: string, other: string): number {
  if (one === other) return 1;
  return one === '' || other === '' ? FORM_LEFT_OUT : SISTER;
}

function likenessOfWords(one: CompanyName, other: CompanyName): number {
  if (one.letters === other.letters) return 1;
  const longest = Math.max(one.letters.length, other.letters.length);
  if (longest > LONGEST_NAME) return 0;
  const digits = ({ letters }: CompanyName) => letters.replace(/\D/g, '');
  const sameDigits = digits(one) === digits(other);
  const sorted = ({ words }: CompanyName) => words.toSorted().join(' ');
  if (sameDigits && sorted(one) === sorted(other)) return WORDS_REORDERED;
  return (1 - distance(one.letters, other.letters) / longest) * (sameDigits ? MISSPELT : SISTER);
}

/** "Alder" may be short for "Alder Timber". */
function begins(short: CompanyName, long: CompanyName): boolean {
  return short.words.every((word, at) => long.words[at] === word);
}
