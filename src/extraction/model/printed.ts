import { isObject, type Json, type JsonObject, ownValue, type Path } from '../../core/json.js';
import type { Line } from '../../documents/layout/model.js';
import { propertiesOf } from '../presets.js';
import { keyOf } from '../text/lexicon.js';
import type { Locator } from '../text/locator.js';
import { isAbsent } from './doubts.js';

export interface Sifted {
  data: JsonObject;
  /** What the model gave that the document does not say. */
  invented: { path: Path; value: Json }[];
}

const WORDS_THAT_WRAP = 3;

/** The answer in the schema's shape, with null in place of each value that `isStated` denies. */
export function sift(
  answer: Json,
  schema: JsonObject,
  isStated: (value: Json, path: Path) => boolean,
): Sifted {
  const invented: Sifted['invented'] = [];

  function keep(value: Json, shape: Json | undefined, path: Path): Json {
    const rules = isObject(shape) ? shape : {};
    if (Array.isArray(value))
      return value
        .map((item, at) => keep(item, rules.items, [...path, at]))
        .filter((item) => !isAbsent(item));
    if (isObject(value)) return keepMembers(value, rules, path);
    if (value === null || value === '') return rules.type === 'array' ? [] : null;
    if (isJudgement(value, rules, path) || isStated(value, path)) return value;
    invented.push({ path, value });
    return null;
  }

  function keepMembers(value: JsonObject, rules: JsonObject, path: Path): JsonObject {
    const properties = propertiesOf(rules);
    const names = Object.keys(rules.properties ? properties : value);
    return Object.fromEntries(
      names.map((name) => [
        name,
        keep(ownValue(value, name) ?? null, ownValue(properties, name), [...path, name]),
      ]),
    );
  }

  return { data: keepMembers(isObject(answer) ? answer : {}, schema, []), invented };
}

/** A choice, a yes or no, and the code for a currency's sign are said of a document without being printed on it. */
function isJudgement(value: Json, rules: JsonObject, path: Path): boolean {
  return typeof value === 'boolean' || rules.enum !== undefined || path.at(-1) === 'currency';
}

/** A test of whether a value is printed. Rows come in order, so each text is sought first from the last one found. */
export function printedIn(locator: Locator): (value: Json) => boolean {
  let from: Line | undefined;
  const isNear = (value: Json) => locator.find(value, from).length > 0 || locator.find(value).length > 0;
  return (value) => {
    if (typeof value !== 'string') return isNear(value);
    const [found] = locator.find(value, from)[0] ?? locator.find(value)[0] ?? [];
    from = found?.line ?? from;
    // Text that wraps in a cell or an address has the neighbouring columns between its lines.
    const words = value.split(/\s+/).filter(keyOf);
    return found !== undefined || (words.length >= WORDS_THAT_WRAP && words.every(isNear));
  };
}
