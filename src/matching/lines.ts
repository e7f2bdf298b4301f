import { ExactSum } from '../core/decimal.js';
import type { JsonObject } from '../core/json.js';
import { formatPath } from '../core/path.js';
import { type Cell, compareCells } from './compare.js';
import { fieldOf, gatherItems, type Item, type Line, type Lines, type List } from './pairing.js';
import { type Difference, type LineRules, obstacle, type Rule, SIDES, type Side } from './rules.js';
import { asNumber, quoted, type Style } from './values.js';

const ADDS_UP = /^(quantity|qty|amount)$/i;

export type Pair = { key: string; a: JsonObject[]; b: JsonObject[] };
export type Styles = Record<List, Style>;

export function compareLines(lines: Lines, rules: LineRules, styles: Styles) {
  const items = gatherItems(lines, rules);
  const differences = items.flatMap((item) =>
    isPaired(item)
      ? rules.fields.flatMap((rule) => compareItem(item, rule, styles))
      : unpaired(item, rules, styles),
  );
  const contents = (some: Line[]) => some.map(({ fields }) => fields);
  const pairs = items
    .filter(isPaired)
    .map(({ name, a, b }): Pair => ({ key: name, a: contents(a), b: contents(b) }));
  return { differences: [...nothingToCompare(lines, rules), ...differences], pairs };
}

function isPaired({ a, b }: Item): boolean {
  return a.length > 0 && b.length > 0;
}

function addsUp({ a, b, sum, compare }: Rule): boolean {
  if (compare === 'text' || compare === 'date') return false;
  return sum ?? [a, b].some((path) => ADDS_UP.test(String(path.at(-1))));
}

function cellsOf(item: Item, list: List, rule: Rule): Cell[] {
  const field = formatPath(rule[list === 'a' ? 'a' : 'b']);
  const step = field.startsWith('[') ? field : `.${field}`;
  return item[list].map((line) => ({ path: line.path + step, value: fieldOf(line, list, rule) }));
}

function compareItem(item: Item, rule: Rule, styles: Styles): Difference[] {
  const subject = `${formatPath(rule.a)} of ${quoted(item.name)}`;
  const cells = { a: cellsOf(item, 'a', rule), b: cellsOf(item, 'b', rule) };
  if (!addsUp(rule)) return compareCells(rule, subject, cells, styles);
  const [a, b] = [totalOf(item, 'a', rule, styles), totalOf(item, 'b', rule, styles)];
  const { path } = cells.a[0] as Cell;
  if (typeof a === 'number' && typeof b === 'number') {
    const totals = { a: [{ path, value: a }], b: [{ path, value: b }] };
    return compareCells(
      rule,
      item.less.length > 0 ? `${subject}, against what is left` : subject,
      totals,
      styles,
    );
  }
  // With one line a side nothing needs adding, and the two values can be shown as they are written.
  if (item.a.length + item.b.length + item.less.length === 2)
    return compareCells(rule, subject, cells, styles);
  const { cell, fault } = (typeof a === 'number' ? b : a) as Unreadable;
  const [shownA, shownB] = [a, b].map((total) => (typeof total === 'number' ? total : total.cell.value));
  const message = `${subject} cannot be added up: ${cell.path} ${fault}.`;
  return [{ path, a: shownA ?? null, b: shownB ?? null, severity: rule.severity, message }];
}

type Unreadable = { cell: Cell; fault: string };

/** Side b's total is after what `less` takes off. */
function totalOf(item: Item, side: Side, rule: Rule, styles: Styles): number | Unreadable {
  const total = new ExactSum();
  const lists: List[] = side === 'a' ? ['a'] : ['b', 'less'];
  for (const list of lists) {
    for (const cell of cellsOf(item, list, rule)) {
      const { form, fault } = asNumber(cell.value, styles[list]);
      if (typeof form !== 'number')
        return { cell, fault: list === 'less' ? `${fault}` : `on side ${side} ${fault}` };
      total.add(list === 'less' ? -form : form);
    }
  }
  return total.total();
}

function unpaired(item: Item, rules: LineRules, styles: Styles): Difference[] {
  const side = SIDES.find((each) => item[each].length > 0);
  if (!side) {
    // What is taken off may hold lines that side b never had, such as freight. Only one that could be any item matters.
    if (!item.ambiguous && item.name !== '') return [];
    return item.less.map(({ path }) =>
      obstacle(path, `${path} cannot be taken off: ${whyAlone(item, 'a')}.`),
    );
  }
  const severity = rules.unpaired[side];
  if (severity === 'ignore' || (side === 'b' && isUsedUp(item, rules, styles))) return [];
  const message = `A line on side ${side} has no partner: ${whyAlone(item, side)}.`;
  return item[side].map(({ path, fields }) => ({
    path,
    a: null,
    b: null,
    [side]: fields,
    severity,
    message,
  }));
}

function whyAlone({ name, ambiguous }: Item, side: Side): string {
  if (ambiguous) return `it has no key, and the description ${quoted(name)} fits several items`;
  if (name === '') return 'it has neither a key nor a description';
  return `${quoted(name)} is not on side ${side === 'a' ? 'b' : 'a'}`;
}

function isUsedUp(item: Item, { fields }: LineRules, styles: Styles): boolean {
  return (
    item.less.length > 0 && fields.filter(addsUp).every((rule) => totalOf(item, 'b', rule, styles) === 0)
  );
}

/** An invoice whose lines could not be read must not pass because the order's spare lines are ignored. */
function nothingToCompare(lines: Lines, { unpaired }: LineRules): Difference[] {
  return SIDES.flatMap((side) => {
    const severity = unpaired[side];
    const hidden = unpaired[side === 'a' ? 'b' : 'a'] === 'ignore';
    if (lines[side].length > 0 || !hidden || severity === 'ignore') return [];
    return { ...obstacle('lines', `Side ${side} has no lines to compare.`), severity };
  });
}
