import { isoTime } from '../../core/clock.js';
import { type DateOptions, parseTimestamp, readDate } from '../../core/dates.js';
import { numberText } from '../../core/decimal.js';
import { SheafError } from '../../core/errors.js';
import type { Json } from '../../core/json.js';
import { type NumberOptions, readNumber } from '../../core/numbers.js';
import type { Reading } from '../../core/reading.js';
import type { Cell } from '../../documents/model.js';
import { isBlank } from '../../documents/tabular/header.js';
import { MASK } from '../../stores/entry.js';
import type { Field } from './fields.js';
import { badValue } from './incoming.js';

export type TableFormat = 'csv' | 'xlsx';
export type Hints = NumberOptions & DateOptions;

const YES = /^(true|yes|y|1|x|wahr|ja|vrai|oui|verdadero|s[ií]|vero|waar|verdadeiro|sim)$/i;
const NO = /^(false|no|n|0|falsch|nein|faux|non|falso|onwaar|nee|não)$/i;
const EXPONENT = /^[-+]?\d([.,]\d+)?e[-+]?\d{1,3}$/i;
const HAS_ZONE = /T.*(Z|[-+]\d\d:\d\d)$/i;
/** What does not come back from a file as it went in. In a workbook, `_x0041_` is a way to write `A`. */
const UNWRITABLE = {
  csv: /[\0\p{Surrogate}]/gu,
  xlsx: /[^\P{Control}\n\t]|[\p{Surrogate}\p{Noncharacter_Code_Point}\ufffd]|_(?=x[\da-fA-F]{4}_)/gu,
};

/** Undefined for an empty cell. */
export function readCell(cell: Cell, field: Field, hints: Hints): Json | undefined {
  if (cell === null || isBlank(cell)) return undefined;
  // The store refuses a mask in words of its own, whatever the field's type.
  if (field.kind === 'any' || (field.sensitive && cell === MASK)) return cell;
  if (field.kind === 'number' && typeof cell === 'number') return cell;
  const text = typeof cell === 'number' ? numberText(cell) : String(cell);
  const shown = field.sensitive ? 'The value' : JSON.stringify(text.slice(0, 40));
  switch (field.kind) {
    case 'text':
      return choiceFor(text, field.choices);
    case 'number':
      return settled(numberIn(text.trim(), hints), shown, 'a number', field);
    case 'date':
      return settled(readDate(text, hints), shown, 'a date', field);
    case 'time':
      return withZone(text.trim());
    case 'boolean':
      if (YES.test(text.trim()) || NO.test(text.trim())) return YES.test(text.trim());
      throw badValue(`${shown} is not true or false.`);
    case 'json':
      return jsonIn(text, shown);
  }
}

function choiceFor(text: string, choices: string[]): string {
  const alike = choices.filter((choice) => choice.toLowerCase() === text.trim().toLowerCase());
  return alike.length === 1 ? (alike[0] as string) : text;
}

function numberIn(text: string, hints: Hints): Reading<number> {
  const value = EXPONENT.test(text) ? Number(text.replace(',', '.')) : Number.NaN;
  return Number.isFinite(value) ? { kind: 'ok', value } : readNumber(text, hints);
}

/** A spreadsheet's times have no zone. Everywhere in Sheaf that means UTC. */
function withZone(text: string): string {
  const timestamp = HAS_ZONE.test(text) ? undefined : parseTimestamp(text);
  return timestamp ? isoTime(timestamp.time) : text;
}

function jsonIn(text: string, shown: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    throw badValue(`${shown} is not JSON. Write a list as ["a","b"] and an object as {"a":1}.`);
  }
}

function settled<T>(reading: Reading<T>, shown: string, what: string, field: Field): T {
  if (reading.kind === 'ok') return reading.value;
  if (reading.kind === 'invalid') throw badValue(`${shown} is not ${what}.`);
  const meanings = field.sensitive ? 'has two meanings' : `could be ${reading.candidates.join(' or ')}`;
  const fix = 'Say how the file is written with a locale, such as --locale en-US or --locale de-DE.';
  throw new SheafError('ambiguous_value', `${shown} ${meanings}. ${fix}`);
}

export function writeCell(value: Json | undefined, format: TableFormat): Cell {
  if (value === undefined || value === null) return null;
  if (typeof value === 'object') return jsonCell(value, format);
  if (typeof value === 'string') return value.replace(UNWRITABLE[format], ' ');
  if (typeof value === 'boolean') return format === 'csv' ? String(value) : value;
  // A spreadsheet keeps 15 digits of a number, so one with more goes as text.
  if (format === 'xlsx' && Number(value.toPrecision(15)) === value) return value;
  const text = numberText(value);
  // 1.234 is a thousand and more in much of the world. 1.2340 is not, anywhere.
  return readNumber(text).kind === 'ambiguous' ? `${text}0` : text;
}

function jsonCell(value: Json, format: TableFormat): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(UNWRITABLE[format], (found) => found.split('').map(escaped).join(''));
}
