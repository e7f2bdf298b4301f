import { isoTime, MINUTE } from '../../core/clock.js';
import { parseTimestamp, readDate } from '../../core/dates.js';
import { Problem } from '../problems.js';
import type { Parameter } from './define.js';
import { text } from './parameters.js';
import { settled } from './reading.js';

/** A date or a time as it was written. Calendar work happens on its own wall clock, never on the machine's. */
export interface Moment {
  /** What that clock shows, in milliseconds, to be read with the UTC methods of `Date`. */
  wall: number;
  offsetMinutes: number;
  dateOnly: boolean;
}

const EARLIEST = Date.parse('0000-01-01');
const LATEST = Date.parse('9999-12-31T23:59:59.999Z');

/** Undefined for blank text, which stands for a missing date. */
export const moment: Parameter<Moment | undefined> = {
  read(value) {
    const typed = text.read(value).trim();
    if (typed === '') return undefined;
    const timestamp = parseTimestamp(typed);
    if (!timestamp)
      return { wall: Date.parse(settled(readDate(typed), typed, 'date')), offsetMinutes: 0, dateOnly: true };
    const { time, offsetMinutes, dateOnly } = timestamp;
    return { wall: time + offsetMinutes * MINUTE, offsetMinutes, dateOnly };
  },
};

export function twoDigits(n: number): string {
  return String(n).padStart(2, '0');
}

export function zoneText(offsetMinutes: number): string {
  if (offsetMinutes === 0) return 'Z';
  const minutes = Math.abs(offsetMinutes);
  return `${offsetMinutes < 0 ? '-' : '+'}${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`;
}

export function momentText({ wall, offsetMinutes, dateOnly }: Moment): string {
  if (!(wall >= EARLIEST && wall <= LATEST)) throw new Problem('The result is outside the years 0 to 9999.');
  const iso = isoTime(wall);
  return dateOnly ? iso.slice(0, 10) : iso.replace('Z', zoneText(offsetMinutes));
}
