import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { isoTime } from './clock.js';
import { addMonths, dateOrderOf, parseTimestamp, readDate } from './dates.js';

describe('readDate', () => {
  it.each([
    [
      '2023-12-06',
      ['2023-12-06', '2023/12/6', '2023.12.06.', '20231206', '2023-12-06+01:00', '2023年12月6日'],
    ],
    ['2023-12-06', ['2023-12-06T23:30:00-08:00', '2023-12-06 00:10', 'Wed, 6 Dec 2023 23:00:00 -0800 (PST)']],
    [
      '2017-11-27',
      ['11/27/2017', '27/11/2017', '27. 11. 2017', '27 11 2017', '11.27.2017', '11/27/2017 3:05 PM'],
    ],
    ['2026-03-03', ['3. März 2026', '3 MAERZ 2026', '03-Mar-26', '03MAR2026', "Mar 3, '26", '2026-Mar-03']],
    [
      '2026-03-03',
      ['the 3rd of March, 2026', 'Dienstag, den 3. Mrz. 2026', 'mar. 3 mars 2026', '03/03/2026'],
    ],
    ['2026-03-03', ['3 March 2026 (Tuesday)', '3. März 2026 um 14.30 Uhr', '3 mars 2026 à 14h30']],
    ['2026-08-01', ['1er août 2026', '1º de agosto de 2026', '1° agosto 2026', '1ste augustus 2026']],
    ['1999-12-31', ['31/12/99', 'Fri 12-31-99']],
    ['2024-02-29', ['29.02.2024']],
    ['9999-12-31', ['9999-12-31']],
  ])('reads %s from %j, whatever the hint', (value, texts) => {
    for (const text of texts) {
      for (const locale of [undefined, 'de', 'en-US', 'ja']) {
        expect(readDate(text, { locale }), text).toEqual({ kind: 'ok', value });
      }
    }
  });

  it('does not choose between day and month without a hint', () => {
    expect(readDate('03/04/2023')).toEqual({ kind: 'ambiguous', candidates: ['2023-04-03', '2023-03-04'] });
    expect(readDate('3-4-23').kind).toBe('ambiguous');
    expect(readDate('03/04/2023', { locale: 'ja' }).kind).toBe('ambiguous');
  });

  it.each([
    ['03/04/2023', { locale: 'en-GB' }, '2023-04-03'],
    ['03/04/2023', { locale: 'en-US' }, '2023-03-04'],
    ['03/04/2023', { order: 'dmy', locale: 'en-US' }, '2023-04-03'],
    ['03.04.2023', {}, '2023-04-03'],
    ['03.04.2023', { order: 'mdy' }, '2023-03-04'],
    ['23-04-03', { locale: 'sv' }, '2023-04-03'],
  ] as const)('settles %s with %j', (text, options, value) => {
    expect(readDate(text, options)).toEqual({ kind: 'ok', value });
  });

  it.each([
    ...['', 'soon', '2023-02-29', '2023-13-06', '31/04/2023', '13/13/2023', '30 February 2026', 'March 2026'],
    ...['3 March', '12345678', '1.234,56', '1.2.3', '10 12 15', '3 jui 2026', 'INV 3 March 2026', '3 May x'],
  ])('refuses "%s"', (text) => expect(readDate(text)).toEqual({ kind: 'invalid' }));

  it('reads back dates as each language prints them', () => {
    const day = fc.date({ min: new Date('1970-01-01'), max: new Date('2069-12-31'), noInvalidDate: true });
    const locale = fc.constantFrom('en-US', 'en-GB', 'de', 'de-AT', 'fr', 'nl', 'es', 'it', 'pt-BR', 'pt-PT');
    const dateStyle = fc.constantFrom(...(['full', 'long', 'medium', 'short'] as const));
    const timeStyle = fc.constantFrom(...([undefined, 'short', 'long'] as const));
    fc.assert(
      fc.property(day, locale, dateStyle, timeStyle, (date, locale, dateStyle, timeStyle) => {
        const text = date.toLocaleString(locale, { dateStyle, timeStyle, timeZone: 'UTC' });
        expect(readDate(text, { locale }), text).toEqual({
          kind: 'ok',
          value: date.toISOString().slice(0, 10),
        });
      }),
      { numRuns: 1500 },
    );
  });
});

describe('dateOrderOf', () => {
  it.each([
    [['03/04/2023', '27/11/2023'], 'dmy'],
    [['11/27/2023', 'Total'], 'mdy'],
    [['03/04/2023', '2023-11-27', '27 Nov 2023'], undefined],
    [['27/11/2023', '11/27/2023'], undefined],
  ])('finds in %j the order %s', (samples, order) => expect(dateOrderOf(samples)).toBe(order));
});

describe('parseTimestamp', () => {
  afterEach(() => vi.unstubAllEnvs());

  it.each([
    ['2026-03-03', '2026-03-03T00:00:00Z', 0, true],
    ['2026-03-03 10:30', '2026-03-03T10:30:00Z', 0, false],
    ['2026-03-03T10:30:05.123456-00:00', '2026-03-03T10:30:05.123Z', 0, false],
    ['2026-03-03T10:30:05.5+0530', '2026-03-03T05:00:05.500Z', 330, false],
    ['2026-03-03T23:30-08', '2026-03-04T07:30:00Z', -480, false],
    ['0001-01-01T00:00:00Z', '0001-01-01T00:00:00Z', 0, false],
  ])('reads %s on a machine far from UTC', (text, utc, offsetMinutes, dateOnly) => {
    vi.stubEnv('TZ', 'Pacific/Auckland');
    expect(parseTimestamp(text)).toEqual({ time: Date.parse(utc), offsetMinutes, dateOnly });
  });

  it.each(['', '2026', '2026-02-30', '2026-03-03T25:00', '2026-03-03T10:00+99:00', '03/04/2026'])(
    'refuses "%s"',
    (text) => expect(parseTimestamp(text)).toBeUndefined(),
  );
});

describe('addMonths', () => {
  it.each([
    ['2026-01-31', 1, '2026-02-28'],
    ['2024-03-31', -1, '2024-02-29'],
    ['2026-11-30', 14, '2028-01-30'],
  ])('moves %s by %d to %s and keeps the time', (from, months, to) => {
    expect(isoTime(addMonths(Date.parse(`${from}T10:30Z`), months))).toBe(`${to}T10:30:00.000Z`);
  });
});
