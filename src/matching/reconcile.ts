import { isObject, type Json, kindOf, type Path } from '../core/json.js';
import { formatPath, valueAt } from '../core/path.js';
import { compareCells } from './compare.js';
import { compareLines, type Pair } from './lines.js';
import { fieldOf, LISTS, type Line, type Lines, type List } from './pairing.js';
import {
  type BothSides,
  type Difference,
  type LineRules,
  obstacle,
  type Rule,
  SIDES,
  type Side,
} from './rules.js';
import { isBlank, styleOf } from './values.js';

/** A list of lines, or of such lists, and where on its side it was found. */
export type LineSource = [path: Path, value: Json | undefined];

export interface Reconciliation extends BothSides<Json | undefined> {
  fields?: Rule[] | undefined;
  lines?: (LineRules & Record<List, LineSource[]>) | undefined;
  locale?: string | undefined;
}

export type Reconciled = { matched: boolean; differences: Difference[]; pairs: Pair[] };

export function reconcile(job: Reconciliation): Reconciled {
  const { fields = [] } = job;
  const misshapen = SIDES.flatMap((side) => shapeFault(side, job[side], fields) ?? []);
  if (misshapen.length > 0) return verdict(misshapen);

  const { lines, obstacles } = collectLines(job.lines);
  const styleFor = (list: List) => styleOf(figuresOf(job, lines, list), job.locale);
  const styles = { a: styleFor('a'), b: styleFor('b'), less: styleFor('less') };
  const ofFields = fields.flatMap((rule) => {
    const cell = (side: Side) => [{ path: formatPath(rule[side]), value: valueAt(job[side], rule[side]) }];
    return compareCells(rule, formatPath(rule.a), { a: cell('a'), b: cell('b') }, styles);
  });
  if (!job.lines || obstacles.length > 0) return verdict([...ofFields, ...obstacles]);
  const { differences, pairs } = compareLines(lines, job.lines, styles);
  return verdict([...ofFields, ...differences], pairs);
}

export function verdict(differences: Difference[], pairs: Pair[] = []): Reconciled {
  return { matched: differences.every(({ severity }) => severity !== 'block'), differences, pairs };
}

function shapeFault(side: Side, value: Json | undefined, fields: Rule[]): Difference | undefined {
  if (isBlank(value)) return obstacle(side, `Side ${side} is missing.`);
  const needsObject = fields.some((rule) => typeof rule[side][0] === 'string');
  if (isObject(value) || (Array.isArray(value) && !needsObject)) return undefined;
  return obstacle(side, `Side ${side} is ${kindOf(value)}, where an object with fields is needed.`);
}

function collectLines(sources: Reconciliation['lines']): { lines: Lines; obstacles: Difference[] } {
  const lines: Lines = { a: [], b: [], less: [] };
  const obstacles: Difference[] = [];
  const refuse = (list: List, path: Path, value: Json | undefined, needed: string) => {
    const where = list === 'less' ? formatPath(path) : `${formatPath(path)} on side ${list}`.trim();
    const found = isBlank(value) ? 'nothing' : kindOf(value);
    obstacles.push(obstacle(formatPath(path), `There is ${found} at ${where}, where ${needed} is needed.`));
  };
  for (const list of LISTS) {
    for (const [path, value] of sources?.[list] ?? []) {
      if (Array.isArray(value))
        addLines(lines[list], path, value, (at, item) => refuse(list, at, item, 'a line'));
      // Before the first invoice on an order, there is nothing to take off.
      else if (list !== 'less' || !isBlank(value)) refuse(list, path, value, 'a list of lines');
    }
  }
  return { lines, obstacles };
}

/** Lists in the list are unpacked, as when each of several slips has one. Empty rows are passed over. */
function addLines(into: Line[], path: Path, value: Json, refuse: (path: Path, value: Json) => void): void {
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) addLines(into, [...path, index], item, refuse);
  } else if (isObject(value)) {
    if (!Object.values(value).every(isBlank)) into.push({ path: formatPath(path), fields: value });
  } else if (!isBlank(value)) {
    refuse(path, value);
  }
}

/** The values that show how a side writes numbers and dates. */
function figuresOf(job: Reconciliation, lines: Lines, list: List): (Json | undefined)[] {
  const withFigures = (rules: Rule[] = []) => rules.filter(({ compare }) => compare !== 'text');
  const ofFields =
    list === 'less' ? [] : withFigures(job.fields).map((rule) => valueAt(job[list], rule[list]));
  const ofLines = withFigures(job.lines?.fields).flatMap((rule) =>
    lines[list].map((line) => fieldOf(line, list, rule)),
  );
  return [...ofFields, ...ofLines];
}
