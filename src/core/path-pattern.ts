import { isObject, type Json, ownValue, type Path } from './json.js';
import { parsePath } from './path.js';

const ANY = '*';

/** A path in which `[*]` stands for every item of a list. Undefined if it is malformed. */
export function parsePattern(text: string): Path | undefined {
  return text === '' ? undefined : parsePath(text.replaceAll('[*]', `["${ANY}"]`));
}

/** Whether `path` is what the pattern names, or inside it. */
export function covers(pattern: Path, path: Path): boolean {
  return pattern.every(
    (segment, at) => segment === path[at] || (segment === ANY && typeof path[at] === 'number'),
  );
}

/** Each place in `value` that the pattern names, with what is there. A missing list has no items. */
export function* matchesIn(
  value: Json | undefined,
  pattern: Path,
  path: Path = [],
): Generator<[Path, Json | undefined]> {
  const segment = pattern[path.length];
  if (segment === undefined) {
    yield [path, value];
  } else if (segment === ANY) {
    for (const [index, item] of (Array.isArray(value) ? value : []).entries())
      yield* matchesIn(item, pattern, [...path, index]);
  } else {
    const inList = Array.isArray(value) && typeof segment === 'number' ? value[segment] : undefined;
    yield* matchesIn(isObject(value) ? ownValue(value, String(segment)) : inList, pattern, [
      ...path,
      segment,
    ]);
  }
}
