import type { ReviewRecord } from '../../../../src/api/reviews.js';
import { isObject, type Json, type Path } from '../../../../src/core/json.js';
import { formatPath, parsePath, valueAt } from '../../../../src/core/path.js';
import { matchesIn, parsePattern } from '../../../../src/core/path-pattern.js';
import { withValue } from './edit.js';

export interface TableLayout {
  path: Path;
  /** Paths within a row. A list of plain values has one, which is empty. */
  columns: Path[];
}

export interface Layout {
  fields: Path[];
  tables: TableLayout[];
}

/** The presets' lists, for when no row was read that could show their columns. */
const COLUMNS = new Map([
  ['lines', ['sku', 'description', 'quantity', 'unitPrice', 'amount']],
  ['charges', ['description', 'amount', 'taxRate']],
  ['taxes', ['rate', 'base', 'amount']],
  ['bankAccounts', ['iban', 'routingNumber', 'accountNumber']],
]);

export const patternOf = (text: string): Path => parsePattern(text) ?? [text];
export const evidenceBase = ({ evidenceAt }: ReviewRecord): Path => parsePath(evidenceAt) ?? [];

const holdsList = (value: Json): boolean =>
  Array.isArray(value) || (isObject(value) && Object.values(value).some(holdsList));

function leavesOf(value: Json, path: Path = []): Path[] {
  if (!isObject(value)) return [path];
  return Object.entries(value).flatMap(([key, member]) => leavesOf(member, [...path, key]));
}

function columnsOf(path: Path, rows: Json[], review: ReviewRecord): Path[] {
  const earlier = valueAt(review.data, path);
  const known = [...(Array.isArray(earlier) ? earlier : []), ...rows].filter((row) => row !== null);
  const usual = known.length > 0 && !isObject(known[0]) ? [] : (COLUMNS.get(String(path.at(-1))) ?? []);
  const hasUsual = Object.keys(review.evidence).length > 0 && !(Array.isArray(earlier) && earlier.length > 0);
  const all = [...(hasUsual ? usual.map((name) => [name]) : []), ...known.flatMap((row) => leavesOf(row))];
  const columns = [...new Map(all.map((column) => [formatPath(column), column])).values()];
  return columns.length > 0 ? columns : [[]];
}

function hasRoomFor(data: Json, path: Path): boolean {
  return path.every((segment, at) => {
    const parent = valueAt(data, path.slice(0, at));
    if (typeof segment === 'number') return Array.isArray(parent) && segment in parent;
    return parent == null || isObject(parent);
  });
}

/** What the reviewer is asked for needs a place in the form, even where the data has no such property. */
function withBlanks(data: Json, { fields, editable, reasons }: ReviewRecord): Json {
  const failed = reasons.flatMap(({ kind, path }) => (kind === 'validationFailed' && path ? path : []));
  const asked = [...fields.map(({ path }) => path), ...(editable ?? failed)];
  return asked
    .flatMap((text) => [...matchesIn(data, patternOf(text))])
    .filter(([path, value]) => value === undefined && hasRoomFor(data, path))
    .reduce((sofar: Json, [path]) => withValue(sofar, path, null), data);
}

/** Sorts any JSON into single values and tables. A list whose rows hold lists is shown row by row. */
export function layoutOf(review: ReviewRecord, data: Json): Layout {
  const layout: Layout = { fields: [], tables: [] };
  const choices = review.fields.flatMap(({ path, options }) => (options ? [patternOf(path)] : []));
  const chosen = new Set(choices.flatMap((at) => [...matchesIn(data, at)].map(([path]) => formatPath(path))));
  const isChoice = (path: Path) => chosen.has(formatPath(path));

  /** An option may be an object, which is then one cell and not several. */
  function tableAt(path: Path, rows: Json[]): TableLayout {
    const columns = columnsOf(path, rows, review).map((column) => {
      const end = column.findIndex((_, at) => isChoice([...path, 0, ...column.slice(0, at + 1)]));
      return end < 0 ? column : column.slice(0, end + 1);
    });
    return { path, columns: [...new Map(columns.map((column) => [formatPath(column), column])).values()] };
  }

  function visit(value: Json, path: Path): void {
    if (value === null || typeof value !== 'object' || isChoice(path)) {
      layout.fields.push(path);
    } else if (Array.isArray(value) && !value.some(holdsList)) {
      layout.tables.push(tableAt(path, value));
    } else {
      const members = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
      for (const [key, member] of members) visit(member, [...path, key]);
    }
  }

  visit(withBlanks(data, review), []);
  return layout;
}
