import { readDate } from '../../core/dates.js';
import type { Line, Span } from '../../documents/layout/model.js';

export interface PrintedDate extends Span {
  /** Its meaning with the day first, and with the month first. They differ only where it is ambiguous. */
  dmy: string;
  mdy: string;
}

const MONTH = String.raw`\p{L}{3,10}\.?`;
const DAY = String.raw`\d\d?(?:st|nd|rd|th|er|º|°| (?:st|nd|rd|th)\b)?`;
const YEAR = String.raw`(?:(?:19|20)\d\d|'?\d\d(?![:.,]\d))`;
const SHAPES = [
  // Eight digits are a date only where they are called one.
  String.raw`(?=\d)(?<=(?:dat(?:e|um|a)|fecha)\W{1,4})(?:19|20)\d{6}`,
  String.raw`\d{4}(?<a>[-./])\d\d?\k<a>\d\d?`,
  String.raw`\d{4} ?年 ?\d\d? ?月 ?\d\d? ?日`,
  String.raw`\d\d? ?(?<b>[-./]) ?\d\d? ?\k<b> ?(?:(?:19|20)\d\d(?!:\d)|\d\d)`,
  `${DAY}[-./ ]{0,2}(?:de |of )?${MONTH}[-,/ ]{0,3}(?:del? )?${YEAR}`,
  String.raw`(?<!\p{L})${MONTH}[-/ ]?${DAY}(?: ?, ?|[-./ ] ?)${YEAR}`,
  String.raw`\d{4}[- ]${MONTH}[- ]\d\d?`,
];
// OCR often runs the time into the date.
const DATE = new RegExp(
  String.raw`(?<!\d|\d[./]|[A-Z\d][-/])(?:${SHAPES.join('|')})(?=\d\d?:\d\d|(?!\d|[./-]\d{3}|[./]\d))`,
  'giu',
);

export function datesIn(line: Line): PrintedDate[] {
  const dates: PrintedDate[] = [];
  if (!/\d\d/.test(line.text)) return dates;
  DATE.lastIndex = 0;
  for (let match = DATE.exec(line.text); match; match = DATE.exec(line.text)) {
    const meanings = meaningsOf(match[0]);
    if (meanings) dates.push({ line, start: match.index, end: DATE.lastIndex, ...meanings });
    // What looked like a month was some other word, and a real date may begin inside the match.
    else DATE.lastIndex = match.index + 1;
  }
  return dates;
}

function meaningsOf(printed: string): { dmy: string; mdy: string } | undefined {
  const reading = readDate(printed.replace(/(?<=\d) (?=st|nd|rd|th)/, '').replace(' ,', ','));
  if (reading.kind === 'invalid') return undefined;
  const [dmy, mdy] = reading.kind === 'ok' ? [reading.value, reading.value] : reading.candidates;
  return dmy && mdy ? { dmy, mdy } : undefined;
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / 86_400_000;
}
