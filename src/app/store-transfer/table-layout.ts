import { isoTime } from '../../core/clock.js';
import { SheafError } from '../../core/errors.js';
import { type Json, type JsonObject, ownValue, sameJson, setOwn } from '../../core/json.js';
import type { Cell } from '../../documents/model.js';
import type { Entry } from '../../stores/entry.js';
import type { Store } from '../../stores/store.js';
import { readCell, type TableFormat, writeCell } from './cells.js';
import { EXACT_COLUMN, folded, timeColumnOf } from './columns.js';
import { declaredNames, type Field, fieldOf } from './fields.js';
import { tidyHeading } from './sheets.js';

/** Past this, fields that the schema does not declare go in the exact column. */
const MOST_COLUMNS = 500;

/** How entries are laid out as rows. Show it every entry with `allowFor` before asking for the header. */
export class TableLayout {
  private readonly own: string[];
  private readonly fields = new Map<string, Field>();
  private readonly taken: Set<string>;
  private hasExact = false;

  constructor(
    private readonly store: Store,
    private readonly format: TableFormat,
  ) {
    this.own = ['key', 'entryId', timeColumnOf(store)];
    this.taken = new Set([...this.own, EXACT_COLUMN, ...declaredNames(store)].map(folded));
    for (const name of declaredNames(store)) this.addColumn(name);
  }

  get header(): string[] {
    return [...this.own, ...this.fields.keys(), ...(this.hasExact ? [EXACT_COLUMN] : [])];
  }

  allowFor({ value }: Entry): void {
    for (const name of Object.keys(value)) {
      if (this.fields.has(name) || this.fields.size >= MOST_COLUMNS || this.taken.has(folded(name))) continue;
      this.taken.add(folded(name));
      this.addColumn(name);
    }
    this.hasExact ||= this.exactPart(value) !== undefined;
  }

  row({ key, entryId, writtenAt, value }: Entry): Cell[] {
    const exact = this.exactPart(value);
    if (exact && !this.hasExact) {
      throw new SheafError(
        'store_changed',
        'The store was given new fields while it was being exported. Export it again.',
      );
    }
    const cells = [...this.fields.keys()].map((name) => writeCell(ownValue(value, name), this.format));
    if (this.hasExact) cells.push(writeCell(exact, this.format));
    return [this.identity(key), entryId && this.identity(entryId), isoTime(writtenAt), ...cells];
  }

  private identity(text: string): string {
    if (writeCell(text, this.format) === text) return text;
    const message = `${JSON.stringify(text)} holds a character that a worksheet cannot. Export as CSV or JSON Lines.`;
    throw new SheafError('unfit_for_xlsx', message);
  }

  private addColumn(name: string): void {
    const readsBack =
      name !== '' && name !== EXACT_COLUMN && tidyHeading(writeCell(name, this.format)) === name;
    if (readsBack) this.fields.set(name, fieldOf(this.store, name));
  }

  /** The fields that an import would not read back from their cells, if there are any. */
  private exactPart(value: JsonObject): JsonObject | undefined {
    let exact: JsonObject | undefined;
    for (const [name, given] of Object.entries(value)) {
      if (this.survives(given, this.fields.get(name))) continue;
      exact ??= {};
      setOwn(exact, name, given);
    }
    return exact;
  }

  private survives(value: Json, field: Field | undefined): boolean {
    try {
      return field !== undefined && sameJson(readCell(writeCell(value, this.format), field, {}), value);
    } catch (error) {
      if (error instanceof SheafError) return false;
      throw error;
    }
  }
}
