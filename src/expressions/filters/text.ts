import { checkSize, limited, limitedJoin, limitedText } from '../size.js';
import { isEmpty } from '../values.js';
import { defineFilter } from './define.js';
import { anything, text } from './parameters.js';

const ACCENT = /[\u0300-\u036f]/g;
const NOT_PART_OF_A_WORD = /[^\p{L}\p{M}\p{N}]/gu;
const HALF_A_CHARACTER = /\p{Cs}/gu;
/** Two quotes and a comma. */
const JSON_BYTES_PER_ITEM = 3;

export function normalize(input: string): string {
  // By way of upper case, so that ß and SS meet.
  const folded = limitedText(input.normalize('NFKD')).toUpperCase().toLowerCase();
  return folded.replace(ACCENT, '').replace(NOT_PART_OF_A_WORD, '').normalize();
}

function split(input: string, separator: string): string[] {
  if (input === '') return [];
  if (separator !== '') return limited(input.split(separator));
  checkSize(input.length * JSON_BYTES_PER_ITEM);
  return limited(Array.from(input));
}

export const TEXT_FILTERS = {
  default: defineFilter({
    usage: 'default: fallback',
    description: 'The fallback in place of unresolved, null or empty text. Keeps 0 and false.',
    input: anything,
    required: [anything],
    apply: (input, fallback) => (isEmpty(input) ? fallback : input),
  }),
  upper: defineFilter({
    usage: 'upper',
    description: 'The text in capitals.',
    input: text,
    apply: (input) => input.toUpperCase(),
  }),
  lower: defineFilter({
    usage: 'lower',
    description: 'The text in small letters.',
    input: text,
    apply: (input) => input.toLowerCase(),
  }),
  trim: defineFilter({
    usage: 'trim',
    description: 'The text without the white space around it.',
    input: text,
    apply: (input) => input.trim(),
  }),
  replace: defineFilter({
    usage: 'replace: old, new',
    description: 'Replaces every occurrence. Both arguments are plain text.',
    input: text,
    required: [text, text],
    apply: (input, old, replacement) => (old === '' ? input : limitedJoin(input.split(old), replacement)),
  }),
  split: defineFilter({
    usage: 'split: separator',
    description: 'Cuts text into a list. Empty text gives an empty list.',
    input: text,
    required: [text],
    apply: split,
  }),
  normalize: defineFilter({
    usage: 'normalize',
    description:
      'Only the letters and digits, in lower case and without accents, for comparing and for keys.',
    input: text,
    apply: normalize,
  }),
  json: defineFilter({
    usage: 'json',
    description: 'The value as JSON text.',
    input: anything,
    apply: (input) => JSON.stringify(input),
  }),
  urlencode: defineFilter({
    usage: 'urlencode',
    description: 'Escapes text for one part of a URL.',
    input: text,
    apply: (input) => encodeURIComponent(input.replace(HALF_A_CHARACTER, '\ufffd')),
  }),
};
