import type { Author } from '../../audit/audit.js';
import { isoTime } from '../../core/clock.js';
import { parseTimestamp } from '../../core/dates.js';
import { numberText } from '../../core/decimal.js';
import { SheafError } from '../../core/errors.js';
import { type Json, kindOf } from '../../core/json.js';
import { checkedEntryId, checkedKey } from '../../stores/checks.js';
import type { ImportFault } from './faults.js';

export interface ImportOptions {
  /** `append`, the default, adds an entry for each line. The others write the key's row, as Save to store does. */
  mode?: 'append' | 'merge' | 'replace' | 'insert' | undefined;
  /** The column that holds the key, if it is not called `key`. */
  keyColumn?: string | undefined;
  /** Settles numbers and dates that the file itself leaves open. */
  locale?: string | undefined;
  sheet?: string | undefined;
  dryRun?: boolean | undefined;
  /** Who imports. Given this, the import's own transaction adds it to the audit log. */
  by?: Author | undefined;
}

/** A line of the file, not yet checked against the schema. */
export interface Incoming {
  line: number;
  key: string;
  entryId: string | null;
  writtenAt: number | undefined;
  value: Json;
}

/** The lines that could be read, and what is wrong with the others. */
export interface Lines {
  entries: Incoming[];
  faults: ImportFault[];
}

export function badValue(message: string): SheafError {
  return new SheafError('invalid_value', message);
}

function identityText(given: Json | undefined, label: string): string {
  if (typeof given === 'number') return numberText(given);
  if (typeof given === 'object' && given !== null)
    throw badValue(`The ${label} is ${kindOf(given)}, not text.`);
  return String(given ?? '');
}

export function readKey(given: Json | undefined): string {
  return checkedKey(identityText(given, 'key'));
}

export function readEntryId(given: Json | undefined): string | null {
  const text = identityText(given, 'entry ID');
  return text.trim() === '' ? null : checkedEntryId(text);
}

export function readWriteTime(given: Json | undefined): number | undefined {
  const text = identityText(given, 'write time');
  if (text.trim() === '') return undefined;
  const timestamp = parseTimestamp(text);
  if (timestamp) return timestamp.time;
  const example = isoTime(Date.UTC(2026, 0, 31, 10));
  throw badValue(
    `"${text.slice(0, 40)}" is not a time such as ${example}. Leave it out to use the present time.`,
  );
}
