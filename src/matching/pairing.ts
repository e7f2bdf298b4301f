import type { JsonObject, Path } from '../core/json.js';
import { valueAt } from '../core/path.js';
import type { BothSides, LineRules } from './rules.js';
import { plainText } from './values.js';
import { itemKey } from './words.js';

export interface Line {
  path: string;
  fields: JsonObject;
}

export const LISTS = ['a', 'b', 'less'] as const;

export type List = (typeof LISTS)[number];
export type Lines = Record<List, Line[]>;

/** The lines of every list that are about one thing. */
export interface Item extends Lines {
  /** Its key, or else its description, as first written. */
  name: string;
  /** Its line has no key, and a description that fits several items. */
  ambiguous: boolean;
}

interface Named {
  list: List;
  line: Line;
  name: string;
  key: string;
  description: string;
}

/** Lines to take off are often earlier copies of side a, such as invoices, so they may use either side's names. */
export function fieldOf({ fields }: Line, list: List, paths: BothSides<Path>) {
  if (list !== 'less') return valueAt(fields, paths[list]);
  return valueAt(fields, paths.b) ?? valueAt(fields, paths.a);
}

/** In order of first appearance. A line with no key takes the key that its description has elsewhere. */
export function gatherItems(lines: Lines, rules: LineRules): Item[] {
  const all = LISTS.flatMap((list) => lines[list].map((line) => named(line, list, rules)));
  const keysByDescription = new Map<string, Set<string>>();
  for (const { key, description } of all) {
    if (key && description)
      keysByDescription.set(description, (keysByDescription.get(description) ?? new Set()).add(key));
  }
  const items = new Map<string | Line, Item>();
  for (const each of all) {
    const [key, rival] = each.key ? [each.key] : (keysByDescription.get(each.description) ?? []);
    const ambiguous = rival !== undefined;
    const identity = ambiguous ? each.line : identityOf(each, key);
    const item = items.get(identity) ?? { name: each.name, ambiguous, a: [], b: [], less: [] };
    item[each.list].push(each.line);
    items.set(identity, item);
  }
  return [...items.values()];
}

function named(line: Line, list: List, { matchOn, describedBy }: LineRules): Named {
  const keyText = plainText(fieldOf(line, list, matchOn));
  const descriptionText = plainText(fieldOf(line, list, describedBy));
  const key = itemKey(keyText);
  return { list, line, name: key ? keyText : descriptionText, key, description: itemKey(descriptionText) };
}

/** A line with neither key nor description stands alone. */
function identityOf({ line, description }: Named, key: string | undefined): string | Line {
  if (key) return `key ${key}`;
  return description ? `description ${description}` : line;
}
