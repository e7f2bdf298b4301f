import { dateOrderOf } from '../../core/dates.js';
import { SheafError } from '../../core/errors.js';
import { isObject, type JsonObject, ownValue, setOwn } from '../../core/json.js';
import { decimalMarkOf } from '../../core/numbers.js';
import { valueAt } from '../../core/path.js';
import type { Cell } from '../../documents/model.js';
import { isBlank, type Row } from '../../documents/tabular/header.js';
import type { Store } from '../../stores/store.js';
import { type Hints, readCell, type TableFormat, writeCell } from './cells.js';
import { type Columns, matchColumns } from './columns.js';
import { type ImportFault, MOST_FAULTS } from './faults.js';
import type { CellKind } from './fields.js';
import {
  badValue,
  type ImportOptions,
  type Incoming,
  type Lines,
  readEntryId,
  readKey,
  readWriteTime,
} from './incoming.js';
import type { Sheet } from './sheets.js';

const TOTAL = /^\s*((grand |sub)?total[es]?|totaal|sum(me|a)?|gesamt\w*)\W*$/i;

export function readTable(sheet: Sheet, store: Store, options: ImportOptions): Lines {
  const reader = new RowReader(sheet, matchColumns(sheet.headings, store, options.keyColumn), options.locale);
  const entries: Incoming[] = [];
  for (const row of sheet.rows) {
    const entry = reader.read(row);
    if (entry) entries.push(entry);
    if (reader.faults.length >= MOST_FAULTS) break;
  }
  return { entries, faults: [...reader.faults, ...totalsRow(entries)] };
}

/** A spreadsheet's closing sum would otherwise become an entry, and be counted twice in every total. */
function totalsRow(entries: Incoming[]): ImportFault[] {
  const last = entries.at(-1);
  if (!last || last.writtenAt !== undefined || !TOTAL.test(last.key)) return [];
  const sumAbove = (name: string) =>
    entries.slice(0, -1).reduce((sum, { value }) => sum + (Number(valueAt(value, [name])) || 0), 0);
  const addsUp = Object.entries(last.value as JsonObject).some(
    ([name, figure]) =>
      typeof figure === 'number' && figure !== 0 && Math.abs(figure - sumAbove(name)) < 0.01,
  );
  const message = `"${last.key}" is the sum of the lines above it, and no entry. Remove the line.`;
  return addsUp ? [{ line: last.line, column: null, message }] : [];
}

/** What a column's own cells prove comes first, then the locale if one is given, or else what the file proves. */
function hintsByColumn({ rows }: Sheet, { fields }: Columns, locale: string | undefined): Map<number, Hints> {
  const textsOf = (kind: CellKind, only?: number) =>
    fields
      .filter(({ at, field }) => field.kind === kind && (only ?? at) === at)
      .flatMap(({ at }) => rows.map(({ cells }) => cells[at]).filter((cell) => typeof cell === 'string'));
  const proven = (at?: number) => ({
    decimalMark: decimalMarkOf(textsOf('number', at)),
    order: dateOrderOf(textsOf('date', at)),
  });
  const file = locale === undefined ? proven() : undefined;
  return new Map(
    fields.map(({ at }) => {
      const { decimalMark = file?.decimalMark, order = file?.order } = proven(at);
      return [at, { decimalMark, order, locale }];
    }),
  );
}

function readExact(cell: Cell): JsonObject {
  if (isBlank(cell)) return {};
  try {
    const fields = JSON.parse(String(cell));
    if (isObject(fields)) return fields;
  } catch {}
  throw badValue(
    'It is not the JSON object that the export wrote. Empty the cell to go by the other columns.',
  );
}

function isUnedited(cell: Cell, exact: JsonObject, name: string, format: TableFormat): boolean {
  if (!Object.hasOwn(exact, name)) return false;
  const written = writeCell(ownValue(exact, name), format);
  return isBlank(written) ? isBlank(cell) : String(written) === String(cell);
}

class RowReader {
  readonly faults: ImportFault[] = [];
  private readonly hints: Map<number, Hints>;
  /** One option settles a whole column, so it is asked for once. */
  private readonly ambiguous = new Set<number>();

  constructor(
    private readonly sheet: Sheet,
    private readonly columns: Columns,
    locale: string | undefined,
  ) {
    this.hints = hintsByColumn(sheet, columns, locale);
  }

  /** Undefined if any of its cells cannot be read. */
  read({ line, cells }: Row): Incoming | undefined {
    let isWhole = true;
    const from = <T>(at: number | undefined, read: (cell: Cell) => T) => {
      if (at === undefined) return undefined;
      try {
        return read(cells[at] ?? null);
      } catch (error) {
        isWhole = false;
        return this.note(error, line, at);
      }
    };
    const key = from(this.columns.key, readKey);
    const entryId = from(this.columns.entryId, readEntryId) ?? null;
    const writtenAt = from(this.columns.writtenAt, readWriteTime);
    const exact = from(this.columns.exact, readExact) ?? {};
    const value: JsonObject = {};
    for (const { at, field } of this.columns.fields) {
      const read = from(at, (cell) =>
        isUnedited(cell, exact, field.name, this.sheet.format)
          ? exact[field.name]
          : readCell(cell, field, this.hints.get(at) ?? {}),
      );
      if (read !== undefined) setOwn(value, field.name, read);
      delete exact[field.name];
    }
    return isWhole && key !== undefined
      ? { line, key, entryId, writtenAt, value: { ...value, ...exact } }
      : undefined;
  }

  private note(error: unknown, line: number, at: number): undefined {
    if (!(error instanceof SheafError)) throw error;
    if (error.code === 'ambiguous_value') {
      if (this.ambiguous.has(at)) return;
      this.ambiguous.add(at);
    }
    this.faults.push({ line, column: this.sheet.headings[at] ?? null, message: error.message });
  }
}
