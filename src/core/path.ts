import { isObject, type Json, ownValue, type Path } from './json.js';

const SEGMENT = /(?:^|\.)([^.[\]]+)|\[(-?\d+)\]|\["([^"]*)"\]|\['([^']*)'\]/y;

/** Reads a literal path such as `items[0].price` or `["unit price"]`. Gives undefined if it is malformed. */
export function parsePath(text: string): Path | undefined {
  const path: (string | number)[] = [];
  SEGMENT.lastIndex = 0;
  while (SEGMENT.lastIndex < text.length) {
    const match = SEGMENT.exec(text);
    if (!match) return undefined;
    const [, name, index, doubleQuoted, singleQuoted] = match;
    path.push(name ?? doubleQuoted ?? singleQuoted ?? Number(index));
  }
  return path;
}

export function formatPath(path: Path): string {
  let text = '';
  for (const segment of path) {
    if (typeof segment === 'number') text += `[${segment}]`;
    else if (/[.[\]]/.test(segment)) text += `["${segment}"]`;
    else text += text === '' ? segment : `.${segment}`;
  }
  return text;
}

export function valueAt(value: Json | undefined, path: Path): Json | undefined {
  let current = value;
  for (const segment of path) {
    if (Array.isArray(current) && typeof segment === 'number') current = current.at(segment);
    else if (isObject(current)) current = ownValue(current, String(segment));
    else return undefined;
  }
  return current;
}
