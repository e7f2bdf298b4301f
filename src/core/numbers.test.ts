import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decimalMarkOf, readNumber } from './numbers.js';

describe('readNumber', () => {
  it.each([
    [1234.56, ['1.234,56', '1,234.56', "1'234.56", '1’234.56', '1 234,56', '1\u202f234,56', '1234,56']],
    [1234567, ['1.234.567', '1,234,567', '12,34,567', '1 234 567', '₹ 12,34,567.00']],
    [-950, ['-950,00 €', '€ -950,00', '-€950', '\u2212950', '950.00-', '(950.00)', '$(950)', '950,00- EUR']],
    [5, ['5', ' +5 ', 'USD 5', '5 eur', 'US$5', 'R$ 5,00', 'Rs.5', '5,00 zł', '$5.00 USD', '005']],
    [12, ['12,-', 'Fr. 12.–', '12,-- €']],
    [0.125, ['0.125', '0,125', '.125', '$.125']],
    [1234.567, ['1234.567', '1234,567', '1 234.567', '1.234,567']],
    [0, ['0', '-0,00', '(0.00)']],
  ])('reads %d from %j, whatever the hint', (value, texts) => {
    for (const text of texts) {
      for (const locale of [undefined, 'de', 'en-US']) {
        expect(readNumber(text, { locale }), text).toEqual({ kind: 'ok', value });
      }
    }
  });

  it('does not choose between a thousand and one without a hint', () => {
    expect(readNumber('1,234')).toEqual({ kind: 'ambiguous', candidates: [1234, 1.234] });
    expect(readNumber('-1.000 €')).toEqual({ kind: 'ambiguous', candidates: [-1, -1000] });
    expect(readNumber('1,234', { locale: 'xx' }).kind).toBe('ambiguous');
    expect(readNumber('1,234', { locale: 'not a locale' }).kind).toBe('ambiguous');
  });

  it.each([
    [{ locale: 'de_DE' }, 1234],
    [{ locale: 'de-CH' }, 1.234],
    [{ decimalMark: ',' }, 1234],
    [{ decimalMark: '.', locale: 'de' }, 1.234],
  ] as const)('settles 1.234 with %j', (options, value) => {
    expect(readNumber('1.234', options)).toEqual({ kind: 'ok', value });
  });

  it.each([
    ...['', '-', '€', 'INV-100', 'INV 100', '5 kg', '19%', '1e3', '12 34', '1,2,3', '1.23.456', '1,234 567'],
    ...['03.04.2026', '2026-03-04', '(12', '--5', '-5-', '5-6', '12345678901234567890'],
  ])('refuses "%s"', (text) => expect(readNumber(text)).toEqual({ kind: 'invalid' }));

  it('reads back amounts as each locale prints them', () => {
    const locale = fc.constantFrom(
      'en-US',
      'en-IN',
      'de',
      'de-CH',
      'de-AT',
      'fr',
      'nl',
      'es',
      'pt-BR',
      'sv',
      'pl',
    );
    const currency = fc.constantFrom('EUR', 'USD', 'CHF', 'INR', 'BRL');
    const currencySign = fc.constantFrom('standard' as const, 'accounting' as const);
    fc.assert(
      fc.property(fc.integer(), locale, currency, currencySign, (cents, locale, currency, currencySign) => {
        const text = (cents / 100).toLocaleString(locale, { style: 'currency', currency, currencySign });
        expect(readNumber(text), text).toEqual({ kind: 'ok', value: cents / 100 });
      }),
      { numRuns: 1000 },
    );
  });
});

describe('decimalMarkOf', () => {
  it.each([
    [['1.234', '12,50', 'Total'], ','],
    [['1,234,567', '7'], '.'],
    [['1.234', '12', '03.04.2026'], undefined],
    [['12,50', '12.50'], undefined],
  ])('finds in %j the mark %s', (samples, mark) => expect(decimalMarkOf(samples)).toBe(mark));
});
