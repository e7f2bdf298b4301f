import type { Reading } from '../../core/reading.js';
import { Problem, shown } from '../problems.js';

/** The value of a reading that has exactly one. `filter` is both the kind of value and the filter to suggest. */
export function settled<T>(reading: Reading<T>, typed: string, filter: 'number' | 'date'): T {
  if (reading.kind === 'ok') return reading.value;
  if (reading.kind === 'invalid') throw new Problem(`${shown(typed)} is not a ${filter}.`);
  const advice = `Say which with a locale, as in ${filter}: "de" or ${filter}: "en-US".`;
  throw new Problem(
    `${shown(typed)} is ambiguous: it could be ${reading.candidates.join(' or ')}. ${advice}`,
  );
}
