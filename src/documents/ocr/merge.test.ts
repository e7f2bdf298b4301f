import { expect, it } from 'vitest';
import { mergeReadings } from './merge.js';
import { joinLetters, type Reading } from './words.js';

/** Words on one line, each letter ten pixels wide. A `_` takes no room of its own, and parts two words. */
function line(text: string, confidence: number): Reading[] {
  return [...text.matchAll(/[^ _]+/g)].map(({ 0: word, index }) => {
    const left = text.slice(0, index).replaceAll('_', '').length * 10;
    return { text: word, box: [left, 0, left + word.length * 10, 20], confidence };
  });
}

it.each([
  ['takes accents from the second engine', 'Grobe Koln', 'Größe Köln', 'Größe Köln'],
  ['takes a pound sign that was read as a digit', '312.50', '£12.50', '£12.50'],
  ['takes a sign that the first did not see', '12,50', '12,50 €', '12,50 €'],
  ['parts words that were run together', 'TotalDue', 'Total_Due', 'Total Due'],
  ['does not cut a number in two', '470,15', '470,1_5', '470,15'],
  ['does not lose a decimal point', '11.60', '1160', '11.60'],
  ['mends lookalikes, but not in a code', '2O26 GR0UND AB0C1', '', '2026 GROUND AB0C1'],
])('%s', (_, first, second, merged) => {
  expect(mergeReadings(line(first, 0.95), line(second, 0.95)).map((word) => word.text)).toEqual(
    merged.split(' '),
  );
});

it('lowers the confidence of digits that the engines dispute', () => {
  expect(mergeReadings(line('18.80', 0.99), line('13.80', 0.8))).toMatchObject([
    { text: '18.80', confidence: 0.7 },
  ]);
});

it.each([
  [[0, 0.1, 0.4, 0.1], '23.50', 0.4],
  [[0, 0.1, 0.15, 0.1], '2350', 1],
])('puts back a faded decimal point only where it left a gap: %j', (gaps, text, confidence) => {
  const letters = gaps.map((gap, index) => ({
    text: '2350'.charAt(index),
    at: index * 10,
    confidence: 1,
    space: 0,
    gap,
  }));
  expect(joinLetters(letters, { x: 20, y: 10, length: 40, height: 20, angle: 0 })).toMatchObject([
    { text, confidence },
  ]);
});
