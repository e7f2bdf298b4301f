import { isObject, type Json, ownValue, type Path, sameJson, setOwn } from '../../../../src/core/json.js';

/** A copy with one value replaced. Objects on the way are made where they are missing. */
export function withValue(data: Json | undefined, [key, ...rest]: Path, value: Json): Json {
  if (key === undefined) return value;
  if (typeof key === 'number') {
    const list = Array.isArray(data) ? [...data] : [];
    while (list.length < key) list.push(null);
    list[key] = withValue(list[key], rest, value);
    return list;
  }
  const object = isObject(data) ? { ...data } : {};
  setOwn(object, key, withValue(ownValue(object, key), rest, value));
  return object;
}

/** How many rows in a run may have been removed before the next is no longer recognised. */
const REACH = 200;

function likeness(row: Json, earlier: Json): number {
  if (!isObject(row) || !isObject(earlier)) return Number(sameJson(row, earlier));
  const filled = Object.entries(earlier).filter(([, value]) => value !== null);
  const same = filled.filter(([key, value]) => sameJson(value, ownValue(row, key)));
  return same.length / Math.max(filled.length, 1);
}

/**
 * For each row, the place that it had before rows were added and removed, or undefined if it is new. It is worked
 * out from the rows themselves, because a draft holds only data, and a row must keep its boxes after a reload.
 */
export function originsOf(before: Json[], rows: Json[]): (number | undefined)[] {
  let next = 0;
  return rows.map((row, index) => {
    if (sameJson(row, before[next])) return next++;
    const scores = before.slice(next, next + REACH).map((earlier) => likeness(row, earlier));
    const best = Math.max(0, ...scores);
    const inStep = before.length - next === rows.length - index;
    if (best > 0.5 && (best === 1 || !inStep)) next += scores.indexOf(best);
    else if (!scores[0] && !inStep) return undefined;
    return next++;
  });
}
