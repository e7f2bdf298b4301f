import { didYouMean, misspeltAs } from '../../core/suggest.js';
import type { Store } from '../../stores/store.js';
import { refusedImport } from './faults.js';
import { declaredNames, type Field, fieldOf } from './fields.js';

/** Stands in for `writtenAt` where a store has a field of that name. */
export const SPARE_TIME_COLUMN = '$writtenAt';

/**
 * Holds, as a JSON object, the fields of a row that a cell cannot show as they are: null and empty text, which
 * look alike, or a number in a field that has no type. A cell that was edited afterwards wins over it.
 */
export const EXACT_COLUMN = '$exact';

/** Which column is which, by index. */
export interface Columns {
  key: number;
  entryId: number | undefined;
  writtenAt: number | undefined;
  exact: number | undefined;
  fields: { at: number; field: Field }[];
}

/** Makes `Unit price`, `unit_price` and `unitPrice` equal. */
export function folded(name: string): string {
  return (
    name
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}$]/gu, '') || name
  );
}

export function timeColumnOf(store: Store): string {
  return declaredNames(store).some((name) => folded(name) === 'writtenat') ? SPARE_TIME_COLUMN : 'writtenAt';
}

/** The name that a heading stands for: the one spelt the same, or else the one that it resembles. */
export function meaningOf(heading: string, names: string[]): string | undefined {
  return names.includes(heading) ? heading : names.find((name) => folded(name) === folded(heading));
}

export function matchColumns(headings: string[], store: Store, keyColumn = 'key'): Columns {
  const declared = declaredNames(store);
  const own = ['key', 'entryId', timeColumnOf(store), EXACT_COLUMN];
  const names = headings.map((heading) => meaningOf(heading, [...own, ...declared]) ?? heading);
  const indexOf = (name: string | undefined) =>
    name && names.includes(name) ? names.indexOf(name) : undefined;
  refuseRepeats(headings, names);

  const key = indexOf(meaningOf(keyColumn, names));
  if (key === undefined) {
    const found = headings.map((heading) => `"${heading}"`).join(', ');
    throw refusedImport(
      `There is no column "${keyColumn}" among ${found}. Name the one that holds the key with --key-column.`,
    );
  }
  if (names[key] !== 'key' && names.includes('key')) {
    throw refusedImport(
      `The key is to come from "${headings[key]}", but there is a column "key" too. Rename that one.`,
    );
  }
  const fields = names.flatMap((name, at) => {
    const isField = declared.includes(name) || (at !== key && !own.includes(name));
    return isField ? [{ at, field: fieldOf(store, name) }] : [];
  });
  refuseStrangers(
    fields.map(({ field }) => field.name),
    store,
  );
  return {
    key,
    entryId: indexOf('entryId'),
    writtenAt: indexOf(timeColumnOf(store)),
    exact: indexOf(EXACT_COLUMN),
    fields,
  };
}

function refuseRepeats(headings: string[], names: string[]): void {
  const seen = new Map<string, number>();
  for (const [at, name] of names.entries()) {
    const first = seen.get(name);
    if (first !== undefined) {
      throw refusedImport(
        `The columns "${headings[first]}" and "${headings[at]}" both stand for "${name}". Remove or rename one.`,
      );
    }
    seen.set(name, at);
  }
}

/** Said once here, where the schema would say it again for every line. */
function refuseStrangers(names: string[], store: Store): void {
  const fault = strangerFault(names, store, 'column');
  if (fault) throw refusedImport(fault);
}

/**
 * A schema allows fields that it doesn't declare, unless it says otherwise. An import is stricter where the name may
 * be a slip: if it nearly spells a field that is missing, or if it could put a sensitive value in clear.
 */
export function strangerFault(names: string[], store: Store, noun: string): string | undefined {
  const { additionalProperties, patternProperties } = store.schema;
  if (additionalProperties || patternProperties) return undefined;
  const declared = declaredNames(store);
  const absent = declared.filter((name) => !names.includes(name));
  const isClosed =
    additionalProperties === false || store.rules.sensitive.some((name) => absent.includes(name));
  const stranger = names.find(
    (name) => !declared.includes(name) && (isClosed || misspeltAs(folded(name), absent.map(folded))),
  );
  if (stranger === undefined) return undefined;
  const hint =
    didYouMean(stranger, declared) || ` Rename or remove the ${noun}, or add the field to the schema.`;
  return `The store "${store.name}" has no field for the ${noun} "${stranger}".${hint}`;
}
