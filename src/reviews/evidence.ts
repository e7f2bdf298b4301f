import type { ReviewRecord } from '../api/reviews.js';
import { isObject, type Json, type JsonObject, ownValue, type Path, sameJson } from '../core/json.js';
import { formatPath, parsePath, valueAt } from '../core/path.js';
import type { ReviewTask } from './task.js';

/**
 * The evidence that still speaks for the data under review. That data may hold the extraction under a name, as after
 * Correlate, and a value that was altered since it was read is neither verified nor in its box.
 */
export function evidenceFor({ data, extraction }: ReviewTask): Pick<ReviewRecord, 'evidence' | 'evidenceAt'> {
  if (!extraction || !isObject(extraction.data) || !isObject(data)) return { evidence: {}, evidenceAt: '' };
  const base = placeOf(extraction.data, data);
  const asRead = Object.entries(extraction.metadata.fields ?? {}).filter(([text]) => {
    const path = parsePath(text) ?? [text];
    return sameJson(valueAt(data, [...base, ...path]), valueAt(extraction.data, path));
  });
  return { evidence: Object.fromEntries(asRead), evidenceAt: formatPath(base) };
}

/** An order beside an invoice has the same names and a few equal values, so the most equal values win. */
function placeOf(extracted: JsonObject, data: JsonObject): Path {
  const filled = Object.entries(extracted).filter(([, value]) => value !== null);
  const likeness = (part: Json | undefined) =>
    isObject(part) ? filled.filter(([name, value]) => sameJson(ownValue(part, name), value)).length : 0;
  const places = [[], ...Object.keys(data).map((name) => [name])];
  const scores = places.map((path) => likeness(valueAt(data, path)));
  return places[scores.indexOf(scores.reduce((most, score) => Math.max(most, score)))] ?? [];
}
