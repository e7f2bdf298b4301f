import { memoize } from './memo.js';

export interface Conventions {
  /** The locale as `Intl` spells it. */
  tag: string;
  decimalMark: '.' | ',';
  dateOrder: 'dmy' | 'mdy' | 'ymd';
}

function supportedTag(locale: string): string | undefined {
  try {
    return Intl.DateTimeFormat.supportedLocalesOf(locale.replaceAll('_', '-'))[0];
  } catch {
    return undefined;
  }
}

function dateOrderIn(tag: string): Conventions['dateOrder'] {
  const parts = new Intl.DateTimeFormat(tag).formatToParts(0);
  const first = parts.find(({ type }) => type === 'day' || type === 'month' || type === 'year');
  if (first?.type === 'year') return 'ymd';
  return first?.type === 'month' ? 'mdy' : 'dmy';
}

/** Undefined for an unknown locale, where `Intl` alone would answer with the machine's own. */
export const conventionsOf = memoize((locale): Conventions | undefined => {
  const tag = supportedTag(locale);
  if (tag === undefined) return undefined;
  const decimalMark = new Intl.NumberFormat(tag).format(0.5).includes(',') ? ',' : '.';
  return { tag, decimalMark, dateOrder: dateOrderIn(tag) };
});
