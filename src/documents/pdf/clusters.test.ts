import { expect, test } from 'vitest';
import { joinGlyphs } from './words.js';

const run = { cos: 1, sin: 0, size: 10, bold: false };
const at = (start, characters) =>
  [...characters].map((text) => ({ text, start, end: start + 5, baseline: 0, run, spaced: false }));
const backwards = (text) => [...text].reverse();
const wordsOf = (...glyphs) => joinGlyphs(glyphs.flat()).map(({ text }) => text);

test('a word that is the text of one glyph reads forwards, without the numbers of its other glyphs', () => {
  expect(wordsOf(at(20, backwards('فاتورة')), at(15, '\u03f2'), at(10, '\ufffd'), at(40, '7'))).toEqual([
    'فاتورة',
    '7',
  ]);
});

test('plain letters, lam with alef, and Greek beside Arabic are left as they are', () => {
  expect(wordsOf(at(20, 'س'), at(15, 'لا'), at(10, 'م'), at(40, 'Ω'))).toEqual(['سلام', 'Ω']);
});

test('a Latin letter does not take on the text of the Arabic word beside it', () => {
  const word = backwards('فاتورة');
  expect(wordsOf(at(40, word), at(10, 'n'), at(15, 'o'), at(10, word))).toEqual(['فاتورة', 'no']);
});

test('a word that is the text of one glyph is as wide as all its glyphs', () => {
  const [word] = joinGlyphs([at(20, backwards('فاتورة')), at(15, '\u03f2'), at(10, '\u03f4')].flat());
  expect([word?.corners[0], word?.corners[2]]).toEqual([10, 25]);
});
