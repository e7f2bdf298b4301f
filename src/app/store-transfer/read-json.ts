import { SheafError } from '../../core/errors.js';
import { isObject, type Json, type JsonObject, kindOf, ownValue } from '../../core/json.js';
import type { Store } from '../../stores/store.js';
import { strangerFault } from './columns.js';
import { MOST_FAULTS, refusedImport } from './faults.js';
import { declaredNames } from './fields.js';
import {
  badValue,
  type ImportOptions,
  type Incoming,
  type Lines,
  readEntryId,
  readKey,
  readWriteTime,
} from './incoming.js';

const ENVELOPE = new Set(['key', 'entryId', 'value', 'writtenAt', 'runId']);

/** A CSV file may start with a bracket too, as in `[Draft] Prices`. */
export const STARTS_AS_JSON = /^\s*(\{\s*["}]|\[\s*[{\]])/;

/** JSON Lines, or one JSON list, whose items then count as its lines. */
export function readJson(text: string, store: Store, { keyColumn }: ImportOptions): Lines {
  const { entries, faults }: Lines = { entries: [], faults: [] };
  const lines = /^\s*\[/.test(text) ? itemsOf(text) : text.split(/\r\n?|\n/);
  for (const [index, source] of lines.entries()) {
    if (source.trim() === '') continue;
    try {
      entries.push({ line: index + 1, ...toEntry(parseLine(source), store, keyColumn) });
    } catch (error) {
      if (!(error instanceof SheafError)) throw error;
      if (faults.push({ line: index + 1, column: null, message: error.message }) >= MOST_FAULTS) break;
    }
  }
  return { entries, faults };
}

function itemsOf(text: string): string[] {
  try {
    return (JSON.parse(text) as Json[]).map((item) => JSON.stringify(item));
  } catch {
    throw refusedImport('The file starts as a JSON list, but is not valid JSON. Check that it is complete.');
  }
}

/** The parser's own message is left out, since it quotes the line, which may hold a sensitive value. */
function parseLine(source: string): JsonObject {
  let parsed: Json;
  try {
    parsed = JSON.parse(source);
  } catch {
    throw badValue('It is not valid JSON. Each line must hold one whole object.');
  }
  if (!isObject(parsed)) throw badValue(`It is ${kindOf(parsed)}, not an object.`);
  return parsed;
}

/** An export's line has its fields under `value`. A line from elsewhere has them beside the key. */
function toEntry(object: JsonObject, store: Store, keyColumn = 'key'): Omit<Incoming, 'line'> {
  const declared = declaredNames(store);
  const isEnvelope =
    isObject(object.value) &&
    Object.keys(object).every((name) => ENVELOPE.has(name)) &&
    (!declared.includes('value') || 'writtenAt' in object);
  const given = ownValue(object, keyColumn);
  if (given === undefined)
    throw badValue(`It has no "${keyColumn}". Name the field that holds the key with --key-column.`);
  const identity = { key: readKey(given), entryId: readEntryId(object.entryId) };
  if (isEnvelope)
    return { ...identity, writtenAt: readWriteTime(object.writtenAt), value: object.value as Json };

  const own = [keyColumn, 'entryId', 'writtenAt'].filter((name) => !declared.includes(name));
  const value = Object.fromEntries(Object.entries(object).filter(([name]) => !own.includes(name)));
  const fault = strangerFault(Object.keys(value), store, 'property');
  if (fault) throw badValue(fault);
  return {
    ...identity,
    writtenAt: own.includes('writtenAt') ? readWriteTime(object.writtenAt) : undefined,
    value,
  };
}
