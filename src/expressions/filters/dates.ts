import { DAY, MINUTE } from '../../core/clock.js';
import { addMonths, readDate } from '../../core/dates.js';
import { memoize } from '../../core/memo.js';
import { defineFilter, type Parameter } from './define.js';
import { type Moment, moment, momentText } from './moment.js';
import { locale, oneOf, refuse, shortText, text, wholeNumber } from './parameters.js';
import { settled } from './reading.js';

interface Period {
  start(wall: number): number;
  next(start: number): number;
}

/** 1 January 1970 was a Thursday, and weeks begin on Monday. */
const FIRST_MONDAY = 4 * DAY;

function days(count: number): Period {
  const length = count * DAY;
  return {
    start: (wall) => Math.floor((wall - FIRST_MONDAY) / length) * length + FIRST_MONDAY,
    next: (start) => start + length,
  };
}

const oneDay = days(1);

function months(count: number): Period {
  return {
    start(wall) {
      const date = new Date(oneDay.start(wall));
      return date.setUTCMonth(Math.floor(date.getUTCMonth() / count) * count, 1);
    },
    next: (start) => addMonths(start, count),
  };
}

const period = oneOf({ day: oneDay, week: days(7), month: months(1), quarter: months(3), year: months(12) });

const EXPECTED_ZONE = 'a time zone such as "Europe/Berlin"';

const offsetFormatFor = memoize((name) => {
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone: name, timeZoneName: 'longOffset' });
  } catch {
    return refuse(name, EXPECTED_ZONE);
  }
});

const timeZone: Parameter<Intl.DateTimeFormat> = {
  read: (value) => offsetFormatFor(shortText(value, EXPECTED_ZONE)),
};

function inZone(input: Moment, offsetFormat: Intl.DateTimeFormat): Moment {
  if (input.dateOnly) return input;
  const time = input.wall - input.offsetMinutes * MINUTE;
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(offsetFormat.format(time)) ?? [];
  const offsetMinutes = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  return { wall: time + offsetMinutes * MINUTE, offsetMinutes, dateOnly: false };
}

/** A date stays a date, and a time keeps its offset. */
function moved<T>(move: (wall: number, by: T) => number) {
  return (input: Moment | undefined, by: T) => input && momentText({ ...input, wall: move(input.wall, by) });
}

export const DATE_FILTERS = {
  date: defineFilter({
    usage: 'date: locale?',
    description: 'Reads a date as people type it, into YYYY-MM-DD. Fails if it is ambiguous or not a date.',
    input: text,
    optional: [locale],
    apply: (typed, tag) =>
      typed.trim() === '' ? undefined : settled(readDate(typed, { locale: tag }), typed, 'date'),
  }),
  addDays: defineFilter({
    usage: 'addDays: days',
    description: 'A later date, or an earlier one for a negative number.',
    input: moment,
    required: [wholeNumber],
    apply: moved((wall, count: number) => wall + count * DAY),
  }),
  addMonths: defineFilter({
    usage: 'addMonths: months',
    description: 'Adds calendar months. A day that the new month lacks becomes its last.',
    input: moment,
    required: [wholeNumber],
    apply: moved(addMonths),
  }),
  startOf: defineFilter({
    usage: 'startOf: period',
    description: 'The start of the "day", "week" (Monday), "month", "quarter" or "year".',
    input: moment,
    required: [period],
    apply: moved((wall, { start }: Period) => start(wall)),
  }),
  endOf: defineFilter({
    usage: 'endOf: period',
    description: 'The last day, or the last millisecond, of the same periods as startOf.',
    input: moment,
    required: [period],
    apply: moved((wall, { start, next }: Period) => next(start(wall)) - 1),
  }),
  daysUntil: defineFilter({
    usage: 'daysUntil: date',
    description: 'Calendar days from this date to another. Negative if the other is earlier.',
    input: moment,
    required: [moment],
    apply: (from, to) => from && to && (oneDay.start(to.wall) - oneDay.start(from.wall)) / DAY,
  }),
  inZone: defineFilter({
    usage: 'inZone: zone',
    description: 'The same instant on the clock of a time zone, such as "Europe/Berlin".',
    input: moment,
    required: [timeZone],
    apply: (input, zone) => input && momentText(inZone(input, zone)),
  }),
};
