import { memoize } from '../../core/memo.js';
import { Problem, shown } from '../problems.js';
import { defineFilter, type Parameter } from './define.js';
import { moment, twoDigits, zoneText } from './moment.js';
import { locale, shortText } from './parameters.js';

type Field = (wall: Date, tag: string, offsetMinutes: number) => string | number;

/** Text in brackets, a run of one letter, or anything else. */
const PATTERN_PIECES = /\[([^\]]*)\]|([A-Za-z])\2*|./gs;

function nameOf(options: Intl.DateTimeFormatOptions): Field {
  const formatFor = memoize(
    (tag) => new Intl.DateTimeFormat(tag, { ...options, timeZone: 'UTC', calendar: 'gregory' }),
  );
  return (wall, tag) => formatFor(tag).format(wall);
}

const twelveHour = (wall: Date) => wall.getUTCHours() % 12 || 12;

const FIELDS: Record<string, Field> = {
  YYYY: (wall) => String(wall.getUTCFullYear()).padStart(4, '0'),
  YY: (wall) => twoDigits(wall.getUTCFullYear() % 100),
  Q: (wall) => Math.floor(wall.getUTCMonth() / 3) + 1,
  MMMM: nameOf({ month: 'long' }),
  MMM: nameOf({ month: 'short' }),
  MM: (wall) => twoDigits(wall.getUTCMonth() + 1),
  M: (wall) => wall.getUTCMonth() + 1,
  DD: (wall) => twoDigits(wall.getUTCDate()),
  D: (wall) => wall.getUTCDate(),
  dddd: nameOf({ weekday: 'long' }),
  ddd: nameOf({ weekday: 'short' }),
  HH: (wall) => twoDigits(wall.getUTCHours()),
  H: (wall) => wall.getUTCHours(),
  hh: (wall) => twoDigits(twelveHour(wall)),
  h: twelveHour,
  A: (wall) => (wall.getUTCHours() < 12 ? 'AM' : 'PM'),
  mm: (wall) => twoDigits(wall.getUTCMinutes()),
  ss: (wall) => twoDigits(wall.getUTCSeconds()),
  SSS: (wall) => String(wall.getUTCMilliseconds()).padStart(3, '0'),
  Z: (_wall, _tag, offsetMinutes) => zoneText(offsetMinutes),
  T: () => 'T',
};

/** Other programs spell years and days in small letters. */
const SYNONYMS: Record<string, string> = { yyyy: 'YYYY', yy: 'YY', dd: 'DD', d: 'D' };

function fieldFor(letters: string, hasHours: boolean): Field {
  if (letters === 'mm' && !hasHours) throw new Problem('"mm" is minutes. Write MM for the month.');
  const field = FIELDS[SYNONYMS[letters] ?? letters];
  if (field) return field;
  throw new Problem(
    `${shown(letters)} is no part of a date. Put plain words in brackets, as in "[Due] D MMMM".`,
  );
}

const datePattern: Parameter<Field[]> = {
  read(value) {
    const pieces = [...shortText(value, 'a pattern such as "DD.MM.YYYY"').matchAll(PATTERN_PIECES)];
    const hasHours = pieces.some(([, , letter]) => letter === 'H' || letter === 'h');
    return pieces.map(([piece, bracketed, letter]) =>
      letter ? fieldFor(piece, hasHours) : () => bracketed ?? piece,
    );
  },
};

export const formatDate = defineFilter({
  usage: 'formatDate: pattern, locale?',
  description:
    'Writes a date by a pattern such as "DD.MM.YYYY". The locale gives the names of months and days.',
  input: moment,
  required: [datePattern],
  optional: [locale],
  apply(input, fields, tag = 'en') {
    if (!input) return undefined;
    const wall = new Date(input.wall);
    return fields.map((field) => field(wall, tag, input.offsetMinutes)).join('');
  },
});
