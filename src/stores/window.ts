import { DAY, HOUR } from '../core/clock.js';
import { addMonths, parseTimestamp } from '../core/dates.js';
import { SheafError } from '../core/errors.js';
import { EARLIEST, LATEST, type StoreReader, visibleSince } from './store.js';

/** Write times, with both ends included. */
export interface TimeRange {
  from: number;
  to: number;
}

export const WINDOW_UNITS = ['hours', 'days', 'weeks', 'months'] as const;
export const ALL_TIME: TimeRange = { from: EARLIEST, to: LATEST };

const UNIT_MS = { hours: HOUR, days: DAY, weeks: 7 * DAY };

export function relativeWindow(amount: number, unit: (typeof WINDOW_UNITS)[number], now: number): TimeRange {
  return { from: unit === 'months' ? addMonths(now, -amount) : now - amount * UNIT_MS[unit], to: LATEST };
}

export function rangeWindow(from: string | undefined, to: string | undefined): TimeRange {
  const range = {
    from: from === undefined ? EARLIEST : boundOf(from, 'from'),
    to: to === undefined ? LATEST : boundOf(to, 'to'),
  };
  if (range.from > range.to) {
    throw new SheafError('invalid_window', `The window starts (${from}) after it ends (${to}).`);
  }
  return range;
}

function boundOf(text: string, end: 'from' | 'to'): number {
  const timestamp = parseTimestamp(text.trim());
  if (!timestamp) {
    const forms = 'Write it as 2026-01-31 or 2026-01-31T10:00:00Z';
    throw new SheafError(
      'invalid_window',
      `The window's "${end}" is "${text}", which is not a timestamp. ${forms}.`,
    );
  }
  if (timestamp.offsetMinutes !== 0) {
    throw new SheafError(
      'invalid_window',
      `The window's "${end}" is "${text}", but bounds must be in UTC, with no offset.`,
    );
  }
  return timestamp.dateOnly && end === 'to' ? timestamp.time + DAY - 1 : timestamp.time;
}

/** The part of a window that retention has not passed. */
export function visiblePart(reader: StoreReader, window: TimeRange): TimeRange {
  return { from: Math.max(window.from, visibleSince(reader)), to: window.to };
}
