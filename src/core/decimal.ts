import SharedBig from 'big.js';
import { SheafError } from './errors.js';

// Numbers travel as doubles, and each stands for the shortest decimal that prints it: 0.1 is one tenth.

/** Every decimal of this many significant digits survives a trip through a double. */
const EXACT_DIGITS = 15;
const LONGEST_NUMBER_TEXT = 400;
const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?$/;
const MILLION = 1e6;

// A constructor of our own, because big.js keeps its settings on the constructor.
const Big = SharedBig();
Big.DP = EXACT_DIGITS - 1;
Big.RM = SharedBig.roundHalfEven;

/** Money nearly always is a whole number of millionths, and those add exactly without big.js. */
function millionths(n: number): number | undefined {
  const scaled = Math.round(n * MILLION);
  return Math.abs(scaled) < 10 ** EXACT_DIGITS && scaled / MILLION === n ? scaled : undefined;
}

function withoutNegativeZero(n: number): number {
  return n === 0 ? 0 : n;
}

function toNumber(value: SharedBig): number {
  const n = Number(value.toString());
  if (!Number.isFinite(n)) throw new SheafError('arithmetic_failed', 'The result is too large for a number.');
  return withoutNegativeZero(n);
}

function refuseZero(divisor: number): void {
  if (divisor === 0)
    throw new SheafError('arithmetic_failed', 'Cannot divide by zero. Check the divisor first.');
}

export function add(a: number, b: number): number {
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) return withoutNegativeZero(a + b);
  const scaledA = millionths(a);
  const scaledB = millionths(b);
  if (scaledA !== undefined && scaledB !== undefined) return (scaledA + scaledB) / MILLION;
  return toNumber(Big(a).plus(b));
}

export function subtract(a: number, b: number): number {
  return add(a, -b);
}

export function multiply(a: number, b: number): number {
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) return withoutNegativeZero(a * b);
  return toNumber(Big(a).times(b));
}

/** big.js rounds to decimal places. With the quotient shifted into 1..10, those are significant digits. */
function quotient(dividend: SharedBig, divisor: SharedBig): number {
  let shift = divisor.e - dividend.e;
  if (dividend.times(`1e${shift}`).abs().lt(divisor.abs())) shift += 1;
  return toNumber(dividend.times(`1e${shift}`).div(divisor).times(`1e${-shift}`));
}

/** Rounds half-even to 15 significant digits. */
export function divide(a: number, b: number): number {
  refuseZero(b);
  const isWhole = Number.isSafeInteger(a) && Number.isSafeInteger(b) && a % b === 0;
  if (isWhole && Math.abs(a) < 10 ** EXACT_DIGITS) return withoutNegativeZero(a / b);
  return quotient(Big(a), Big(b));
}

/** Has the sign of `a`. */
export function remainder(a: number, b: number): number {
  refuseZero(b);
  if (Number.isSafeInteger(a) && Number.isSafeInteger(b)) return withoutNegativeZero(a % b);
  return toNumber(Big(a).mod(b));
}

/** Halves go away from zero, as on invoices and in spreadsheets. Negative places round to tens, hundreds. */
export function round(value: number, places: number): number {
  return toNumber(Big(value).round(places, SharedBig.roundHalfUp));
}

/** Text with more digits than a double holds, such as a long account number, is not a number. */
export function plainNumber(text: string): number | undefined {
  if (text.length > LONGEST_NUMBER_TEXT || !PLAIN_NUMBER.test(text)) return undefined;
  const n = withoutNegativeZero(Number(text));
  if (text.length <= EXACT_DIGITS) return n;
  return Number.isFinite(n) && Big(text).eq(n) ? n : undefined;
}

/** Never uses an exponent. */
export function numberText(n: number): string {
  const text = String(n);
  return text.includes('e') ? Big(text).toFixed() : text;
}

/** A running total that rounds nothing until it is read. */
export class ExactSum {
  #count = 0;
  #millionths = 0;
  #rest = Big(0);

  get count(): number {
    return this.#count;
  }

  add(n: number): void {
    this.#count += 1;
    const scaled = millionths(n);
    if (scaled === undefined) {
      this.#rest = this.#rest.plus(n);
    } else if (Number.isSafeInteger(this.#millionths + scaled)) {
      this.#millionths += scaled;
    } else {
      this.#rest = this.#exact();
      this.#millionths = scaled;
    }
  }

  total(): number {
    return toNumber(this.#exact());
  }

  /** Rounds like `divide`, and fails like it when nothing was added. */
  average(): number {
    refuseZero(this.#count);
    return quotient(this.#exact(), Big(this.#count));
  }

  #exact(): SharedBig {
    return this.#rest.plus(`${this.#millionths}e-6`);
  }
}
