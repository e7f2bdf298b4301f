import type { ReviewRecord } from '../../../../src/api/reviews.js';
import type { Json, Path } from '../../../../src/core/json.js';
import { formatPath, valueAt } from '../../../../src/core/path.js';
import { covers } from '../../../../src/core/path-pattern.js';
import { originsOf } from './edit.js';
import { evidenceBase, layoutOf, patternOf, type TableLayout } from './layout.js';
import { mayChange, type Slot, slotMaker } from './slot.js';
import { choiceLabel, isBlank, labelOf } from './values.js';

export interface Column {
  id: string;
  path: Path;
  label: string;
  /** No row has anything in it, and nothing is asked for. */
  unused: boolean;
}

export interface Table extends Omit<TableLayout, 'columns'> {
  id: string;
  label: string;
  columns: Column[];
  rows: Slot[][];
  resizable: boolean;
}

export interface Section {
  title: string;
  fields: Slot[];
  tables: Table[];
}

export interface Form {
  /** What is doubted or asked for. */
  toCheck: Section;
  /** The rest of the document that was read, or of the data if none was. */
  main: Section;
  /** What has no value. */
  empty: Section;
  /** What stands beside the document, such as its order. */
  other: Section;
  slots: Slot[];
}

const listAt = (data: Json, path: Path) => [valueAt(data, path)].filter(Array.isArray).flat() as Json[];

export const needsLook = ({ doubts, required, options }: Slot) =>
  doubts.length > 0 || required || options !== undefined;

/** Where a review opens: on a doubt or a gap, before anything that only has to be there. */
export const firstToCheck = ({ slots }: Form) =>
  slots.find(({ doubts, fault }) => doubts.length > 0 || fault) ?? slots.find(needsLook);

function tableOf(review: ReviewRecord, data: Json, { path, columns }: TableLayout): Table {
  const slotAt = slotMaker(review, data);
  const base = evidenceBase(review);
  const before = listAt(review.data, path);
  const examples = columns.map((column) => before.map((row) => valueAt(row, column)).find((v) => v != null));
  const rows = originsOf(before, listAt(data, path)).map((origin, row) =>
    columns.map((column, at) =>
      slotAt(
        [...path, row, ...column],
        origin === undefined ? undefined : [...path, origin, ...column],
        examples[at],
      ),
    ),
  );
  const label = labelOf(covers(base, path) ? path.slice(base.length) : path);
  const isUsed = (slot: Slot | undefined) =>
    slot && (slot.value !== null || needsLook(slot) || isAsked(review, slot));
  return {
    id: formatPath(path),
    path,
    label,
    columns: columns.map((column, at) => ({
      id: formatPath(column),
      path: column,
      label: rows[0]?.[at]?.options ? choiceLabel(labelOf(column)) : labelOf(column),
      unused: before.length > 0 && examples[at] === undefined && !rows.some((row) => isUsed(row[at])),
    })),
    rows,
    resizable: mayChange(review, path),
  };
}

function isAsked({ fields, editable }: ReviewRecord, { path }: Slot): boolean {
  return [...fields.map((field) => field.path), ...(editable ?? [])]
    .map(patternOf)
    .some((pattern) => pattern.length === path.length && covers(pattern, path));
}

/** Where each thing stands follows from the data as it came, so that nothing moves while it is being edited. */
export function formOf(review: ReviewRecord, data: Json): Form {
  const section = (title: string): Section => ({ title, fields: [], tables: [] });
  const [toCheck, main, empty, other] = [
    section('To check'),
    section('Fields'),
    section('Empty fields'),
    section('Other data'),
  ];
  const base = evidenceBase(review);
  const wasRead = Object.keys(review.evidence).length > 0;
  const layout = layoutOf(review, data);
  const slotAt = slotMaker(review, data);
  const fields = layout.fields.map((path) => slotAt(path, path));
  const tables = layout.tables.map((table) => tableOf(review, data, table));
  const doubted = new Set(review.reasons.map(({ path }) => path));

  function home(path: Path, urgent: boolean, blank: boolean): Section {
    if (urgent && review.status === 'pending') return toCheck;
    if (!covers(base, path)) return other;
    return blank && wasRead ? empty : main;
  }

  for (const slot of fields) {
    home(slot.path, needsLook(slot), isBlank(slot.original) && !isAsked(review, slot)).fields.push(slot);
  }
  toCheck.fields.sort((a, b) => Number(b.doubts.length > 0) - Number(a.doubts.length > 0));
  for (const table of tables) {
    const before = listAt(review.data, table.path);
    const asItCame = tableOf(review, review.data, {
      path: table.path,
      columns: table.columns.map(({ path }) => path),
    });
    const urgent =
      asItCame.rows.flat().some(needsLook) ||
      (covers(base, table.path) && doubted.has(formatPath(table.path.slice(base.length))));
    home(table.path, urgent, before.length === 0).tables.push(table);
  }
  for (const part of [toCheck, main]) part.tables.sort((a, b) => b.columns.length - a.columns.length);
  const slots = [toCheck, main, empty, other].flatMap((part) => [
    ...part.fields,
    ...part.tables.flatMap(({ rows }) => rows.flat()),
  ]);
  return { toCheck, main, empty, other, slots };
}
