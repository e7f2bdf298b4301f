import { type DateOptions, readDate } from '../../../../src/core/dates.js';
import { numberText } from '../../../../src/core/decimal.js';
import type { Json, Path } from '../../../../src/core/json.js';
import { type NumberOptions, readNumber } from '../../../../src/core/numbers.js';
import type { Reading } from '../../../../src/core/reading.js';
import { sentence } from '../../ui/format.js';

export type Kind = 'text' | 'number' | 'date' | 'boolean';
export type Hints = NumberOptions & DateOptions;

const MONEY = /^(subtotal|tax|total|amount|base|unitPrice)$/;
const LONG_DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'long', timeZone: 'UTC' });

export const isBlank = (value: Json | undefined) =>
  value == null || (typeof value === 'string' && !value.trim());

export function readAs(kind: Kind, text: string, hints: Hints = {}): Reading<Json> {
  if (kind === 'number') return readNumber(text.replace(/\s*%\s*$/, ''), hints);
  return kind === 'date' ? readDate(text, hints) : { kind: 'ok', value: text };
}

/** Text that cannot be read stays as it is, so that a draft keeps it and `misreading` can point at it. */
export function valueOfText(kind: Kind, text: string, hints?: Hints): Json {
  if (text.trim() === '') return null;
  const reading = readAs(kind, text, hints);
  return reading.kind === 'ok' ? reading.value : text.trim();
}

export function misreading(kind: Kind, value: Json): { fault: string; meanings?: Json[] } | undefined {
  const reading = typeof value === 'string' ? readAs(kind, value) : undefined;
  if (!reading || reading.kind === 'ok') return undefined;
  if (reading.kind === 'ambiguous')
    return { fault: 'This can be read in two ways.', meanings: reading.candidates };
  return {
    fault: kind === 'date' ? 'Enter a date, such as 31 Jan 2026.' : 'Enter a number, such as 1250.50.',
  };
}

export function moneyText(amount: number): string {
  const [whole, fraction = ''] = numberText(amount).split('.');
  return `${whole}.${fraction.padEnd(2, '0')}`;
}

export function textOf(value: Json | undefined, path: Path = []): string {
  if (value == null) return '';
  if (typeof value === 'number')
    return MONEY.test(String(path.at(-1))) ? moneyText(value) : numberText(value);
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value === 'string') return value;
  const parts = Object.entries(value).map(([key, member]) => textOf(member, [key]));
  return parts.filter(Boolean).join(' · ');
}

export function meaningText(meaning: Json): string {
  return typeof meaning === 'string' ? LONG_DATE.format(new Date(meaning)) : textOf(meaning);
}

/** `lines[1].unitPrice` is "Line 2, unit price". */
export function labelOf(path: Path): string {
  const words = path.map((part, at) => {
    if (typeof part === 'number') return at < path.length - 1 ? `${part + 1},` : part + 1;
    return part === 'lines' && typeof path[at + 1] === 'number' ? 'line' : part;
  });
  return sentence(words.join(' ')) || 'Value';
}

/** A choice is made by name, though what is kept is an id. */
export const choiceLabel = (label: string) => label.replace(/ ID$/, '');

const FIGURE = /^(quantity|totalQuantity|priceBaseQuantity|taxRate|rate)$/;

/** A field that is empty shows its kind by its name alone. */
export function kindFor(path: Path, example: Json): Kind {
  const name = String(path.at(-1));
  if (typeof example === 'number') return 'number';
  if (typeof example === 'boolean') return 'boolean';
  if (example !== null) return /^\d{4}-\d\d-\d\d$/.test(String(example)) ? 'date' : 'text';
  if (MONEY.test(name) || FIGURE.test(name)) return 'number';
  if (name === 'linesIncludeTax') return 'boolean';
  return /(^d|_d|D)ate$/.test(name) ? 'date' : 'text';
}
