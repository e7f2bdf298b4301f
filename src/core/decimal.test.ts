import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  add,
  divide,
  ExactSum,
  multiply,
  numberText,
  plainNumber,
  remainder,
  round,
  subtract,
} from './decimal.js';

const scaled = (units: bigint | number, places: number) => Number(`${units}e-${places}`);
const units = fc.integer({ min: -9_999_999, max: 9_999_999 });
const places = fc.integer({ min: 0, max: 9 });
const anyNumber = fc.double({ noNaN: true, noDefaultInfinity: true });

function sumOf(values: Iterable<number>): ExactSum {
  const sum = new ExactSum();
  for (const value of values) sum.add(value);
  return sum;
}

describe('decimal arithmetic', () => {
  it.each([
    [add, 0.1, 0.2, 0.3],
    [add, 1e-7, 2e-7, 3e-7],
    [add, -0, -0, 0],
    [subtract, 0.3, 0.1, 0.2],
    [subtract, 0.1, 0.1, 0],
    [multiply, 1.1, 1.1, 1.21],
    [multiply, 0, -1, 0],
    [multiply, 0, -1.5, 0],
    [divide, 0.3, 0.1, 3],
    [divide, 0, -0.5, 0],
    [divide, 2, 3, 0.666666666666667],
    [divide, -20, 3, -6.66666666666667],
    [divide, 1e-30, 3, 3.33333333333333e-31],
    [divide, 1000000000000005, 1, 1e15],
    [divide, 1000000000000015, 10, 100000000000002],
    [divide, 1000000000000025, 10, 100000000000002],
    [divide, 3000000000000076, 30, 100000000000003],
    [remainder, 0.3, 0.1, 0],
    [remainder, -7, 3, -1],
    [remainder, -6, 3, 0],
    [round, 1.005, 2, 1.01],
    [round, -2.5, 0, -3],
    [round, -0.001, 2, 0],
    [round, 1250, -2, 1300],
  ])('%o(%d, %d) is %d', (operation, a, b, expected) => {
    expect(operation(a, b)).toBe(expected);
  });

  it('refuses results that are not numbers', () => {
    expect(() => divide(1, 0)).toThrow('divide by zero');
    expect(() => remainder(1, 0)).toThrow('divide by zero');
    expect(() => multiply(1e308, 10)).toThrow('too large');
  });

  it('agrees with whole-number arithmetic at any scale', () => {
    fc.assert(
      fc.property(units, units, places, (a, b, scale) => {
        const [x, y] = [scaled(a, scale), scaled(b, scale)];
        expect(add(x, y)).toBe(scaled(a + b, scale));
        expect(subtract(x, y)).toBe(scaled(a - b, scale));
        expect(multiply(x, y)).toBe(scaled(a * b, 2 * scale));
        if (b === 0) return;
        expect(remainder(x, y)).toBe(scaled(a % b, scale));
        expect(divide(multiply(x, y), y)).toBe(x);
      }),
      { numRuns: 1000 },
    );
  });
});

describe('numbers as text', () => {
  it.each([
    ['5.00', 5],
    ['-3', -3],
    ['007', 7],
    ['-0.0', 0],
    ['1.50000000000000000000', 1.5],
  ])('reads %s', (text, expected) => expect(plainNumber(text)).toBe(expected));

  it.each(['', ' 5', '+5', '1e3', '0x10', '1,5', '5.', 'Infinity', '9007199254740993', '9'.repeat(350)])(
    'does not take "%s" for a number',
    (text) => expect(plainNumber(text)).toBeUndefined(),
  );

  it('prints every number so that it reads back', () => {
    expect(numberText(1e-7)).toBe('0.0000001');
    fc.assert(fc.property(anyNumber, (n) => plainNumber(numberText(n)) === n));
  });
});

describe('ExactSum', () => {
  it('does not drift over a million amounts', () => {
    const sum = sumOf(new Array(1_000_000).fill(99999.99));
    expect([sum.count, sum.total(), sum.average()]).toEqual([1_000_000, 99_999_990_000, 99999.99]);
  });

  it('keeps small values beside huge ones', () => {
    expect(sumOf([1e30, 0.01, 1e-9, -1e30]).total()).toBe(0.010000001);
  });

  it('has a total but no average of nothing', () => {
    expect(sumOf([]).total()).toBe(0);
    expect(() => sumOf([]).average()).toThrow('divide by zero');
  });

  it('agrees with whole-number addition', () => {
    const large = fc.bigInt({ min: -(10n ** 15n) + 1n, max: 10n ** 15n - 1n });
    fc.assert(
      fc.property(fc.array(large, { size: 'large', maxLength: 200 }), places, (values, scale) => {
        const exact = values.reduce((total, value) => total + value, 0n);
        expect(sumOf(values.map((value) => scaled(value, scale))).total()).toBe(scaled(exact, scale));
      }),
    );
  });
});
