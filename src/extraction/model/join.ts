import { isObject, type Json, ownValue, sameJson } from '../../core/json.js';

/** A letterhead or a footer prints these again on each page. Two equal rows of any other list are two rows. */
const REPRINTED = ['taxes', 'bankAccounts', 'deliveryNumbers'];

/** One answer from those for two parts. A document names itself at its start, and sums up at its end. */
export function joinAnswers(earlier: Json, later: Json, name = ''): Json {
  if (Array.isArray(earlier) && Array.isArray(later)) {
    const isNew = (entry: Json) => !REPRINTED.includes(name) || !earlier.some((one) => sameJson(one, entry));
    return [...earlier, ...later.filter(isNew)];
  }
  if (isObject(earlier) && isObject(later)) {
    return Object.fromEntries(
      Object.keys({ ...earlier, ...later }).map((key) => [
        key,
        joinAnswers(ownValue(earlier, key) ?? null, ownValue(later, key) ?? null, key),
      ]),
    );
  }
  return typeof later === 'number' ? later : (earlier ?? later);
}
