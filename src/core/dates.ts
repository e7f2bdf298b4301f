import { MINUTE } from './clock.js';
import { FILLERS, MONTHS, WEEKDAYS } from './date-words.js';
import { type Conventions, conventionsOf } from './locale.js';
import { INVALID, provenBy, type Reading } from './reading.js';

type DateOrder = 'dmy' | 'mdy';

/** Hints only settle text such as `03/04/2023`. A date that has one meaning keeps it in every locale. */
export interface DateOptions {
  order?: DateOrder | undefined;
  locale?: string | undefined;
}

export interface Timestamp {
  /** Milliseconds since 1970, UTC. */
  time: number;
  /** The zone as written, in minutes ahead of UTC. */
  offsetMinutes: number;
  dateOnly: boolean;
}

/** The date that the text is under each order that it fits. `fixed` needs no order. */
interface Meanings {
  fixed?: string | undefined;
  dmy?: string | undefined;
  mdy?: string | undefined;
  ymd?: string | undefined;
  dotted?: boolean;
}

const LONGEST_TEXT = 96;
// Outside these years, text such as 1234-5-6 is far more often a reference number than a date.
const FIRST_YEAR = 1900;
const LAST_YEAR = 2199;
const FIRST_SHORT_YEAR = 70;

const ISO_DATE = /^(\d{4})-(\d\d)-(\d\d)(?:Z|[+-]\d\d:\d\d)?$/;
const ISO_TIMESTAMP =
  /^(\d{4})-(\d\d)-(\d\d)(?:[T ]([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:[.,](\d{1,9}))?)? ?(?:Z|([+-])([01]\d|2[0-3])(?::?([0-5]\d))?)?)?$/i;
const COMPACT = /^(\d{4})(\d\d)(\d\d)(?:t\d{4,6}z?)?$/;
const NUMERIC = /^(\d{4}|\d\d?) ?([-./\\_ ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d?)\.?$/;
const ENOUGH_DIGITS = /\d\D*\d\D*\d/;
const WRITTEN = /^[a-z\d ,./'°-]+$/;
const WORDS = /[a-z]+|\d+/g;
const LEADING_WORD = /^([a-z]+)(?:[- ]feira)?[., ]+(?:(?:the|den|der|le) )?/;
const TRAILING_WORD = /[, ]+\(?([a-z]+)\.?\)?$/;

const CLOCK = String.raw`\d\d?(?::\d\d(?::\d\d(?:[.,]\d+)?)?|h\d\d|(?:\.\d\d)?(?= ?(?:[ap]\.?m|uhr|uur)))`;
const CLOCK_WORD = String.raw`(?: ?(?:[ap]\.?m\.?|uhr|uur|h|hrs?))?`;
const ZONE = String.raw`(?: ?(?:z|utc|gmt|[a-z]{1,3}[tz]))?(?: ?[+-]\d\d?(?::?\d\d)?)?(?: \([a-z ]+\))?`;
const BEFORE_CLOCK = '(?:t|[, -]+(?:(?:at|um|om|a|as|a las|alle|ore|alle ore) )?)';
const TRAILING_TIME = new RegExp(String.raw`(?<=\d)${BEFORE_CLOCK}${CLOCK}${CLOCK_WORD}${ZONE}$`);

function daysIn(year: number, month: number): number {
  if (month !== 2) return [4, 6, 9, 11].includes(month) ? 30 : 31;
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
}

function exists(year: number, month: number, day: number): boolean {
  return month >= 1 && month <= 12 && day >= 1 && day <= daysIn(year, month);
}

function fullYear(text: string): number {
  const year = Number(text);
  if (text.length !== 2) return year;
  return year + (year >= FIRST_SHORT_YEAR ? 1900 : 2000);
}

function dateOf(yearText: string, month: string, day: string): string | undefined {
  const year = fullYear(yearText);
  const plausible = year >= FIRST_YEAR && year <= LAST_YEAR && day.length <= 2;
  if (!plausible || !exists(year, Number(month), Number(day))) return undefined;
  return `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
}

function numericMeanings(text: string): Meanings | undefined {
  const match = NUMERIC.exec(text);
  if (!match) return undefined;
  const [, first = '', separator, second = '', third = ''] = match;
  if (first.length === 4) return { fixed: dateOf(first, second, third) };
  // Three small numbers side by side are more often table cells.
  if (separator === ' ' && third.length !== 4) return {};
  return {
    dmy: dateOf(third, second, first),
    mdy: dateOf(third, first, second),
    ymd: dateOf(first, second, third),
    dotted: separator === '.',
  };
}

function writtenDate(text: string): string | undefined {
  if (!WRITTEN.test(text)) return undefined;
  const words = text.match(WORDS)?.filter((word) => !FILLERS.has(word)) ?? [];
  const monthAt = words.findIndex((word) => MONTHS.has(word));
  if (words.length !== 3 || monthAt === -1 || monthAt === 2) return undefined;
  const month = String(MONTHS.get(words[monthAt] ?? ''));
  const [first = '', second = ''] = words.toSpliced(monthAt, 1);
  return first.length === 4 ? dateOf(first, month, second) : dateOf(second, month, first);
}

function bareMeanings(text: string): Meanings | undefined {
  const compact = COMPACT.exec(text);
  const [, year = '', month = '', day = ''] = compact ?? [];
  const fixed = compact ? dateOf(year, month, day) : writtenDate(text);
  return fixed === undefined ? numericMeanings(text) : { fixed };
}

function tidy(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}\p{Cf}日]/gu, '')
    .replace(/[\u2010-\u2015\u2212年月]/g, '-')
    .replaceAll('\u2019', "'")
    .replace(/\s+/g, ' ');
}

function withoutWeekday(text: string): string {
  const dropWeekday = (found: string, word: string) => (WEEKDAYS.has(word) ? '' : found);
  return text.replace(LEADING_WORD, dropWeekday).replace(TRAILING_WORD, dropWeekday);
}

function meaningsOf(text: string): Meanings {
  if (text.length > LONGEST_TEXT || !ENOUGH_DIGITS.test(text)) return {};
  const iso = ISO_DATE.exec(text);
  if (iso) return exists(Number(iso[1]), Number(iso[2]), Number(iso[3])) ? { fixed: text.slice(0, 10) } : {};
  const date = tidy(text).replace(TRAILING_TIME, '');
  // The weekday goes only on the second try, because "mar" is both March and Tuesday.
  return bareMeanings(date) ?? bareMeanings(withoutWeekday(date)) ?? {};
}

function preferredOrder(meanings: Meanings, options: DateOptions): Conventions['dateOrder'] | undefined {
  const hinted = options.order ?? (options.locale ? conventionsOf(options.locale)?.dateOrder : undefined);
  if (hinted !== undefined && meanings[hinted] !== undefined) return hinted;
  // Where dates are written with dots, the day comes first.
  return meanings.dotted ? 'dmy' : undefined;
}

/** Reads a date as people write it, into `YYYY-MM-DD`. A time after it is dropped, and never moves the day. */
export function readDate(text: string, options: DateOptions = {}): Reading<string> {
  const meanings = meaningsOf(text.trim());
  const { fixed, dmy, mdy } = meanings;
  const order = preferredOrder(meanings, options);
  const settled = fixed ?? (order && meanings[order]);
  if (settled !== undefined) return { kind: 'ok', value: settled };
  if (dmy !== undefined && mdy !== undefined && dmy !== mdy)
    return { kind: 'ambiguous', candidates: [dmy, mdy] };
  const value = dmy ?? mdy;
  return value === undefined ? INVALID : { kind: 'ok', value };
}

/** The order that the samples prove, by a day above 12. Undefined if none does, or if they use both. */
export function dateOrderOf(samples: Iterable<string>): DateOrder | undefined {
  return provenBy<DateOrder>(samples, (sample) => {
    const { dmy, mdy } = meaningsOf(sample.trim());
    if ((dmy === undefined) === (mdy === undefined)) return undefined;
    return dmy === undefined ? 'mdy' : 'dmy';
  });
}

/** Reads ISO 8601. Without a zone it is UTC, where `Date.parse` would take the machine's own. */
export function parseTimestamp(text: string): Timestamp | undefined {
  const match = ISO_TIMESTAMP.exec(text.trim());
  if (!match) return undefined;
  const [, year, month, day, hour, minute = '0', second = '0', fraction = '', sign, zoneHours, zoneMinutes] =
    match;
  if (!exists(Number(year), Number(month), Number(day))) return undefined;
  const offset = Number(zoneHours ?? 0) * 60 + Number(zoneMinutes ?? 0);
  const offsetMinutes = sign === '-' ? 0 - offset : offset;
  // Date.UTC would read the years 0 to 99 as 1900 to 1999.
  const date = new Date(0);
  date.setUTCFullYear(Number(year), Number(month) - 1, Number(day));
  date.setUTCHours(
    Number(hour ?? 0),
    Number(minute),
    Number(second),
    Number(fraction.padEnd(3, '0').slice(0, 3)),
  );
  return { time: date.getTime() - offsetMinutes * MINUTE, offsetMinutes, dateOnly: hour === undefined };
}

/** Calendar months in UTC. A day that the new month lacks becomes its last: 31 January + 1 is 28 February. */
export function addMonths(time: number, months: number): number {
  const date = new Date(time);
  const day = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + months, 1);
  return date.setUTCDate(Math.min(day, daysIn(date.getUTCFullYear(), date.getUTCMonth() + 1)));
}
