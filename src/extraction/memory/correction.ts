import { isObject, type Json, type JsonObject, ownValue, sameJson } from '../../core/json.js';
import type { Extraction } from '../request.js';

/** A reviewer's changes to what Extract read, with all that is needed to draw lessons from them. A stored format. */
export interface Correction {
  reviewId: string;
  by: string;
  at: string;
  document: { sha256: string; type: string };
  reading: string;
  pages: number[] | null;
  schemaName: string;
  before: Extraction;
  corrected: JsonObject;
}

/**
 * The extracted data with the reviewer's changes, if any were to it. A review may show that data as it is or under
 * a name, and with more beside it. A field that the workflow had altered teaches nothing about the page.
 */
export function correctedData(extracted: JsonObject, shown: Json, approved: Json): JsonObject | undefined {
  if (!isObject(shown) || !isObject(approved)) return undefined;
  const places = [
    [shown, approved],
    ...Object.keys(shown).map((name) => [shown[name], ownValue(approved, name)]),
  ];
  const changes = places.flatMap(([before, after]) =>
    isObject(before) && isObject(after) ? changedFields(extracted, before, after) : [],
  );
  return changes.length > 0 ? { ...extracted, ...Object.fromEntries(changes) } : undefined;
}

function changedFields(extracted: JsonObject, shown: JsonObject, approved: JsonObject): [string, Json][] {
  const showsAsRead = (name: string) => holds(ownValue(shown, name), extracted[name] ?? null);
  const names = Object.keys(extracted).filter((name) => Object.hasOwn(shown, name));
  // Another document's fields, such as an order's beside an invoice's, have the same names and a few equal values.
  const filled = names.filter((name) => extracted[name] !== null);
  if (filled.filter(showsAsRead).length < filled.length * 0.75) return [];
  return names.filter(showsAsRead).flatMap((name) => {
    const value = ownValue(approved, name) ?? null;
    return sameJson(value, shown[name] ?? null) ? [] : [[name, value]];
  });
}

/** Whether `whole` is `part`, but for added properties. */
function holds(whole: Json | undefined, part: Json): boolean {
  if (Array.isArray(part)) {
    return (
      Array.isArray(whole) && whole.length === part.length && part.every((item, at) => holds(whole[at], item))
    );
  }
  if (!isObject(part)) return whole === part;
  return (
    isObject(whole) && Object.entries(part).every(([name, value]) => holds(ownValue(whole, name), value))
  );
}
