import { multiply, numberText, subtract } from '../core/decimal.js';
import type { Json } from '../core/json.js';
import { type BothSides, type Difference, type Rule, SIDES, type Side } from './rules.js';
import { type Comparable, comparable, MISSING, quoted, type Style } from './values.js';

/** A value, and where it is on its side. */
export interface Cell {
  path: string;
  value: Json | undefined;
}

type Ready = Cell & Comparable;
type Numeric = Ready & { form: number };

/**
 * Each value on either side must agree with one on the other. A field has one value a side; a repeated item has
 * one for each line. `subject` begins the messages.
 */
export function compareCells(
  rule: Rule,
  subject: string,
  cells: BothSides<Cell[]>,
  styles: BothSides<Style>,
): Difference[] {
  const numeric = SIDES.some((side) => cells[side].some(({ value }) => typeof value === 'number'));
  const ready = (side: Side) =>
    cells[side].map((cell) => ({ ...cell, ...comparable(cell.value, rule.compare, styles[side], numeric) }));
  const [a, b] = [ready('a'), ready('b')];
  const [nearestInA, nearestInB] = [finder(a), finder(b)];
  const clashes: BothSides<Ready>[] = [];
  for (const cell of a) {
    const near = nearestInB(cell);
    if (!near.some((other) => agree(rule, cell, other))) clashes.push({ a: cell, b: near[0] });
  }
  const reported = new Set(clashes.map((clash) => clash.b.form));
  for (const cell of b.filter(({ form }) => !reported.has(form))) {
    const near = nearestInA(cell);
    if (!near.some((other) => agree(rule, other, cell))) clashes.push({ a: near[0], b: cell });
  }
  return clashes.map((clash) => ({
    path: clash.a.path,
    a: clash.a.value ?? null,
    b: clash.b.value ?? null,
    severity: rule.severity,
    message: `${subject}: ${faultIn(clash) ?? contrast(rule, clash)}.`,
  }));
}

/** If any cell agrees with a value, an equal one or a neighbour in order does. So no pair of lists is walked. */
function finder(cells: Ready[]): (cell: Ready) => [Ready, ...Ready[]] {
  const byForm = new Map(cells.map((cell) => [cell.form, cell]));
  const numbers = cells.filter(isNumeric).sort((one, other) => one.form - other.form);
  return (cell) => {
    const equal = byForm.get(cell.form);
    if (equal) return [equal];
    const [first = cells[0] as Ready, ...rest] = isNumeric(cell) ? neighbours(numbers, cell.form) : [];
    return [first, ...rest];
  };
}

function isNumeric(cell: Ready): cell is Numeric {
  return typeof cell.form === 'number';
}

/** The nearer one first. */
function neighbours(sorted: Numeric[], number: number): Numeric[] {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as Numeric).form < number) low = middle + 1;
    else high = middle;
  }
  const apart = ({ form }: Numeric) => Math.abs(form - number);
  return sorted.slice(Math.max(low - 1, 0), low + 1).sort((one, other) => apart(one) - apart(other));
}

function agree({ compare, tolerance }: Rule, a: Ready, b: Ready): boolean {
  if (!isNumeric(a) || !isNumeric(b)) return a.form !== undefined && a.form === b.form;
  const excess = subtract(a.form, b.form);
  if (compare === 'atMost') return excess <= tolerance;
  // Multiplied out, since a quotient would be rounded.
  if (compare === 'percent') return multiply(Math.abs(excess), 100) <= multiply(Math.abs(b.form), tolerance);
  return Math.abs(excess) <= tolerance;
}

function faultIn(clash: BothSides<Ready>): string | undefined {
  if (clash.a.fault === MISSING && clash.b.fault === MISSING) return 'it is missing on both sides';
  const side = SIDES.find((each) => clash[each].fault);
  if (!side) return undefined;
  const { value, fault } = clash[side];
  return fault === MISSING ? `it is missing on side ${side}` : `${quoted(value)} on side ${side} ${fault}`;
}

function contrast({ compare, tolerance }: Rule, clash: BothSides<Ready>): string {
  const [a, b] = [quoted(clash.a.value), quoted(clash.b.value)];
  const allowed = numberText(tolerance);
  if (compare === 'atMost')
    return tolerance === 0 ? `${a} is more than ${b}` : `${a} exceeds ${b} by more than ${allowed}`;
  if (tolerance === 0) return `${a} differs from ${b}`;
  const days = tolerance === 1 ? ' day' : ' days';
  const units: Partial<Record<Rule['compare'], string>> = { percent: '%', date: days };
  return `${a} differs from ${b} by more than ${allowed}${units[compare] ?? ''}`;
}
