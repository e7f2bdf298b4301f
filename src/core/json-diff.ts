import { isObject, type Json, ownValue, type Path, sameJson } from './json.js';

export interface Difference {
  path: Path;
  from: Json | undefined;
  to: Json | undefined;
}

/** The smallest parts in which two values differ. Lists of different lengths differ as wholes. */
export function* differences(
  from: Json | undefined,
  to: Json | undefined,
  path: Path = [],
): Generator<Difference> {
  if (Array.isArray(from) && Array.isArray(to) && from.length === to.length) {
    for (const [index, item] of from.entries()) yield* differences(item, to[index], [...path, index]);
  } else if (isObject(from) && isObject(to)) {
    for (const key of new Set([...Object.keys(from), ...Object.keys(to)])) {
      yield* differences(ownValue(from, key), ownValue(to, key), [...path, key]);
    }
  } else if (!sameJson(from, to)) {
    yield { path, from, to };
  }
}
