import { isObject, type Json, type JsonObject, type Path, setOwn } from '../core/json.js';
import { formatPath } from '../core/path.js';
import { roundedBox } from '../documents/geometry.js';
import { boxAround } from '../documents/layout/geometry.js';
import type { Span } from '../documents/layout/model.js';
import { wordsOf } from '../documents/layout/spans.js';
import { propertiesOf } from './presets.js';
import type { Extraction, FieldEvidence } from './request.js';

export type Scalar = string | number | boolean;

/** A value, where it stands, and why a person should look at it, if they should. */
export class Finding<T extends Scalar = Scalar> {
  constructor(
    readonly value: T,
    readonly spans: readonly Span[],
    readonly doubt: string | undefined,
    readonly confidence = doubt === undefined ? 0.97 : 0.6,
  ) {}

  /** The first doubt is kept, because it is nearest the cause. */
  doubted(doubt: string | undefined): Finding<T> {
    if (doubt === undefined || this.doubt !== undefined) return this;
    return new Finding(this.value, this.spans, doubt);
  }
}

export type Found = Finding | Findings | Found[] | undefined;
export interface Findings {
  [name: string]: Found;
}

export const NOT_FOUND: FieldEvidence = {
  confidence: 0,
  verified: false,
  page: null,
  box: null,
  reason: 'It was not found on the document.',
};

export function placeOf(spans: readonly Span[]): Pick<FieldEvidence, 'page' | 'box'> {
  const page = spans[0]?.line.page;
  if (!page) return { page: null, box: null };
  if (page.source === 'grid') return { page: page.number, box: null };
  const words = spans.filter((span) => span.line.page === page).flatMap(wordsOf);
  return { page: page.number, box: roundedBox(boxAround(words)) };
}

export function evidenceOf({ spans, doubt, confidence }: Finding): FieldEvidence {
  const evidence = { confidence, verified: doubt === undefined, ...placeOf(spans) };
  return doubt === undefined ? evidence : { ...evidence, reason: doubt };
}

/** Gives every property of the schema its value or null, and its evidence. */
export function report(findings: Findings, schema: JsonObject): Pick<Extraction, 'data' | 'fields'> {
  const fields: Extraction['fields'] = {};
  const note = (path: Path, evidence: FieldEvidence) =>
    Object.defineProperty(fields, formatPath(path), { value: evidence, enumerable: true, writable: true });

  function jsonOf(found: Found, shape: Json | undefined, path: Path): Json {
    const property = isObject(shape) ? shape : {};
    if (found instanceof Finding) {
      note(path, evidenceOf(found));
      return found.value;
    }
    if (Array.isArray(found)) return found.map((item, at) => jsonOf(item, property.items, [...path, at]));
    if (found) return objectOf(found, property, path);
    // An empty cell of a list needs no entry: a long table would otherwise be mostly those.
    if (!path.some((segment) => typeof segment === 'number')) note(path, { ...NOT_FOUND });
    return property.type === 'array' ? [] : null;
  }

  function objectOf(found: Findings, shape: JsonObject, path: Path): JsonObject {
    const object: JsonObject = {};
    for (const [name, property] of Object.entries(propertiesOf(shape))) {
      const member = Object.hasOwn(found, name) ? found[name] : undefined;
      setOwn(object, name, jsonOf(member, property, [...path, name]));
    }
    return object;
  }

  return { data: objectOf(findings, schema, []), fields };
}
